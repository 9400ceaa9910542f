import type { Command } from 'commander';
import type { Design } from '../../systems/design.ts';
import { createEnvironment } from '../learning/environment.ts';
import { reportOn } from '../report/build-report.ts';
import { InputError } from '../scene/problem.ts';
import { resolveScene } from '../scene/resolve.ts';
import { createSimulation } from '../simulation/simulation.ts';
import { Stage } from '../simulation/stage.ts';
import { describeReport } from './check-text.ts';
import { plain, printDiagnostic, printJson } from './output.ts';
import { addSceneOptions, loadFromOptions, SCENE_FILE, type SceneOptions } from './scene-options.ts';
import { describeArena } from './summary.ts';

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description('validate a scene and its wiring, and report what each design will do')
    .argument('<file>', SCENE_FILE)
    .option('--json', 'print the findings as one JSON object');
  addSceneOptions(command).action(check);
}

async function check(file: string, options: SceneOptions & { json?: boolean }): Promise<void> {
  const bundle = await loadFromOptions(file, options);
  const stage = new Stage(resolveScene(bundle));
  const { scene } = stage;
  const isUsed = (design: Design) => scene.robots.some((robot) => robot.design === design);
  // A run passes over a design that no robot uses, but a check is also for one that is still being drawn.
  const checked = options.design === undefined ? scene.designs : scene.designs.filter(isUsed);
  const unused = checked.filter((design) => !isUsed(design)).flatMap((design) => stage.planOf(design).diagnostics);
  const found = [...stage.diagnostics, ...unused];
  const hasErrors = found.some(({ severity }) => severity === 'error');
  if (hasErrors && !options.force) throw new InputError(found);

  const { engine, arena, diagnostics: ofRobots } = createSimulation(bundle, { force: options.force }).result();
  if (scene.learning) createEnvironment(bundle, { force: options.force });
  const diagnostics = [...ofRobots, ...unused];
  const designs = checked.map((design) => reportOn(scene, design));
  for (const diagnostic of diagnostics) printDiagnostic(diagnostic);
  if (options.json) return printJson({ engine, diagnostics, arena, designs });
  const warned = diagnostics.length > 0 ? ', with the warnings above' : '';
  const verdict = hasErrors ? 'It runs only with --force, and has the errors above.' : `It is valid${warned}.`;
  console.log(plain([describeArena(arena), ...designs.map(describeReport), verdict].join('\n\n')));
}
