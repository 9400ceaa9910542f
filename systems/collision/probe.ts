import { NONE } from '../../components/component.ts';
import type { World } from '../../components/world.ts';
import { storesOf } from '../stores.ts';
import { BodyGrid, gatherBodies, nearby, rowAt } from './body-grid.ts';
import { gatherScenery, SceneryGrid } from './scenery-grid.ts';
import { createHit, findSurface, type Hit } from './surface.ts';

export { refreshBodyGrid } from './body-grid.ts';
export { createHit, type Hit } from './surface.ts';

const candidate = createHit();

/** Finds the nearest surface within `reach` of a point. Call `refreshBodyGrid` first if bodies have moved. */
export function probePoint(world: World, x: number, y: number, reach: number, hit: Hit, ignoreBody = NONE): boolean {
  const stores = storesOf(world);
  const scenery = world.get(SceneryGrid);
  const bodies = world.get(BodyGrid);
  const fixtures = gatherScenery(scenery, x, y, reach);
  const total = fixtures + gatherBodies(bodies, x, y, reach);
  hit.body = NONE;
  hit.distance = reach;
  for (let index = 0; index < total; index++) {
    const row = index < fixtures ? scenery.found[index] : rowAt(bodies, nearby.circles[index - fixtures]);
    if (row === ignoreBody) continue;
    findSurface(stores, row, x, y, candidate);
    if (candidate.distance >= hit.distance) continue;
    hit.body = row;
    hit.distance = candidate.distance;
    hit.normalX = candidate.normalX;
    hit.normalY = candidate.normalY;
  }
  return hit.body !== NONE;
}

/** False only if no body reaches into the box. */
export function anyBodyIn(world: World, minX: number, minY: number, maxX: number, maxY: number): boolean {
  const halfWidth = (maxX - minX) / 2;
  const halfHeight = (maxY - minY) / 2;
  const reach = Math.sqrt(halfWidth * halfWidth + halfHeight * halfHeight);
  return probePoint(world, minX + halfWidth, minY + halfHeight, reach, createHit());
}
