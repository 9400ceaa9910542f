import { Assembly } from '../components/assembly.ts';
import { NONE } from '../components/component.ts';
import { shapeOf } from './collision/shapes.ts';
import type { Outline } from './design.ts';
import { cos, sin } from './math/index.ts';
import { storesOf } from './stores.ts';
import type { System } from './system.ts';

/** A part of the floor on which a tyre has `grip` times its own. */
export interface Patch {
  /** m and rad, in the world frame. */
  readonly x: number;
  readonly y: number;
  readonly yaw: number;
  readonly outline: Outline;
  readonly grip: number;
}

const prepare = (patch: Patch) => ({
  ...patch,
  shape: shapeOf(patch.outline),
  cos: cos(patch.yaw),
  sin: sin(patch.yaw),
});

function covers(patch: ReturnType<typeof prepare>, worldX: number, worldY: number): boolean {
  const { radius, vertices, normals } = patch.shape;
  const dx = worldX - patch.x;
  const dy = worldY - patch.y;
  if (dx * dx + dy * dy > radius * radius) return false;
  const x = patch.cos * dx + patch.sin * dy;
  const y = patch.cos * dy - patch.sin * dx;
  for (let at = 0; at < vertices.length; at += 2) {
    if ((x - vertices[at]) * normals[at] + (y - vertices[at + 1]) * normals[at + 1] > 0) return false;
  }
  return true;
}

/** Gives each tyre the grip of the floor under it: that of the last patch there, or else `floorGrip`. */
export function gripFloor(floorGrip: number, patches: readonly Patch[]): System {
  const topFirst = patches.map(prepare).reverse();
  const gripAt = (x: number, y: number) => {
    for (const patch of topFirst) if (covers(patch, x, y)) return patch.grip;
    return floorGrip;
  };
  return {
    name: 'gripFloor',
    phase: 'motor',
    run(world) {
      const { assembly, body, wheel } = storesOf(world);
      for (let robot = 0, count = world.table(Assembly).count; robot < count; robot++) {
        const own = assembly.body[robot];
        const first = assembly.firstWheel[robot];
        for (let row = first; row < first + assembly.wheelCount[robot]; row++) {
          if (wheel.shaft[row] === NONE) continue;
          const x = body.x[own] + body.cos[own] * wheel.x[row] - body.sin[own] * wheel.y[row];
          const y = body.y[own] + body.sin[own] * wheel.x[row] + body.cos[own] * wheel.y[row];
          wheel.grip[row] = wheel.ownGrip[row] * gripAt(x, y);
        }
      }
    },
  };
}
