import { Body, Geometry } from '../../components/body.ts';
import { NONE } from '../../components/component.ts';
import { defineResource, type World } from '../../components/world.ts';
import { inBlocks } from '../blocks.ts';
import { type Stores, storesOf } from '../stores.ts';

/** m. Bodies closer than this are in contact even at rest, so a contact lasts while they lean on each other. */
export const SKIN = 1e-3;
/** A body that reaches more than this many times as far as the average does not set the size of the cells. */
const OVERSIZE = 3;
const CELLS_PER_BODY = 2;
/** A search costs most for each row that it crosses, so cells are this many times as tall as they are wide. */
const ASPECT = 2;
/** The share of a coordinate that single precision can lose, with room to spare. */
const ROUNDING = 3e-7;

/** What `BodyIndex.circles` holds of each body. A row is exact in single precision up to 2²⁴. */
export const Circle = { x: 0, y: 1, reach: 2, row: 3 } as const;
export const CIRCLE_SIZE = 4;

/**
 * The moving bodies, sorted by the cell that holds their centre. Cell (col, row) is `(row · stride + col) & mask`, so
 * the grid repeats over an endless floor and neighbours in a row are neighbours in memory.
 */
export class BodyIndex {
  /** m, a cell's width: twice the farthest that a body in the grid reaches. */
  cell = 1.5;
  /** Changes each time the bodies are sorted. */
  version = 0;
  stride = 0;
  mask = 0;
  /** A cell's bodies are at the places from its start up to the next cell's. */
  start = new Int32Array(0);
  /** Places below `gridded` are in the grid. The oversize bodies follow, up to `count`. */
  gridded = 0;
  count = 0;
  /** By place: a `Circle` that holds all that the body reaches. Single precision keeps a large swarm's in the cache. */
  circles = new Float32Array(0);
  /** By body row. */
  cellOf = new Int32Array(0);
  reachOf = new Float64Array(0);

  reserve(bodyCount: number, movingCount: number): void {
    let cells = 64;
    while (cells < CELLS_PER_BODY * movingCount) cells *= 2;
    this.mask = cells - 1;
    this.stride = Math.floor(Math.sqrt(ASPECT * cells));
    if (this.start.length !== cells + 2) this.start = new Int32Array(cells + 2);
    if (this.cellOf.length >= bodyCount) return;
    const size = 2 * bodyCount;
    this.cellOf = new Int32Array(size);
    this.circles = new Float32Array(CIRCLE_SIZE * size);
    this.reachOf = new Float64Array(size);
  }
}

export const BodyGrid = defineResource('body-grid', () => new BodyIndex());

/** Sorts the moving bodies into the grid as they are now. Each reaches a share of its radius, and some steps, farther. */
export function refreshBodyGrid(world: World, slackShare = 0, slackSteps = 1): BodyIndex {
  const grid = world.get(BodyGrid);
  const stores = storesOf(world);
  const first = world.get(Geometry).sceneryCount;
  const end = world.table(Body).count;
  grid.reserve(end, end - first);
  const { reachOf, start } = grid;
  let total = 0;
  grid.count = 0;
  inBlocks(first, end, (from, to) => {
    total += findReaches(stores, grid, slackShare, slackSteps, from, to);
  });
  grid.cell = 2 * largestUpTo(reachOf, first, end, (OVERSIZE * total) / grid.count);

  // A counting sort. The cell after the last one collects the oversize bodies.
  start.fill(0);
  inBlocks(first, end, (from, to) => countByCell(stores, grid, from, to));
  inBlocks(1, start.length, (from, to) => addUp(start, from, to));
  inBlocks(first, end, (from, to) => placeBodies(stores, grid, from, to));
  grid.gridded = start[grid.mask + 1];
  grid.version++;
  return grid;
}

/** Returns their sum. */
function findReaches(stores: Stores, grid: BodyIndex, share: number, steps: number, from: number, to: number): number {
  const { assembly, body, dt } = stores;
  const { reachOf } = grid;
  const sceneryCount = assembly.body[0];
  let total = 0;
  for (let row = from; row < to; row++) {
    const isSolid = body.shape[row] !== NONE && !assembly.lifted[row - sceneryCount];
    const speed = Math.sqrt(body.vx[row] * body.vx[row] + body.vy[row] * body.vy[row]);
    reachOf[row] = isSolid ? body.radius[row] * (1 + share) + steps * speed * dt + SKIN : 0;
    total += reachOf[row];
    if (isSolid) grid.count++;
  }
  return total;
}

