import type { Command } from 'commander';
import { L298N_WIRES } from '../parts/kits/l298n-car.ts';
import type { Result } from '../simulation/result.ts';
import { createSimulation, type Simulation } from '../simulation/simulation.ts';
import { VERSION } from '../version.ts';
import { ExitStatus, refusal, statusOf, statusOfGoals } from './exit.ts';
import { collect, collectSignals, parseRate } from './flag-values.ts';
import { addMmsOptions, type MmsFlags, mmsOptionsOf } from './mms-options.ts';
import { describeLog, printDiagnostic, printJson, say } from './output.ts';
import type { RecordFlags } from './record.ts';
import { stepToEnd } from './run-loop.ts';
import { addRowOption, addSceneOptions, loadFromOptions, SCENE_FILE, type SceneOptions } from './scene-options.ts';
import { summarise } from './summary.ts';

interface RunOptions extends SceneOptions, RecordFlags, MmsFlags {
  mms?: string;
  json?: boolean;
}

const STARTER_PINS = L298N_WIRES.map((ends) => ends.toSorted())
  .filter(([, pin]) => /^mcu\.[AD]\d/.test(pin))
  .map(([part, pin]) => `${part.split('.')[1]} ${pin.split('.')[1]}`);
/** For firmware that is run without a scene. */
const STARTER_NOTE = `It runs on the kit l298n-car: ${STARTER_PINS.join(', ')}. For other pins, name it in a scene that has "rewire".`;

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('run a scene, or a maze, a track or a sketch with a stock robot, and print the result')
    .argument('<file>', SCENE_FILE)
    .option('--json', 'print the result as one JSON object')
    .option('--record <file>', 'record to a .csv, .mcap, .wpilog or .replay file (repeatable)', collect)
    .option('--signals <paths>', 'what to record, as in "a.speed,*.pack.voltage" (repeatable)', collectSignals)
    .option('--record-rate <hz>', 'samples a simulated second (default: about 50, or 10 for a swarm)', parseRate);
  addMmsOptions(addSceneOptions(addRowOption(command))).action(run);
}

async function run(file: string, options: RunOptions): Promise<void> {
  if (!options.record && (options.signals ?? options.recordRate)) {
    throw refusal('usage', '--signals and --record-rate say what to record: add --record FILE');
  }
  const mms = mmsOptionsOf(options);
  const bundle = await loadFromOptions(file, options);
  if (options.mms !== undefined) return (await import('./mms.ts')).runMmsCommand(bundle, options.mms, mms, options);
  const sim = createSimulation(bundle, { force: options.force });
  if (typeof bundle.entry !== 'string' && !bundle.recorded && !options.bundle && !options.design)
    console.error(STARTER_NOTE);
  const recording = options.record && (await (await import('./record.ts')).recordToFiles(sim, bundle, options));
  const printed = sim.diagnostics;
  for (const diagnostic of printed) printDiagnostic(diagnostic);
  sim.on('log', (line) => say(describeLog(line)));

  const stop = await stepToEnd(sim, recording);
  recording?.close(stop.by !== 'interruption');
  if (stop.by === 'interruption') return reportInterruption(sim, options);
  const reached = sim.result();
  const result: Result = { ...reached, ended: reached.ended ?? 'time' };
  // A failure that the result does not know of came from outside the step.
  if (stop.by === 'failure' && result.ended !== 'error') throw stop.error;
  process.exitCode = stop.by === 'failure' ? statusOf(stop.error) : statusOfGoals(result);
  for (const diagnostic of result.diagnostics.slice(printed.length)) printDiagnostic(diagnostic);
  if (options.json) printJson(result);
  else console.log(summarise(result));
}

function reportInterruption({ time, steps, diagnostics }: Simulation, { json }: RunOptions): void {
  console.error(`Interrupted at ${Number(time.toFixed(3))} s. The recordings are complete up to then.`);
  if (json) printJson({ engine: VERSION, time, steps, ended: 'interrupted', diagnostics });
  process.exitCode = ExitStatus.interrupted;
}
