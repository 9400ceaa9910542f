import { Geometry } from '../../components/body.ts';
import { defineResource, type World } from '../../components/world.ts';
import { type Stores, storesOf } from '../stores.ts';

/** m. Finer cells than about a small robot only make each robot visit more of them. */
const LEAST_CELL = 0.09;
/** A few long walls round a large floor should still leave most cells empty. */
const LEAST_CELL_COUNT = 16_384;
const CELLS_PER_FIXTURE = 16;

/** The scenery by place. Cell `row · cols + col` lists `members` from its `start` up to the next cell's. */
export interface SceneryIndex {
  /** m: the grid's south-west corner, and a cell's side. */
  readonly minX: number;
  readonly minY: number;
  readonly cell: number;
  readonly cols: number;
  readonly rows: number;
  readonly start: Int32Array;
  readonly members: Int32Array;
  /** By cell, how many whole cells lie between it and the nearest fixture, up to 255. */
  readonly clearance: Uint8Array;
  /** What `gatherScenery` found. */
  readonly found: Int32Array;
}

export const SceneryGrid = defineResource('scenery-grid', indexScenery);

function extentOf({ body, shapes }: Stores, row: number) {
  const { halfLength, halfWidth } = shapes[body.shape[row]];
  const cos = Math.abs(body.cos[row]);
  const sin = Math.abs(body.sin[row]);
  const halfX = cos * halfLength + sin * halfWidth;
  const halfY = sin * halfLength + cos * halfWidth;
  return { minX: body.x[row] - halfX, minY: body.y[row] - halfY, maxX: body.x[row] + halfX, maxY: body.y[row] + halfY };
}

function indexScenery(world: World): SceneryIndex {
  const stores = storesOf(world);
  const { body, shapes } = stores;
  const extents = Array.from({ length: world.get(Geometry).sceneryCount }, (_, row) => extentOf(stores, row));
  const { minX, minY, maxX, maxY } = extents.reduce(
    (all, one) => ({
      minX: Math.min(all.minX, one.minX),
      minY: Math.min(all.minY, one.minY),
      maxX: Math.max(all.maxX, one.maxX),
      maxY: Math.max(all.maxY, one.maxY),
    }),
    extents[0] ?? { minX: 0, minY: 0, maxX: 0, maxY: 0 },
  );
  const cellCount = Math.max(LEAST_CELL_COUNT, CELLS_PER_FIXTURE * extents.length);
  const [width, height] = [maxX - minX, maxY - minY];
  const cell = Math.max(LEAST_CELL, Math.sqrt((width * height) / cellCount), (width + height) / cellCount);
  const cols = Math.floor(width / cell) + 1;
  const rows = Math.floor(height / cell) + 1;

  const entries: [cell: number, fixture: number][] = [];
  extents.forEach((extent, fixture) => {
    const [cos, sin] = [body.cos[fixture], body.sin[fixture]];
    // A slanted wall crosses few of the cells of its bounding box.
    const reach = shapes[body.shape[fixture]].halfWidth + 0.501 * cell * (Math.abs(cos) + Math.abs(sin));
    for (let row = Math.floor((extent.minY - minY) / cell); row <= (extent.maxY - minY) / cell; row++) {
      for (let col = Math.floor((extent.minX - minX) / cell); col <= (extent.maxX - minX) / cell; col++) {
        const x = minX + (col + 0.5) * cell - body.x[fixture];
        const y = minY + (row + 0.5) * cell - body.y[fixture];
        if (Math.abs(cos * y - sin * x) <= reach) entries.push([row * cols + col, fixture]);
      }
    }
  });
  entries.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const start = new Int32Array(cols * rows + 1);
  for (const [index] of entries) start[index + 1]++;
  for (let index = 0; index < cols * rows; index++) start[index + 1] += start[index];
  const members = Int32Array.from(entries, ([, fixture]) => fixture);
  return {
    minX,
    minY,
    cell,
    cols,
    rows,
    start,
    members,
    clearance: clearanceOf(start, cols, rows),
    found: new Int32Array(extents.length),
  };
}

/** Two passes, each taking from the four neighbours that it has already visited. */
function clearanceOf(start: Int32Array, cols: number, rows: number): Uint8Array {
  const steps = Int32Array.from({ length: cols * rows }, (_, cell) => (start[cell + 1] > start[cell] ? 0 : 256));
  const at = (col: number, row: number) =>
    col >= 0 && col < cols && row >= 0 && row < rows ? steps[row * cols + col] : 256;
  for (const way of [1, -1]) {
    for (let index = 0; index < steps.length; index++) {
      const cell = way > 0 ? index : steps.length - 1 - index;
      const [col, row] = [cell % cols, Math.floor(cell / cols)];
      const nearest = Math.min(at(col - way, row), at(col - 1, row - way), at(col, row - way), at(col + 1, row - way));
      steps[cell] = Math.min(steps[cell], nearest + 1);
    }
  }
  return Uint8Array.from(steps, (count) => Math.max(0, count - 1));
}

/** A quick test, true only if no fixture lies within `reach` of a point. */
export function isClearOfScenery(
  { minX, minY, cell, cols, rows, clearance }: SceneryIndex,
  x: number,
  y: number,
  reach: number,
) {
  const col = (x - minX) / cell;
  const row = (y - minY) / cell;
  return col >= 0 && col < cols && row >= 0 && row < rows && clearance[(row | 0) * cols + (col | 0)] * cell > reach;
}

/** Puts each fixture that may lie within `reach` of a point into `grid.found`, once, and returns how many. */
export function gatherScenery(grid: SceneryIndex, x: number, y: number, reach: number): number {
  const { start, members, found, cols } = grid;
  const scale = 1 / grid.cell;
  const firstCol = Math.max(0, Math.floor((x - reach - grid.minX) * scale));
  const lastCol = Math.min(cols - 1, Math.floor((x + reach - grid.minX) * scale));
  const lastRow = Math.min(grid.rows - 1, Math.floor((y + reach - grid.minY) * scale));
  let count = 0;
  if (firstCol > lastCol) return 0;
  for (let row = Math.max(0, Math.floor((y - reach - grid.minY) * scale)); row <= lastRow; row++) {
    for (let at = start[row * cols + firstCol], end = start[row * cols + lastCol + 1]; at < end; at++) {
      let known = count - 1;
      while (known >= 0 && found[known] !== members[at]) known--;
      if (known < 0) found[count++] = members[at];
    }
  }
  return count;
}
