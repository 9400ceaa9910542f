import type { Columns, Component } from '../components/component.ts';
import { defineResource, type World } from '../components/world.ts';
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

/** A column as plain bytes, so that one loop reads every kind. */
interface Bytes {
  readonly bytes: Uint8Array;
  readonly perRow: number;
}

const Views = defineResource('footprints', () => ({ layoutVersion: -1, of: new Map<readonly Reads[], Bytes[][]>() }));

/** Keeps the compiler from dropping the reads. */
const sink = new Int32Array(1);

/**
 * Brings what a system is about to use of the robots from `first` to `last` into the processor's cache. It changes no
 * result. A processor follows only a few streams through memory by itself, so a loop over thirty columns waits for
 * each new line of each in turn. Read a column at a time, the lines arrive together.
 */
export function prefetchRobots(world: World, footprint: readonly Reads[], first: number, last: number): void {
  const { members } = world.get(Roster);
  if (members.length < PREFETCHED_FROM) return;
  const views = viewsOf(world, footprint);
  for (let index = 0; index < footprint.length; index++) {
    const from = firstRowOf(members[first], footprint[index].component);
    const to = firstRowOf(members[last], footprint[index].component);
    if (from < 0 || to - from > MOST_ROWS * (last - first)) continue;
    for (const { bytes, perRow } of views[index]) touchLines(bytes, from * perRow, to * perRow);
  }
}

function viewsOf(world: World, footprint: readonly Reads[]): Bytes[][] {
  const views = world.get(Views);
  if (views.layoutVersion !== world.layoutVersion) views.of.clear();
  views.layoutVersion = world.layoutVersion;
  const known = views.of.get(footprint);
  if (known) return known;
  const made = footprint.map(({ component, names }) =>
    names.map((name) => {
      const { buffer, byteOffset, byteLength, BYTES_PER_ELEMENT } = world.table(component).columns[name];
      return { bytes: new Uint8Array(buffer, byteOffset, byteLength), perRow: BYTES_PER_ELEMENT };
    }),
  );
  views.of.set(footprint, made);
  return made;
}

function firstRowOf({ plan, first }: Member, component: Component): number {
  for (let block = 0; block < first.length; block++)
    if (plan.blocks[block].component === component) return first[block];
  return -1;
}

function touchLines(bytes: Uint8Array, from: number, to: number): void {
  let bits = 0;
  for (let at = from; at < to; at += CACHE_LINE) bits |= bytes[at];
  sink[0] = bits;
}
