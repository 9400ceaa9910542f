// Tells scenes apart by what they say, and not by where their files lie or what their designs are called.

import { Hasher } from '../../components/hasher.ts';
import type { Design, Part } from '../../systems/design.ts';
import type { ResolvedScene } from '../scene/resolved.ts';
import { isPlain } from '../scene/tree.ts';

/** A function or an instance of a class cannot be looked into, and counts for nothing. */
function absorb(hasher: Hasher, value: unknown): void {
  if (ArrayBuffer.isView(value)) {
    hasher.integer(value.byteLength);
    hasher.column(new Uint8Array(value.buffer, value.byteOffset, value.byteLength), value.byteLength);
  } else if (Array.isArray(value)) {
    hasher.integer(value.length);
    for (const item of value) absorb(hasher, item);
  } else if (isPlain(value)) {
    absorb(
      hasher,
      Object.entries(value).filter(([, inner]) => inner !== undefined),
    );
  } else if (typeof value === 'number') {
    // Adding 0 turns −0 into 0, as a trip through JSON does.
    hasher.number(value + 0);
  } else if (value !== Object(value)) hasher.text(String(value));
}

function digest(value: unknown): string {
  const hasher = new Hasher();
  absorb(hasher, value);
  return hasher.digest();
}

export const fingerprintOfPart = ({ id, kind, model, fields }: Part) => digest([id, kind.type, model, fields]);

function skeletonOf({ chassis, ground, wires, parts }: Design) {
  return [chassis, ground, wires, parts.map(({ id, kind }) => [id, kind.type])];
}

/** Of all that cannot change while a scene runs, except its code and its cloths. */
export function fingerprintOfFixed({ seed, rate, arena, robots, events, grading }: ResolvedScene): string {
  const groups = robots.map(({ design, controller, params, place, ...start }) => [start, skeletonOf(design)]);
  const changes = events.map(({ time, command }) => [
    time,
    command.type === 'put' ? { ...command, part: fingerprintOfPart(command.part) } : command,
  ]);
  return digest([seed, rate, arena, groups, changes, grading.text]);
}

/** Of all but its code and its `seconds`. */
export function fingerprintOf(scene: ResolvedScene): string {
  const figures = scene.robots.map(({ design, params }) => [design.parts.map(fingerprintOfPart), params]);
  return digest([fingerprintOfFixed(scene), figures, scene.cloths]);
}
