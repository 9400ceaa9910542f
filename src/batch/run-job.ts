import type { Diagnostic } from '../../components/events.ts';
import { ExitStatus, statusOf } from '../cli/exit.ts';
import { mmsOptionsOf, needsTape } from '../cli/mms-options.ts';
import { ControllerError } from '../control/controller-error.ts';
import { type RecordingFormat, record } from '../recording/record.ts';
import type { SceneBundle } from '../scene/bundle.ts';
import { extensionOf } from '../scene/paths.ts';
import { InputError } from '../scene/problem.ts';
import { messageOf } from '../scene/problems.ts';
import type { Result } from '../simulation/result.ts';
import { createSimulation, type Simulation } from '../simulation/simulation.ts';
import { loadVariant, withSeed } from './inputs.ts';
import { failure, type Job, type Outcome, type Variant } from './job.ts';
import { changedFileOf } from './mouse.ts';
import { outOfMemory } from './runner-process.ts';
import { watchSeries } from './series.ts';
import { challengeMeasures, orNull, ownProbes, stockProbes } from './stock-measures.ts';

/** Rows that differ only in their seed follow each other, and need loading only once. */
let last: { variant: string; bundle: SceneBundle } | undefined;

async function bundleOf({ variant, contents, seed }: Job): Promise<SceneBundle> {
  const text = JSON.stringify(variant);
  if (last?.variant !== text) {
    last = { variant: text, bundle: await loadVariant(variant, (digest) => Buffer.from(contents[digest], 'base64')) };
  }
  return withSeed(last.bundle, seed);
}

async function prepare(bundle: SceneBundle, { force, mms, watch }: Variant) {
  if (!mms) {
    const sim = createSimulation(bundle, { force });
    return { sim, play: () => sim.run() };
  }
  const { prepareMms } = await import('../control/mms/run.node.ts');
  const options = mmsOptionsOf({ ...mms.flags, mms: mms.command, force });
  return prepareMms(bundle, mms.command, { ...options, keepTape: needsTape(watch.record) });
}

/** An mms run gives its failure in its result, where another throws it. */
function errorOf({ diagnostics }: Result): Error {
  const last = diagnostics.slice(-1);
  return last[0]?.code === 'engine-failed' ? new Error(last[0].message) : new InputError(last);
}

/** A varied value is loaded as a setting, and its errors should not name a flag that the user never typed. */
function nameSource(diagnostic: Diagnostic, varied: readonly string[]): Diagnostic {
  const dotted = (path: string) => `${path.replace(/\[(\d+)\]/g, '.$1')}.`;
  if (!varied.some((path) => dotted(diagnostic.key ?? '').startsWith(dotted(path)))) return diagnostic;
  return { ...diagnostic, message: diagnostic.message.replace(/\(from --set\)$/, '(from --vary or --cases)') };
}

function explain(error: unknown, { limits, varied }: Job): Outcome {
  const message = messageOf(error);
  if (/Array buffer allocation failed/.test(message)) return outOfMemory(limits.megabytes);
  if (error instanceof ControllerError) return failure('failed', message);
  if (!(error instanceof InputError)) return failure('crashed', message);
  const errors = error.diagnostics.filter(({ severity }) => severity === 'error');
  const named = new InputError(errors.map((diagnostic) => nameSource(diagnostic, varied)));
  return failure(statusOf(error) === ExitStatus.controllerFailed ? 'failed' : 'refused', named.message);
}

/** Records into memory. The function that it returns ends the recordings, and gives them in base64. */
async function startRecordings(sim: Simulation, { record: names = [], signals, rate }: Variant['watch']) {
  const started = names.map(async (name) => {
    const chunks: Uint8Array[] = [];
    const format = extensionOf(name).slice(1) as RecordingFormat;
    return { chunks, recording: await record(sim, { format, signals, rate, write: (bytes) => chunks.push(bytes) }) };
  });
  const recordings = await Promise.all(started);
  return () =>
    recordings.map(({ chunks, recording }) => {
      recording.close();
      return Buffer.concat(chunks).toString('base64');
    });
}

function gradesOf({ robots, goals }: Result): Pick<Outcome, 'finished' | 'reason' | 'goals'> {
  const outcomes = Object.values(robots).flatMap(({ result }) => result ?? []);
  const unfinished = outcomes.find(({ finished }) => !finished);
  return {
    finished: outcomes.length > 0 ? !unfinished : undefined,
    reason: failure('ok', unfinished?.reason ?? '').reason,
    goals: Object.entries(goals).map(([name, { passed, value }]) => ({ name, passed, value })),
  };
}

/** Runs one row in this process. Whatever it throws becomes its outcome. */
export async function runJob(job: Job): Promise<Outcome> {
  const { watch } = job.variant;
  let sim: Simulation | undefined;
  try {
    const changed = changedFileOf(job.variant);
    if (changed) return failure('refused', `${changed} is missing, or is not as it was when the sweep started`);
    const prepared = await prepare(await bundleOf(job), job.variant);
    sim = prepared.sim;
    const own = ownProbes(sim);
    const probes = own.length > 0 ? own : stockProbes(sim);
    const asked = (watch.signals ? sim.signals(watch.signals) : []).map((signal) => ({ ...signal, name: signal.path }));
    const endSeries = watchSeries(sim, [...probes, ...asked], watch.rate);
    const endRecordings = await startRecordings(sim, watch);
    const result = await prepared.play();
    if (result.ended === 'error') throw errorOf(result);
    const measures = probes.map(({ name, unit, read }) => ({ name, unit, value: orNull(read()) }));
    return {
      status: 'ok',
      hash: result.hash,
      seed: sim.world.seed,
      ...gradesOf(result),
      measures: own.length > 0 ? measures : [...challengeMeasures(result), ...measures],
      series: endSeries(),
      recordings: endRecordings(),
    };
  } catch (error) {
    const outcome = explain(error, job);
    return outcome.status === 'failed' ? { ...outcome, hash: sim?.hash(), seed: sim?.world.seed } : outcome;
  } finally {
    sim?.destroy();
  }
}
