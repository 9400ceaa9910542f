import type { Column, Columns, Component } from '../components/component.ts';
import type { World } from '../components/world.ts';
import { type Member, Roster } from './plan/roster.ts';

const CACHE_LINE = 64;
/** Fewer robots than this stay in the processor's cache by themselves. */
const PREFETCHED_FROM = 1000;
/** More rows than this for each robot means that a change of wiring has moved some to the end of their table. */
const MOST_ROWS = 256;

/** Some columns of one component. */
interface Reads {
  readonly component: Component;
  readonly names: readonly string[];
}

export const reads = <C extends Columns>(component: Component<C>, ...names: (keyof C & string)[]): Reads => ({
  component,
  names,
});

/** Keeps the compiler from dropping the reads. */
const sink = new Float64Array(1);

/**
 * Brings what a system is about to use of the robots from `first` to `last` into the processor's cache. It changes no
 * result. A processor follows only a few streams through memory by itself, so a loop over thirty columns waits for
 * each new line of each in turn. Read a column at a time, the lines arrive together.
 */
export function prefetchRobots(world: World, footprint: readonly Reads[], first: number, last: number): void {
  const { members } = world.get(Roster);
  if (members.length < PREFETCHED_FROM) return;
  for (const { component, names } of footprint) {
    const from = firstRowOf(members[first], component);
    const to = firstRowOf(members[last], component);
    if (from < 0 || to - from > MOST_ROWS * (last - first)) continue;
    const { columns } = world.table(component);
    for (const name of names) touchLines(columns[name], from, to);
  }
}

/** The same for scattered rows: those that `rows` lists from `from` up to `to`. */
export function prefetchRows(columns: readonly Column[], rows: Int32Array, from: number, to: number): void {
  for (const column of columns) {
    let sum = 0.5;
    for (let index = from; index < to; index++) sum += column[rows[index]];
    sink[0] = sum;
  }
}

function firstRowOf({ plan, first }: Member, component: Component): number {
  for (let block = 0; block < first.length; block++)
    if (plan.blocks[block].component === component) return first[block];
  return -1;
}

function touchLines(column: Column, from: number, to: number): void {
  const stride = (CACHE_LINE / column.BYTES_PER_ELEMENT) | 0;
  let sum = 0.5;
  for (let row = from; row < to; row += stride) sum += column[row];
  sink[0] = sum;
}
