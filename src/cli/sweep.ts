import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError } from 'commander';
import { collect, collectSignals, parseDuration, parseRate, parseWorkers } from './flag-values.ts';
import { addMmsSettings, type MmsFlags } from './mms-options.ts';
import { addSceneOptions, SCENE_FILE, type SceneOptions } from './scene-options.ts';

export interface SweepOptions extends SceneOptions, MmsFlags {
  seeds?: string;
  vary?: string[];
  cases?: string[];
  mms?: string[];
  out?: string;
  workers?: number;
  redis?: string;
  timeout: number;
  memory: number;
  fresh?: boolean;
  retry?: boolean;
  json?: boolean;
  record?: string[];
  signals?: string[];
  recordRate?: number;
}

/** MB. Node and the engine take about half of this before a run starts. */
const LEAST_MEMORY = 192;

export function addSweepCommand(program: Command): void {
  const command = program
    .command('sweep')
    .description('run a scene over seeds and values, and write tables and a report')
    .argument('<file>', SCENE_FILE)
    .option('--seeds <list>', 'the seeds, as in 1..30 or 1,5,9')
    .option('--vary <path=values>', 'an axis: A,B,C or 0..1:0.25 or a glob such as "mazes/*" (repeatable)', collect)
    .option('--cases <file>', 'a CSV file with a column for each PATH, whose lines go together (repeatable)', collect)
    .option('--mms <command>', 'an mms mouse; if repeated, an axis; {} stands for the value of --vary mms=…', collect)
    .option('--out <dir>', "the sweep's folder (default: the file's name, with -sweep)")
    .option(
      '--workers <n>',
      `rows at a time (default: one for each core, ${availableParallelism()} here)`,
      parseWorkers,
    )
    .option('--redis <url>', 'leave the rows to "voltarena worker" processes that share this Redis server')
    .option('--timeout <s>', 'the most real time that one row may take', parseDuration, 300)
    .option('--memory <mb>', 'the most memory that one row may take, as in 512 or 4GB', parseMemory, 2048)
    .option('--fresh', 'discard the rows that the folder holds')
    .option('--retry', 'run again the rows that are not ok')
    .option('--json', 'print the summary as one JSON object')
    .option(
      '--record <name>',
      'record each row to recordings/ROW-NAME, in the format of its ending (repeatable)',
      collect,
    )
    .option('--signals <paths>', 'signals to add to series.csv, and to record (repeatable)', collectSignals)
    .option('--record-rate <hz>', 'samples a simulated second in series.csv and recordings', parseRate);
  addMmsSettings(addSceneOptions(command)).action(async (file: string, options: SweepOptions) => {
    await (await import('./sweep-run.ts')).sweep(file, options);
  });
}

function parseMemory(text: string): number {
  const [, figure, prefix] = /^(\d+(?:\.\d+)?)\s*(?:([mg])(?:i?b)?)?$/i.exec(text.trim()) ?? [];
  const megabytes = Math.round(Number(figure) * (prefix?.toLowerCase() === 'g' ? 1024 : 1));
  if (megabytes >= LEAST_MEMORY) return megabytes;
  throw new InvalidArgumentError(`Give at least ${LEAST_MEMORY} MB, as in 512 or 4GB.`);
}
