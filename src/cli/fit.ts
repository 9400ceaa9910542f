import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { MOST_MOTORS } from '../fit/bench.ts';
import type { FitOptions } from '../fit/fit.ts';
import { ROLES } from '../formats/measurements-columns.ts';
import { MECHANISMS } from '../formats/measurements-data.ts';
import { type Dimension, parseQuantity } from '../scene/units.ts';
import { listOf } from '../scene/wording.ts';
import { VERSION } from '../version.ts';
import { refusal } from './exit.ts';
import { readInput, writeOutput } from './files.ts';
import { describeFit } from './fit-text.ts';
import { wholeNumber } from './flag-values.ts';
import { plain, printDiagnostic, printJson } from './output.ts';

interface Flags extends FitOptions {
  readonly column?: FitOptions['columns'];
  readonly unit?: FitOptions['units'];
  readonly plot?: string;
  readonly save?: string;
  readonly json?: boolean;
}

const positive = (dimension: Dimension) => (text: string) => {
  const { value, problem } = parseQuantity(text, dimension);
  if (value !== undefined && value > 0) return value;
  throw new InvalidArgumentError(problem ?? 'Give a figure above 0.');
};

function reduction(text: string): number {
  const [turns, per = '1', ...more] = text.split(':');
  if (more.length > 0) throw new InvalidArgumentError('Give one ratio, such as 10.71 or 50:14.');
  return positive('ratio')(turns) / positive('ratio')(per);
}

function byRole(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name = '', value] = /^([^=]*)=(.+)$/s.exec(text) ?? [];
  const role = ROLES.find((known) => known === name.trim().toLowerCase());
  if (!role)
    throw new InvalidArgumentError(`Start it with ${listOf(ROLES.map((known) => `${known}=`))}, and give a value.`);
  return { ...earlier, [role]: value };
}

const names = (text: string, earlier: string[] = []) => [...earlier, ...text.split(',')];

export function addFitCommand(program: Command): void {
  program
    .command('fit')
    .description('turn measurements of a real motor or mechanism into part fields')
    .argument('<file>', 'a motor curve (CSV), a SysId log (JSON), or a CSV of time, volts and speed')
    .option('--plot <file.svg>', 'draw the model over the data')
    .option('--save <file.json>', 'write a design that runs, with an ideal supply')
    .option('--json', 'print it as one JSON object')
    .addOption(new Option('--mechanism <kind>', 'what the motor drives, if the log does not say').choices(MECHANISMS))
    .option('--voltage <volts>', "a motor curve's voltage, or the saved design's supply", positive('voltage'))
    .option('--mass <kg>', 'of the whole robot, the carriage or the arm', positive('mass'))
    .option('--inertia <kg*m^2>', 'of the flywheel, or of the arm about its pivot', positive('inertia'))
    .option('--radius <m>', 'of the wheels or the drum', positive('length'))
    .option('--track <m>', 'between the left and right wheels', positive('length'))
    .option('--gearing <ratio>', 'motor turns for each turn of the load: 10.71, 50:14', reduction)
    .option('--motor <model>', "the motors' model in the catalogue")
    .option(
      '--motors <count>',
      'on the shaft, or on each side of a drivetrain (default: 1)',
      wholeNumber(1, MOST_MOTORS / 2),
    )
    .option('--runs <names>', 'the runs to fit, separated by commas; the others are held out', names)
    .option('--hold-out <names>', 'runs that only test the fit, such as backward', names)
    .option('--column <role=heading>', "a CSV's column for a quantity; repeatable", byRole)
    .option('--unit <role=unit>', "that column's unit, such as speed=rpm; repeatable", byRole)
    .action(fit);
}

/** Refuses a name that a slip of the hand, or the shell's completion, would make the measurements themselves. */
async function checkOutput(output: string | undefined, extension: string, input: string): Promise<void> {
  if (output === undefined) return;
  if (!output.toLowerCase().endsWith(extension))
    throw refusal('unwritable-file', `is not a ${extension} file: give a name that ends in ${extension}`, output);
  const [from, to] = await Promise.all(
    [input, output].map((path) => stat(path, { bigint: true }).catch(() => undefined)),
  );
  if (to && from?.ino === to.ino && from.dev === to.dev)
    throw refusal('unwritable-file', 'holds the measurements: give another name', output);
}

async function fit(file: string, flags: Flags): Promise<void> {
  const contents = await readInput(file);
  await checkOutput(flags.plot, '.svg', file);
  await checkOutput(flags.save, '.json', file);
  // Imported here, so that other commands never load the CSV and least-squares libraries.
  const { fitMeasurements } = await import('../fit/fit-measurements.ts');
  const result = fitMeasurements(contents, file, { ...flags, columns: flags.column, units: flags.unit });
  const { panels, ...shown } = result;
  if (flags.plot) writeOutput(flags.plot, (await import('../fit/plot.ts')).plot(basename(file), panels));
  if (flags.save) writeOutput(flags.save, `${JSON.stringify(result.design, undefined, 2)}\n`);
  for (const diagnostic of result.diagnostics) printDiagnostic(diagnostic);
  if (flags.json) printJson({ engine: VERSION, ...shown });
  else console.log(plain(describeFit(result)));
}
