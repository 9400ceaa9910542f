import { NONE } from '../../components/component.ts';
import type { Stores } from '../stores.ts';
import { type BodyIndex, Circle, gatherBodies, nearby, rowAt } from './body-grid.ts';
import { gatherScenery, isClearOfScenery, type SceneryIndex } from './scenery-grid.ts';

/** With more bodies about than this, a ray does better to walk the grids. */
const MOST_BODIES = 24;
/** A ray that reaches farther than this many of its body's radii would only find too many. */
const MOST_RADII = 8;
/** A sensor may stick out of its chassis a little. */
const MOUNT_RADII = 1.1;

/** The bodies near one body. Its short rays all try these, so the grids are searched once for them all. */
export class Surroundings {
  count = 0;
  readonly rows = new Int32Array(MOST_BODIES);
  /** The circle round each: x, y and radius, in the frame of the body at the centre. */
  readonly circles = new Float64Array(3 * MOST_BODIES);
  private readonly scenery: SceneryIndex;
  private readonly bodies: BodyIndex;
  private centre = NONE;
  private version = NONE;
  /** m: how far from the centre a ray may start, and how long it may be. */
  private mountRadius = 0.5;
  private rayLength = 0.5;

  constructor(scenery: SceneryIndex, bodies: BodyIndex) {
    this.scenery = scenery;
    this.bodies = bodies;
  }

  /** Makes the list hold all that a ray from (x, y) on the body `own` could meet. False if that would be too many. */
  cover(stores: Stores, own: number, x: number, y: number, length: number): boolean {
    if (own !== this.centre || this.version !== this.bodies.version || length > this.rayLength) {
      if (length > MOST_RADII * stores.body.radius[own]) return false;
      this.centre = own;
      this.rayLength = length;
      this.gather(stores);
    }
    return this.count <= MOST_BODIES && x * x + y * y <= this.mountRadius * this.mountRadius;
  }

  private gather({ body }: Stores): void {
    const { scenery, bodies, centre, circles, rows } = this;
    this.version = bodies.version;
    this.mountRadius = MOUNT_RADII * body.radius[centre];
    const reach = this.mountRadius + this.rayLength;
    const x = body.x[centre];
    const y = body.y[centre];
    const fixtures = isClearOfScenery(scenery, x, y, reach) ? 0 : gatherScenery(scenery, x, y, reach);
    const total = fixtures + gatherBodies(bodies, x, y, reach);
    this.count = total;
    if (total > MOST_BODIES) return;
    const cos = body.cos[centre];
    const sin = body.sin[centre];
    let count = 0;
    for (; count < fixtures; count++) {
      const row = scenery.found[count];
      circles[3 * count] = cos * (body.x[row] - x) + sin * (body.y[row] - y);
      circles[3 * count + 1] = cos * (body.y[row] - y) - sin * (body.x[row] - x);
      circles[3 * count + 2] = body.radius[row];
      rows[count] = row;
    }
    for (let index = 0; index < total - fixtures; index++) {
      const at = nearby.circles[index];
      const dx = bodies.circles[at + Circle.x] - x;
      const dy = bodies.circles[at + Circle.y] - y;
      circles[3 * count] = cos * dx + sin * dy;
      circles[3 * count + 1] = cos * dy - sin * dx;
      circles[3 * count + 2] = bodies.circles[at + Circle.reach];
      rows[count] = rowAt(bodies, at);
      count += Number(rows[count] !== centre);
    }
    this.count = count;
  }
}
