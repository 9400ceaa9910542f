import { Body, Geometry } from '../../components/body.ts';
import { NONE } from '../../components/component.ts';
import { defineResource, type World } from '../../components/world.ts';
import { inBlocks } from '../blocks.ts';
import { type Stores, storesOf } from '../stores.ts';
import { type BodyIndex, gatherBodies, nearby, refreshBodyGrid, rowAt, SKIN } from './body-grid.ts';
import { isClearOfScenery, SceneryGrid, type SceneryIndex } from './scenery-grid.ts';

/** A body may wander this share of its radius, and this many steps' travel, before the pairs are found again. */
const SLACK_SHARE = 0.25;
const SLACK_STEPS = 12;
/** m that a body may be knocked in one step before a wall that was far from it has to be looked for. */
export const KNOCK_ALLOWANCE = 0.05;

/**
 * The pairs of moving bodies that may meet in the next few steps. They are in order of their rows, so which pairs
 * touch, and in what order, does not depend on when the list was made.
 */
export class PairList {
  count = 0;
  /** Body rows, a above b. */
  a = new Int32Array(64);
  b = new Int32Array(64);
  /** The pairs that are within reach of each other in this step: a and then b, for each. */
  close = new Int32Array(128);
  closeCount = 0;
  /** The rows of the bodies that may have a fixture within the reach that was allowed for, and `KNOCK_ALLOWANCE` more. */
  nearScenery = new Int32Array(0);
  nearSceneryCount = 0;
  /** By body row: m from its centre that it can reach in this step, or 0 if it touches nothing. */
  reach = new Float64Array(0);
  /** By body row: where it was when the list was made, and the reach that was allowed for then. */
  private listedX = new Float64Array(0);
  private listedY = new Float64Array(0);
  private listedReach = new Float64Array(0);
  private layoutVersion = NONE;

  /** Finds each body's reach, and the pairs again if any body has outrun them. */
  update(world: World): void {
    const stores = storesOf(world);
    const first = world.get(Geometry).sceneryCount;
    const end = world.table(Body).count;
    if (this.reach.length < end) {
      this.reach = new Float64Array(2 * end);
      this.nearScenery = new Int32Array(2 * end);
      this.listedX = new Float64Array(2 * end);
      this.listedY = new Float64Array(2 * end);
      this.listedReach = new Float64Array(2 * end);
    }
    let isOutrun = this.layoutVersion !== world.layoutVersion;
    inBlocks(first, end, (from, to) => {
      if (this.findReach(stores, first, from, to)) isOutrun = true;
    });
    if (isOutrun) this.list(world, first, end);
    this.closeCount = 0;
    inBlocks(0, this.count, (from, to) => this.keepClose(stores, from, to));
  }

  private keepClose({ body: { x, y } }: Stores, from: number, to: number): void {
    const { a, b, reach, close } = this;
    let count = this.closeCount;
    for (let pair = from; pair < to; pair++) {
      const one = a[pair];
      const other = b[pair];
      const dx = x[one] - x[other];
      const dy = y[one] - y[other];
      const reachA = reach[one];
      const reachB = reach[other];
      // Written always and kept sometimes, since a branch here would often be guessed wrongly.
      close[2 * count] = one;
      close[2 * count + 1] = other;
      count += Number(dx * dx + dy * dy < (reachA + reachB) * (reachA + reachB)) & Number(reachA * reachB > 0);
    }
    this.closeCount = count;
  }

  /** Returns whether any of these bodies has outrun the list. */
  private findReach({ assembly, body, dt }: Stores, first: number, from: number, to: number): boolean {
    const { reach, listedX, listedY, listedReach } = this;
    let isOutrun = false;
    for (let row = from; row < to; row++) {
      const isSolid = body.shape[row] !== NONE && !assembly.lifted[row - first];
      const speed = Math.sqrt(body.vx[row] * body.vx[row] + body.vy[row] * body.vy[row]);
      reach[row] = isSolid ? body.radius[row] + speed * dt + SKIN : 0;
      const room = listedReach[row] - reach[row];
      const dx = body.x[row] - listedX[row];
      const dy = body.y[row] - listedY[row];
      if (isSolid && (room < 0 || dx * dx + dy * dy > room * room)) isOutrun = true;
    }
    return isOutrun;
  }

  private list(world: World, first: number, end: number): void {
    const grid = refreshBodyGrid(world, SLACK_SHARE, SLACK_STEPS);
    const stores = storesOf(world);
    this.layoutVersion = world.layoutVersion;
    this.count = 0;
    this.nearSceneryCount = 0;
    const scenery = world.get(SceneryGrid);
    inBlocks(first, end, (from, to) => this.listRows(stores, grid, scenery, from, to));
  }

  private listRows({ body }: Stores, grid: BodyIndex, scenery: SceneryIndex, from: number, to: number): void {
    for (let row = from; row < to; row++) {
      this.listedX[row] = body.x[row];
      this.listedY[row] = body.y[row];
      this.listedReach[row] = grid.reachOf[row];
      if (grid.reachOf[row] === 0) continue;
      const room = grid.reachOf[row] + KNOCK_ALLOWANCE;
      if (!isClearOfScenery(scenery, body.x[row], body.y[row], room)) this.nearScenery[this.nearSceneryCount++] = row;
      const own = this.count;
      for (let index = gatherBodies(grid, body.x[row], body.y[row], grid.reachOf[row]) - 1; index >= 0; index--) {
        const other = rowAt(grid, nearby.circles[index]);
        if (other < row) this.insert(own, row, other);
      }
    }
  }

  /** Adds a pair among those from `own` on, which all have this `a`. */
  private insert(own: number, a: number, b: number): void {
    if (this.count === this.a.length) {
      this.a = doubled(this.a);
      this.b = doubled(this.b);
      this.close = doubled(this.close);
    }
    this.a[this.count] = a;
    let at = this.count++;
    for (; at > own && this.b[at - 1] > b; at--) this.b[at] = this.b[at - 1];
    this.b[at] = b;
  }
}

function doubled(values: Int32Array): Int32Array<ArrayBuffer> {
  const grown = new Int32Array(2 * values.length);
  grown.set(values);
  return grown;
}

export const NearPairs = defineResource('near-pairs', () => new PairList());
