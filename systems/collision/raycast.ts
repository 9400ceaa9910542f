import { NONE } from '../../components/component.ts';
import { defineResource, type World } from '../../components/world.ts';
import { type Stores, storesOf } from '../stores.ts';
import { BodyGrid, type BodyIndex, CIRCLE_SIZE, Circle, gatherBodies, nearby, rowAt } from './body-grid.ts';
import { local, meetShape } from './ray-shapes.ts';
import { SceneryGrid, type SceneryIndex } from './scenery-grid.ts';
import type { Hit } from './surface.ts';
import { Surroundings } from './surroundings.ts';

/** With no more bodies than this, trying them all is quicker than walking the grid. */
const FEW_BODIES = 8;
/** A long ray looks for bodies in pieces of this many cells, so that it can stop at the first hit. */
const CELLS_PER_PIECE = 2;

/** Casts rays. Set where the ray is and how far it reaches, call `cast`, and read the hit from the same object. */
export class RayCaster implements Hit {
  /** The origin in m and the unit direction, in the world frame. */
  x = 0.5;
  y = 0.5;
  directionX = 0.5;
  directionY = 0.5;
  /** m: the ray's reach before a cast, and afterwards the distance to what it hit. */
  distance = 0.5;
  /** The row of the body that it hit, or `NONE`. */
  body = NONE;
  normalX = 0.5;
  normalY = 0.5;
  stores: Stores;
  private readonly scenery: SceneryIndex;
  private readonly bodies: BodyIndex;
  readonly surroundings: Surroundings;

  constructor(world: World) {
    this.stores = storesOf(world);
    this.scenery = world.get(SceneryGrid);
    this.bodies = world.get(BodyGrid);
    this.surroundings = new Surroundings(this.scenery, this.bodies);
  }

  cast(ignoreBody: number): boolean {
    this.body = NONE;
    this.walkScenery();
    this.walkBodies(ignoreBody);
    return this.body !== NONE;
  }

  /** Steps from cell to cell along the ray, until it has passed the nearest hit so far. */
  walkScenery(): void {
    const { start, members, cols, rows, cell, minX, minY } = this.scenery;
    if (members.length === 0) return;
    // Adding 0 turns −0 into 0, so that a ray along an axis meets the other axis's lines at +∞.
    const perX = 1 / (this.directionX + 0);
    const perY = 1 / (this.directionY + 0);
    const x = this.x - minX;
    const y = this.y - minY;
    const entryX = x < 0 ? -x * perX : x > cols * cell ? (cols * cell - x) * perX : 0;
    const entryY = y < 0 ? -y * perY : y > rows * cell ? (rows * cell - y) * perY : 0;
    const entry = Math.max(entryX, entryY);
    if (entryX < 0 || entryY < 0 || entry > this.distance) return;
    let col = Math.max(0, Math.min(cols - 1, Math.floor((x + entry * this.directionX) / cell)));
    let row = Math.max(0, Math.min(rows - 1, Math.floor((y + entry * this.directionY) / cell)));
    const colStep = perX > 0 ? 1 : -1;
    const rowStep = perY > 0 ? 1 : -1;
    let toNextCol = perX === Infinity ? perX : ((perX > 0 ? col + 1 : col) * cell - x) * perX;
    let toNextRow = perY === Infinity ? perY : ((perY > 0 ? row + 1 : row) * cell - y) * perY;
    let tested = NONE;
    while (col >= 0 && col < cols && row >= 0 && row < rows) {
      for (let at = start[row * cols + col], end = start[row * cols + col + 1]; at < end; at++) {
        if (members[at] !== tested) this.tryBody(members[at]);
        tested = members[at];
      }
      if (Math.min(toNextCol, toNextRow) >= this.distance) return;
      if (toNextCol < toNextRow) {
        col += colStep;
        toNextCol += cell * perX * colStep;
      } else {
        row += rowStep;
        toNextRow += cell * perY * rowStep;
      }
    }
  }

  private walkBodies(ignoreBody: number): void {
    const { bodies } = this;
    if (bodies.count <= FEW_BODIES) {
      for (let place = 0; place < bodies.count; place++) this.tryCircle(CIRCLE_SIZE * place, ignoreBody);
      return;
    }
    for (let from = 0; from < this.distance; from += CELLS_PER_PIECE * bodies.cell) {
      const half = 0.5 * Math.min(this.distance - from, CELLS_PER_PIECE * bodies.cell);
      const middle = from + half;
      const count = gatherBodies(bodies, this.x + middle * this.directionX, this.y + middle * this.directionY, half);
      for (let index = 0; index < count; index++) this.tryCircle(nearby.circles[index], ignoreBody);
    }
  }

  private tryCircle(at: number, ignoreBody: number): void {
    const { circles } = this.bodies;
    const row = rowAt(this.bodies, at);
    const aside =
      (circles[at + Circle.y] - this.y) * this.directionX - (circles[at + Circle.x] - this.x) * this.directionY;
    if (row !== ignoreBody && Math.abs(aside) < circles[at + Circle.reach]) this.tryBody(row);
  }

  /** Takes the body as the hit, if the ray meets it before the nearest hit so far. */
  tryBody(row: number): void {
    const { body, shapes } = this.stores;
    const shape = shapes[body.shape[row]];
    const cos = body.cos[row];
    const sin = body.sin[row];
    local.x = cos * (this.x - body.x[row]) + sin * (this.y - body.y[row]);
    local.y = cos * (this.y - body.y[row]) - sin * (this.x - body.x[row]);
    local.directionX = cos * this.directionX + sin * this.directionY;
    local.directionY = cos * this.directionY - sin * this.directionX;
    if (!meetShape(shape) || local.distance >= this.distance) return;
    this.body = row;
    this.distance = local.distance;
    this.normalX = cos * local.normalX - sin * local.normalY;
    this.normalY = sin * local.normalX + cos * local.normalY;
  }
}

const Rays = defineResource('rays', (world) => new RayCaster(world));

/** The world's ray caster. Call `refreshBodyGrid` first if bodies have moved. */
export function rayCasterOf(world: World): RayCaster {
  const caster = world.get(Rays);
  caster.stores = storesOf(world);
  return caster;
}

/** Casts one ray along a unit direction, and fills `hit` if it meets a body within `range`. */
export function castRay(
  world: World,
  x: number,
  y: number,
  directionX: number,
  directionY: number,
  range: number,
  ignoreBody: number,
  hit: Hit,
): boolean {
  const caster = rayCasterOf(world);
  caster.x = x;
  caster.y = y;
  caster.directionX = directionX;
  caster.directionY = directionY;
  caster.distance = range;
  const isHit = caster.cast(ignoreBody);
  hit.body = caster.body;
  hit.distance = caster.distance;
  hit.normalX = caster.normalX;
  hit.normalY = caster.normalY;
  return isHit;
}
