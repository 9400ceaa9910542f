import { ControllerError, createSimulation, InputError } from '../../index.ts';
import { messageOf } from '../../scene/problems.ts';
import { VERSION } from '../../version.ts';
import { load } from './load.ts';
import type { Projector } from './projector.ts';
import type { FromWorker, LoadedScene, Refusal, Source, ToWorker } from './protocol.ts';
import { Runner } from './runner.ts';

let runner: Runner | Projector | undefined;

const post = (message: FromWorker, transfer: Transferable[] = []) => postMessage(message, { transfer });

async function open(source: Source): Promise<void> {
  let scene: LoadedScene | undefined;
  try {
    scene = await load(source, (work) => post({ type: 'read', work }));
    let { bundle, force } = scene;
    if (source.drive !== undefined)
      bundle = await (await import('../instruments/drive/take-over.ts')).takeOver(bundle, source.drive);
    const create = () => createSimulation(bundle, { force });
    const { recorded } = bundle;
    if (recorded && recorded.engine !== VERSION) {
      const { Projector } = await import('./projector.ts');
      post({ type: 'opened', scene });
      runner = new Projector(recorded, post, create);
      return;
    }
    const sim = create();
    post({ type: 'opened', scene });
    runner = new Runner(sim, post, create);
  } catch (error) {
    const problems = problemsOf(error);
    // Of the problems that refuse a scene, only wiring faults name a robot.
    const wiringOnly = problems.every(({ severity, robot }) => severity === 'warning' || robot !== undefined);
    post({ type: 'refused', problems, forced: wiringOnly ? scene && { ...scene, force: true } : undefined });
  }
}

function problemsOf(error: unknown): Refusal['problems'] {
  if (error instanceof InputError) return error.diagnostics;
  const code = error instanceof ControllerError ? 'controller' : 'engine';
  return [{ severity: 'error', code, message: messageOf(error) }];
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  const live = runner instanceof Runner ? runner : undefined;
  if (data.type === 'open') void open(data.source);
  else if (data.type === 'received') runner?.received();
  else if (data.type === 'inspect' || data.type === 'operate') live?.serve(data);
  else if (data.type === 'cloth' || data.type === 'wind') live?.changeCloth(data);
  else if (data.type === 'instruments') runner?.attend(data);
  else runner?.obey(data);
});
