import { constants } from 'node:os';
import { type MmsOptions, prepareMms } from '../control/mms/run.node.ts';
import type { SceneBundle } from '../scene/bundle.ts';
import type { Result } from '../simulation/result.ts';
import { VERSION } from '../version.ts';
import { ExitStatus, STOP_SIGNALS, statusOfGoals } from './exit.ts';
import { needsTape } from './mms-options.ts';
import { describeLog, PATIENCE, printDiagnostic, printJson, say, showProgress } from './output.ts';
import type { RecordFlags } from './record.ts';
import { summarise } from './summary.ts';

/** Characters of the log that reach the terminal. */
const ECHOED = 1_000_000;

/** `voltarena run --mms`. */
export async function runMmsCommand(
  source: SceneBundle,
  command: string,
  options: MmsOptions,
  flags: RecordFlags & { json?: boolean },
): Promise<void> {
  const keepTape = needsTape(flags.record);
  const { result } = (await watchMms(source, command, { ...options, keepTape }, flags)) ?? {};
  if (!result) return;
  if (result.ended === 'error') {
    const isOurs = result.diagnostics.at(-1)?.code === 'engine-failed';
    process.exitCode = isOurs ? ExitStatus.engineFailed : ExitStatus.controllerFailed;
  } else process.exitCode = statusOfGoals(result);
  if (flags.json) printJson(result);
  else console.log(summarise(result));
}

/** For `voltarena view --mms`: runs the mouse, and returns the bundle that plays it back, unless it was interrupted. */
export async function tapeMms(source: SceneBundle, command: string, options: MmsOptions) {
  const watched = await watchMms(source, command, { ...options, keepTape: true }, {});
  if (watched) console.error(summarise(watched.result));
  return watched?.bundle;
}

/** Runs a mouse with its log and its faults on standard error. Gives nothing if a signal interrupted it. */
async function watchMms(
  source: SceneBundle,
  command: string,
  options: MmsOptions,
  flags: RecordFlags & { json?: boolean },
): Promise<{ result: Result; bundle: SceneBundle } | undefined> {
  const interruption = new AbortController();
  const { sim, bundle, play } = await prepareMms(source, command, { ...options, signal: interruption.signal });
  const recording = flags.record && (await (await import('./record.ts')).recordToFiles(sim, bundle, flags));
  const printed = sim.diagnostics;
  for (const diagnostic of printed) printDiagnostic(diagnostic);
  let echoed = 0;
  sim.on('log', (logged) => {
    if (echoed > ECHOED) return;
    const line = describeLog(logged);
    echoed += line.length;
    say(echoed > ECHOED ? `${line}\nNo more of the log is shown. --json has its end.` : line);
  });

  const start = performance.now();
  const interrupt = (signal: NodeJS.Signals) => interruption.abort(signal);
  for (const signal of STOP_SIGNALS) process.on(signal, interrupt);
  try {
    const result = await play(() => {
      recording?.drain();
      if (performance.now() - start > PATIENCE) showProgress(`The mouse has run for ${sim.time.toFixed(0)} s`);
    }).finally(() => showProgress(''));
    recording?.close(true);
    for (const diagnostic of result.diagnostics.slice(printed.length)) printDiagnostic(diagnostic);
    return { result, bundle };
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
    recording?.close(true);
    const { time, steps, diagnostics } = sim;
    console.error(`Interrupted at ${Number(time.toFixed(3))} s. The mouse's program has been ended.`);
    if (flags.json) printJson({ engine: VERSION, time, steps, ended: 'interrupted', diagnostics });
    process.exitCode = 128 + constants.signals[interruption.signal.reason as NodeJS.Signals];
    return undefined;
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
  }
}
