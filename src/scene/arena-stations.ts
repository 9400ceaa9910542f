import type { Stations } from '../../systems/swarm/stations.ts';
import { check } from './check.ts';
import { field, quantity } from './field.ts';
import { LIMITS } from './limits.ts';
import type { Problems } from './problems.ts';
import { coordinate } from './schema.ts';
import { get, itemsOf, type Node } from './tree.ts';

const place = { x: coordinate.default(0), y: coordinate.default(0) };
const size = quantity('length', { min: 1e-3, max: LIMITS.distance });

export const padSchema = field.object({ ...place, radius: size });
export const lampSchema = field.object({
  ...place,
  height: size.default(0.5),
  brightness: field.number({ min: 0, max: 1e6 }).default(1000),
});

/** An arena's `pads` and `lights`. */
export function readStations(arena: Node | undefined, problems: Problems): Stations {
  return {
    pads: itemsOf(get(arena, 'pads')).flatMap((pad) => check(padSchema, pad, problems) ?? []),
    lights: itemsOf(get(arena, 'lights')).flatMap((lamp) => check(lampSchema, lamp, problems) ?? []),
  };
}
