import type { Wire } from '../../../systems/design.ts';
import { sameEnds } from '../../scene/actions.ts';
import type { WiringStep } from '../../scene/design-merge.ts';
import { type PartTable, pinsOf, portsOf } from '../../scene/parts.ts';
import { Problems } from '../../scene/problems.ts';
import { playWiring, type Run, splitDotted } from '../../scene/wires.ts';
import type { Data } from './data.ts';
import type { Context } from './design-edits-meaning.ts';

/** A design's own words about its wires. */
export interface OwnWiring {
  readonly wires: readonly unknown[];
  readonly unwire: readonly unknown[];
  readonly rewire: Readonly<Data>;
}

/** A wire with an end that cannot be read stands for itself, so that an edit elsewhere does not lose it. */
const conductorsOf = ({ cores, ends }: Run): Wire[] =>
  cores.length > 0 ? cores : [{ from: ends[0].text, to: ends[1].text, resistance: 0 }];

export function wiresOf(steps: readonly WiringStep[], parts: PartTable): Wire[] {
  return playWiring(steps, parts, new Problems()).flatMap(conductorsOf);
}

/** Takes from `pool` the wires that `given` has too, and returns those of `given` that it lacks. */
function takeFrom(pool: Wire[], given: readonly Wire[]): Wire[] {
  return given.filter((wire) => {
    const index = pool.findIndex((other) => sameEnds(wire, other) && wire.resistance === other.resistance);
    if (index >= 0) pool.splice(index, 1);
    return index < 0;
  });
}

/** The port of which these two pins are the first and the second. */
function portOf(first: string, second: string, parts: PartTable): string | undefined {
  const [id] = splitDotted(first);
  const part = parts.get(id);
  const ports = Object.entries(part ? portsOf(part) : {});
  const found = ports.find(([, [plus, minus]]) => `${id}.${plus}` === first && `${id}.${minus}` === second);
  return found && `${id}.${found[0]}`;
}

/** Wires as a person would write them: two that run from port to port are one cable. */
function spell(wires: readonly Wire[], parts: PartTable): unknown[] {
  const left = new Set(wires);
  const written: unknown[] = [];
  for (const wire of left) {
    left.delete(wire);
    let whole = wire;
    for (const other of left) {
      const [from, to] = [portOf(wire.from, other.from, parts), portOf(wire.to, other.to, parts)];
      if (!from || !to || other.resistance !== wire.resistance) continue;
      whole = { from, to, resistance: 2 * wire.resistance };
      left.delete(other);
      break;
    }
    written.push(whole.resistance > 0 ? whole : [whole.from, whole.to]);
  }
  return written;
}

function isOnPart(end: unknown, parts: PartTable): boolean {
  const [id, name] = splitDotted(String(end));
  const part = parts.get(id);
  return part ? Object.hasOwn({ ...pinsOf(part), ...portsOf(part) }, name) : parts.has(id);
}

/**
 * What a design must say to end up with the `wanted` wires, keeping what it can of what it says now.
 * An inherited wire goes only by clearing a pin, so the others on that pin are then written out again.
 */
export function rewriteWiring(
  own: OwnWiring,
  inherited: readonly WiringStep[] | undefined,
  wanted: readonly Wire[],
  parts: PartTable,
  { fill }: Context,
): OwnWiring {
  const clearing = (pins: readonly unknown[]): WiringStep[] => [
    ...(inherited ?? []),
    ...pins.map((pin): WiringStep => ({ type: 'unwire', pin: fill(pin) })),
  ];
  const score = (pins: readonly unknown[]) => {
    const missing = [...wanted];
    return { extra: takeFrom(missing, wiresOf(clearing(pins), parts)), missing };
  };
  const isWanted = (wire: unknown, pool: Wire[]) => {
    const cores = wiresOf([{ type: 'wire', wire: fill(wire) }], parts);
    return takeFrom([...pool], cores).length === 0 && takeFrom(pool, cores).length === 0;
  };

  // With nothing inherited, `unwire` and `rewire` act on the design's own wires, which can simply be changed.
  const rewired = Object.keys(inherited ? own.rewire : {}).filter((pin) => isOnPart(pin, parts));
  const pool = score(rewired).missing;
  const rewire: Data = {};
  for (const pin of rewired) {
    const given = own.rewire[pin];
    const targets = [given].flat().filter((target) => isWanted([pin, target], pool));
    if (targets.length > 0) rewire[pin] = Array.isArray(given) ? targets : given;
  }

  const afterClearing = (pins: readonly unknown[]) => score([...Object.keys(rewire), ...pins]);
  const cost = (pins: readonly unknown[]) => {
    const { extra, missing } = afterClearing(pins);
    return extra.length + missing.length;
  };
  let unwire = inherited ? [...own.unwire] : [];
  for (let [extra] = afterClearing(unwire).extra; extra; [extra] = afterClearing(unwire).extra) {
    const run = playWiring(clearing([...Object.keys(rewire), ...unwire]), parts, new Problems()).find((other) =>
      conductorsOf(other).some((core) => sameEnds(core, extra)),
    );
    const choices = [extra.to, extra.from, ...(run?.ends.map(({ text }) => text).reverse() ?? [])];
    unwire.push(choices.sort((a, b) => cost([...unwire, a]) - cost([...unwire, b]))[0]);
  }
  for (const pin of [...unwire].reverse()) {
    const others = unwire.toSpliced(unwire.lastIndexOf(pin), 1);
    if (afterClearing(others).extra.length === 0) unwire = others;
  }

  const { missing } = afterClearing(unwire);
  for (const [pin, given] of Object.entries(rewire)) {
    const targets = [given].flat().filter((target) => isWanted([pin, target], missing));
    rewire[pin] = Array.isArray(given) || targets.length === 0 ? targets : given;
  }
  const kept = own.wires.filter((wire) => isWanted(wire, missing));
  return { wires: [...kept, ...spell(missing, parts)], unwire, rewire };
}
