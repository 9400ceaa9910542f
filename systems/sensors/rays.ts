import { NONE } from '../../components/component.ts';
import { defineResource, type World } from '../../components/world.ts';
import { refreshBodyGrid } from '../collision/body-grid.ts';
import { type RayCaster, rayCasterOf } from '../collision/raycast.ts';

const GridStamp = defineResource('grid-stamp', () => ({ step: NONE, layoutVersion: NONE }));

/** A ray caster that sees the bodies where they are for the samples of step `now`. All sensors share the work. */
export function rayCasterAt(world: World, now: number): RayCaster {
  const stamp = world.get(GridStamp);
  // The grid names bodies by their rows, which move when a robot is removed between the steps.
  if (stamp.step !== now || stamp.layoutVersion !== world.layoutVersion) refreshBodyGrid(world);
  stamp.step = now;
  stamp.layoutVersion = world.layoutVersion;
  return rayCasterOf(world);
}

/** Casts one `Ray` row and writes its length. What it met is left in `caster`. A lifted robot sees nothing. */
export function traceRay(caster: RayCaster, row: number): boolean {
  const { stores, surroundings } = caster;
  const { ray } = stores;
  const robot = ray.assembly[row];
  const own = stores.assembly.body[robot];
  const x = ray.x[row];
  const y = ray.y[row];
  const reach = ray.reach[row];
  caster.distance = reach;
  caster.body = NONE;
  ray.length[row] = reach;
  if (stores.assembly.lifted[robot]) return false;
  if (surroundings.cover(stores, own, x, y, reach)) {
    const { circles, count, rows } = surroundings;
    const directionX = ray.directionX[row];
    const directionY = ray.directionY[row];
    for (let index = 0; index < count; index++) {
      const dx = circles[3 * index] - x;
      const dy = circles[3 * index + 1] - y;
      const radius = circles[3 * index + 2];
      const isAside = Math.abs(dy * directionX - dx * directionY) > radius;
      const isBeyond = Math.abs(dx * directionX + dy * directionY - reach / 2) > radius + reach / 2;
      // One branch is guessed wrongly less often than two.
      if (Number(isAside) | Number(isBeyond)) continue;
      aimCaster(caster, row);
      caster.tryBody(rows[index]);
    }
  } else {
    aimCaster(caster, row);
    caster.cast(own);
  }
  ray.length[row] = caster.distance;
  return caster.body !== NONE;
}

/** Puts the caster where a `Ray` row is in the world. */
export function aimCaster(caster: RayCaster, row: number): void {
  const { assembly, body, ray } = caster.stores;
  const own = assembly.body[ray.assembly[row]];
  const cos = body.cos[own];
  const sin = body.sin[own];
  caster.x = body.x[own] + cos * ray.x[row] - sin * ray.y[row];
  caster.y = body.y[own] + sin * ray.x[row] + cos * ray.y[row];
  caster.directionX = cos * ray.directionX[row] - sin * ray.directionY[row];
  caster.directionY = sin * ray.directionX[row] + cos * ray.directionY[row];
}
