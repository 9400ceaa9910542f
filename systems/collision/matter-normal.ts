import type Matter from 'matter-js';
// The one module that is used, since the whole library would add 20 kB to the page.
import Collision from 'matter-js/src/collision/Collision.js';
import type { Stores } from '../stores.ts';
import { manifold } from './manifold.ts';

/** A class, since V8 boxes the numbers of every `{ x, y }` once any such object has held something else. */
class Point {
  x = 0.5;
  y = 0.5;
  readonly index: number;

  constructor(index: number) {
    this.index = index;
  }
}

const pointsOf = (length: number) => Array.from({ length }, (_, index) => new Point(index));

/** All that `Collision.collides` reads of a body. Making real ones would call `Math.sin`, which differs by engine. */
interface ScratchBody {
  id: number;
  parent: undefined;
  position: Point;
  vertices: Point[];
  axes: Point[];
}

/** For each side of a pair, a body for each number of vertices. Boxes, which need only two axes, are at 0. */
const scratch: ScratchBody[][] = [[], []];

function scratchBody(id: number, vertexCount: number, isBox: boolean): ScratchBody {
  const slot = isBox ? 0 : vertexCount;
  scratch[id][slot] ??= {
    id,
    parent: undefined,
    position: new Point(0),
    vertices: pointsOf(vertexCount),
    axes: pointsOf(isBox ? 2 : vertexCount),
  };
  return scratch[id][slot];
}

/** matter-js sees only overlap, so each body grows by half of the margin. Growing both favours neither's faces. */
function place({ body, shapes }: Stores, id: number, row: number): Matter.Body {
  const { vertices, normals, mitres, isBox } = shapes[body.shape[row]];
  const placed = scratchBody(id, vertices.length >> 1, isBox);
  const growth = 0.5 * manifold.margin;
  const cos = body.cos[row];
  const sin = body.sin[row];
  placed.position.x = body.x[row];
  placed.position.y = body.y[row];
  for (let index = 0; index < placed.vertices.length; index++) {
    const x = vertices[2 * index] + growth * mitres[2 * index];
    const y = vertices[2 * index + 1] + growth * mitres[2 * index + 1];
    placed.vertices[index].x = body.x[row] + cos * x - sin * y;
    placed.vertices[index].y = body.y[row] + sin * x + cos * y;
  }
  for (let index = 0; index < placed.axes.length; index++) {
    placed.axes[index].x = cos * normals[2 * index] - sin * normals[2 * index + 1];
    placed.axes[index].y = sin * normals[2 * index] + cos * normals[2 * index + 1];
  }
  return placed as unknown as Matter.Body;
}

/** Asks matter-js whether two polygons are within the margin. If so, it leaves their normal in `manifold`. */
export function findNormal(stores: Stores, a: number, b: number): boolean {
  const collision = Collision.collides(place(stores, 0, a), place(stores, 1, b));
  if (!collision) return false;
  manifold.normalX = collision.normal.x;
  manifold.normalY = collision.normal.y;
  return true;
}
