import { z } from 'zod';
import { NOT_SANDBOXED } from '../control/mms/rules.ts';
import { LIMITS } from '../scene/limits.ts';
import { normalisePath } from '../scene/paths.ts';
import { show } from '../scene/wording.ts';
import type { Axis } from './axes.ts';
import type { Snapshot } from './inputs.ts';
import { digestOf, refusal, Variant } from './job.ts';
import { mouseOf } from './mouse.ts';

/** The newest version of the sweep folder that this engine reads, and the one that it writes. */
export const SWEEP_VERSION = 1;

/** Variants that are read side by side, so that their sketches compile on every core. */
const READ_TOGETHER = 16;

/** What sweep.json holds. Row N is seed `N % seeds.length` of variant `floor(N / seeds.length)`. */
export const Plan = z.object({
  format: z.literal('voltarena-sweep'),
  version: z.number(),
  engine: z.string(),
  /** The paths of each axis. */
  axes: z.array(z.array(z.string())),
  seeds: z.array(z.number().nullable()).min(1),
  /** `levels` counts along each axis, and `values` has those of the paths that it sets. */
  variants: z.array(
    z.object({ levels: z.array(z.number()), values: z.array(z.tuple([z.string(), z.unknown()])), run: Variant }),
  ),
});
export type Plan = z.infer<typeof Plan>;

export interface Row {
  readonly row: number;
  /** The same for two rows only if the engine, the seed, the flags and every file are. */
  readonly key: string;
  readonly seed: number | null;
  readonly variant: Plan['variants'][number];
}

export interface Request extends Pick<Variant, 'file' | 'options' | 'force' | 'watch'> {
  readonly axes: readonly Axis[];
  readonly seeds?: readonly number[];
  /** A command for every row, in which `{}` stands for the value of the path `mms`. */
  readonly mms?: string;
  /** `{}` may also be in `mmsDir`. */
  readonly mmsFlags: NonNullable<Variant['mms']>['flags'];
}

function checkPaths({ axes, options, seeds, mms, mmsFlags }: Request): void {
  const paths = axes.flatMap((axis) => axis.paths);
  const twice = paths.find((path, index) => paths.indexOf(path) < index);
  if (twice) throw refusal(`${twice} is varied twice: give all its values in one place`);
  const fixed = options.set.find(([path]) => paths.includes(path));
  if (fixed) throw refusal(`${fixed[0]} is given to --set and is also varied: drop one of them`);
  if (options.seconds !== undefined && paths.includes('seconds'))
    throw refusal('seconds is given to --seconds and is also varied: drop one of them');
  if (seeds && (paths.includes('seed') || options.set.some(([path]) => path === 'seed'))) {
    throw refusal('the seed is given twice: use only --seeds');
  }
  if (mms !== undefined && paths.includes('mms') && !`${mms} ${mmsFlags.mmsDir}`.includes('{}')) {
    throw refusal(`--mms ${show(mms)} has no {} for the varied value: write it like "python3 {}/Main.py"`);
  }
}

/** Multiplies the axes, the last varying fastest, and reads every file that any row needs. */
export async function makePlan(request: Request, engine: string, snapshot: Snapshot): Promise<Plan> {
  checkPaths(request);
  const { axes, force, watch } = request;
  const file = normalisePath(request.file);
  const seeds = [...(request.seeds ?? [null])];
  const count = axes.reduce((product, axis) => product * axis.levels.length, seeds.length);
  if (count > LIMITS.sweepRows) throw refusal(`this is ${count} rows: the most is ${LIMITS.sweepRows}, so vary less`);

  const combinations = axes.reduce<number[][]>(
    (sofar, axis) => sofar.flatMap((levels) => axis.levels.map((_, level) => [...levels, level])),
    [[]],
  );
  const variantOf = async (levels: number[]) => {
    const values = axes
      .flatMap(({ paths, levels: all }, at) => paths.map((path, i): [string, unknown] => [path, all[levels[at]][i]]))
      .filter(([, value]) => value !== undefined);
    const options = { ...request.options, set: [...request.options.set, ...values.filter(([path]) => path !== 'mms')] };
    const mms = mouseOf(request, new Map(values).get('mms'));
    if (mms && options.sandbox) throw refusal(NOT_SANDBOXED);
    const run = { file, options, force, files: await snapshot.filesOf(file, options), mms, watch };
    // Parsing puts the keys in one order, on which a row's key depends.
    return { levels, values, run: Variant.parse(run) };
  };
  const variants: Plan['variants'] = [];
  for (let first = 0; first < combinations.length; first += READ_TOGETHER) {
    variants.push(...(await Promise.all(combinations.slice(first, first + READ_TOGETHER).map(variantOf))));
  }
  const paths = axes.map((axis) => [...axis.paths]);
  return { format: 'voltarena-sweep', version: SWEEP_VERSION, engine, axes: paths, seeds, variants };
}

export function rowsOf({ engine, variants, seeds }: Plan): Row[] {
  return variants.flatMap((variant, at) => {
    const digest = digestOf(JSON.stringify([engine, variant.run]));
    return seeds.map((seed, index) => ({ row: at * seeds.length + index, key: `${digest}-${seed}`, seed, variant }));
  });
}

/** Why rows that were run for one plan do not all belong to another. */
export function describeChange(before: Plan, now: Plan): string {
  if (before.engine !== now.engine) return `they come from engine ${before.engine}, and this is ${now.engine}`;
  const digestsOf = ({ variants }: Plan) =>
    new Map(
      variants.flatMap(({ run }) =>
        Object.entries({ ...run.files, ...run.mms?.files }).map(([path, record]) => [path, JSON.stringify(record)]),
      ),
    );
  const present = digestsOf(now);
  const changed = [...digestsOf(before)].find(([path, digest]) => (present.get(path) ?? digest) !== digest);
  return changed ? `${changed[0]} has changed since` : 'they were run with other files, flags, seeds or values';
}