function largestUpTo(reachOf: Float64Array, first: number, end: number, limit: number): number {
  let largest = SKIN;
  for (let row = first; row < end; row++) if (reachOf[row] > largest && reachOf[row] <= limit) largest = reachOf[row];
  return largest;
}

function countByCell({ body }: Stores, grid: BodyIndex, from: number, to: number): void {
  const { cellOf, reachOf, start, mask, stride, cell } = grid;
  const scale = 1 / cell;
  for (let row = from; row < to; row++) {
    if (reachOf[row] === 0) continue;
    const own = (Math.floor(body.y[row] * (scale / ASPECT)) * stride + Math.floor(body.x[row] * scale)) & mask;
    cellOf[row] = 2 * reachOf[row] > cell ? mask + 1 : own;
    start[cellOf[row]]++;
  }
}

function addUp(counts: Int32Array, from: number, to: number): void {
  for (let at = from, sum = counts[from - 1]; at < to; at++) {
    sum = (sum + counts[at]) | 0;
    counts[at] = sum;
  }
}

function placeBodies({ body }: Stores, { cellOf, reachOf, start, circles }: BodyIndex, from: number, to: number): void {
  for (let row = from; row < to; row++) {
    if (reachOf[row] === 0) continue;
    const at = CIRCLE_SIZE * --start[cellOf[row]];
    const x = body.x[row];
    const y = body.y[row];
    circles[at + Circle.x] = x;
    circles[at + Circle.y] = y;
    circles[at + Circle.reach] = reachOf[row] + ROUNDING * (Math.abs(x) + Math.abs(y) + reachOf[row]);
    circles[at + Circle.row] = row;
  }
}

/** The body row of the circle that starts at `at`. */
export const rowAt = ({ circles }: BodyIndex, at: number) => circles[at + Circle.row] | 0;

/** What `gatherBodies` found: where each one's circle starts. */
export const nearby = { circles: new Int32Array(64) };

/** Puts each moving body that may lie within `reach` of a point into `nearby`, and returns how many. */
export function gatherBodies(grid: BodyIndex, x: number, y: number, reach: number): number {
  if (nearby.circles.length <= grid.count) nearby.circles = new Int32Array(2 * grid.count);
  const { start, mask, stride } = grid;
  const scale = 1 / grid.cell;
  const span = reach * scale + 0.5;
  const firstCol = Math.floor(x * scale - span);
  const firstRow = Math.floor((y * scale - span) / ASPECT);
  const cols = Math.floor(x * scale + span) - firstCol + 1;
  const rows = Math.floor((y * scale + span) / ASPECT) - firstRow + 1;
  // Past this size the grid would repeat itself, and there are then few enough bodies to try them all.
  if (!(cols <= stride && rows * stride <= mask + 1)) return keepWithin(grid, 0, grid.count, x, y, reach, 0);
  let count = 0;
  for (let row = 0; row < rows; row++) {
    const from = ((firstRow + row) * stride + firstCol) & mask;
    const to = (from + cols) | 0;
    count = keepWithin(grid, start[from], start[to > mask ? mask + 1 : to], x, y, reach, count);
    if (to > mask + 1) count = keepWithin(grid, 0, start[to & mask], x, y, reach, count);
  }
  return keepWithin(grid, grid.gridded, grid.count, x, y, reach, count);
}

function keepWithin(grid: BodyIndex, from: number, to: number, x: number, y: number, reach: number, kept: number) {
  const { circles } = grid;
  const found = nearby.circles;
  let count = kept;
  for (let at = CIRCLE_SIZE * from, end = CIRCLE_SIZE * to; at < end; at += CIRCLE_SIZE) {
    const dx = circles[at + Circle.x] - x;
    const dy = circles[at + Circle.y] - y;
    const range = reach + circles[at + Circle.reach];
    // Written always and kept sometimes, since a branch here would be guessed wrongly half the time.
    found[count] = at;
    count += Number(dx * dx + dy * dy < range * range);
  }
  return count;
}
