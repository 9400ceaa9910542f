import type { Shape } from '../../components/body.ts';
import { NONE } from '../../components/component.ts';
import type { Stores } from '../stores.ts';

/** A place on a body's surface, as seen from a point or along a ray. */
export interface Hit {
  /** The body's row. */
  body: number;
  /** m. From a point inside the body it is negative; along a ray that starts inside, 0. */
  distance: number;
  /** The outward unit normal there, in the world frame. */
  normalX: number;
  normalY: number;
}

export function createHit(): Hit {
  return { body: NONE, distance: Infinity, normalX: 0.5, normalY: 0.5 };
}

/** Finds the part of a body's surface that is nearest to a point. */
export function findSurface({ body, shapes }: Stores, row: number, x: number, y: number, hit: Hit): void {
  const shape = shapes[body.shape[row]];
  const cos = body.cos[row];
  const sin = body.sin[row];
  const localX = cos * (x - body.x[row]) + sin * (y - body.y[row]);
  const localY = cos * (y - body.y[row]) - sin * (x - body.x[row]);
  if (shape.vertices.length === 0) {
    pointAway(localX, localY, hit);
    hit.distance -= shape.radius;
  } else {
    findPolygonSurface(shape, localX, localY, hit);
  }
  const { normalX, normalY } = hit;
  hit.body = row;
  hit.normalX = cos * normalX - sin * normalY;
  hit.normalY = sin * normalX + cos * normalY;
}

function findPolygonSurface({ vertices, normals }: Shape, x: number, y: number, hit: Hit): void {
  let edge = 0;
  let distance = -Infinity;
  for (let at = 0; at < vertices.length; at += 2) {
    const outside = (x - vertices[at]) * normals[at] + (y - vertices[at + 1]) * normals[at + 1];
    if (outside <= distance) continue;
    distance = outside;
    edge = at;
  }
  hit.distance = distance;
  hit.normalX = normals[edge];
  hit.normalY = normals[edge + 1];
  if (distance <= 0) return;
  // Beyond either end of that edge, the corner is nearest.
  const next = (edge + 2) % vertices.length;
  const isBefore = (y - vertices[edge + 1]) * normals[edge] - (x - vertices[edge]) * normals[edge + 1] < 0;
  const isAfter = (y - vertices[next + 1]) * normals[edge] - (x - vertices[next]) * normals[edge + 1] > 0;
  const corner = isBefore ? edge : next;
  if (isBefore || isAfter) pointAway(x - vertices[corner], y - vertices[corner + 1], hit);
}

function pointAway(x: number, y: number, hit: Hit): void {
  const distance = Math.sqrt(x * x + y * y);
  hit.distance = distance;
  hit.normalX = distance > 0 ? x / distance : 1;
  hit.normalY = distance > 0 ? y / distance : 0;
}
