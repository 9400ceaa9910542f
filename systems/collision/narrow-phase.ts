import type { Stores } from '../stores.ts';
import { addPoint, manifold } from './manifold.ts';
import { findNormal } from './matter-normal.ts';
import { createHit, findSurface } from './surface.ts';

const surface = createHit();

/** Finds up to two points at which two bodies are within `manifold.margin`, in order along the tangent. */
export function collide(stores: Stores, a: number, b: number): boolean {
  const { body, shapes } = stores;
  manifold.count = 0;
  if (shapes[body.shape[a]].vertices.length === 0) collideDisc(stores, a, b, 1);
  else if (shapes[body.shape[b]].vertices.length === 0) collideDisc(stores, b, a, -1);
  else if (!boxesAreApart(stores, a, b) && findNormal(stores, a, b)) clipFaces(stores, a, b);
  return manifold.count > 0;
}

/** matter-js makes a polygon of a circle, so discs are treated exactly here. `sign` is 1 if the disc is a. */
function collideDisc(stores: Stores, disc: number, other: number, sign: number): void {
  const { body } = stores;
  findSurface(stores, other, body.x[disc], body.y[disc], surface);
  const gap = surface.distance - body.radius[disc];
  const depth = body.radius[disc] + 0.5 * gap;
  manifold.normalX = sign * surface.normalX;
  manifold.normalY = sign * surface.normalY;
  addPoint(body.x[disc] - depth * surface.normalX, body.y[disc] - depth * surface.normalY, gap);
}

/** A cheap test on the boxes round two shapes, which spares most pairs the call to matter-js. */
function boxesAreApart({ body, shapes }: Stores, a: number, b: number): boolean {
  const { halfLength: lengthA, halfWidth: widthA } = shapes[body.shape[a]];
  const { halfLength: lengthB, halfWidth: widthB } = shapes[body.shape[b]];
  const x = body.x[b] - body.x[a];
  const y = body.y[b] - body.y[a];
  const cosA = body.cos[a];
  const sinA = body.sin[a];
  const cosB = body.cos[b];
  const sinB = body.sin[b];
  const cos = Math.abs(cosA * cosB + sinA * sinB);
  const sin = Math.abs(cosA * sinB - sinA * cosB);
  const { margin } = manifold;
  // Which side parts them cannot be guessed, so all four are tried without a branch.
  const partingSides =
    Number(Math.abs(cosB * y - sinB * x) > widthB + sin * lengthA + cos * widthA + margin) +
    Number(Math.abs(cosB * x + sinB * y) > lengthB + cos * lengthA + sin * widthA + margin) +
    Number(Math.abs(cosA * y - sinA * x) > widthA + sin * lengthB + cos * widthB + margin) +
    Number(Math.abs(cosA * x + sinA * y) > lengthA + cos * lengthB + sin * widthB + margin);
  return partingSides > 0;
}

/** An edge in the world frame, from its first corner to its second, and how well it faces the way that was asked. */
const createFace = () => ({ x0: 0.5, y0: 0.5, x1: 0.5, y1: 0.5, alignment: 0.5 });
type Face = ReturnType<typeof createFace>;
const faceOfA = createFace();
const faceOfB = createFace();

/** Finds the edge of a body that best faces along `sign` times the normal. */
function findFace({ body, shapes }: Stores, row: number, sign: number, face: Face): void {
  const { vertices, normals } = shapes[body.shape[row]];
  const cos = body.cos[row];
  const sin = body.sin[row];
  const x = sign * (cos * manifold.normalX + sin * manifold.normalY);
  const y = sign * (cos * manifold.normalY - sin * manifold.normalX);
  let edge = 0;
  face.alignment = -2;
  for (let at = 0; at < normals.length; at += 2) {
    const alignment = normals[at] * x + normals[at + 1] * y;
    if (alignment <= face.alignment) continue;
    face.alignment = alignment;
    edge = at;
  }
  const next = edge + 2 < vertices.length ? edge + 2 : 0;
  face.x0 = body.x[row] + cos * vertices[edge] - sin * vertices[edge + 1];
  face.y0 = body.y[row] + sin * vertices[edge] + cos * vertices[edge + 1];
  face.x1 = body.x[row] + cos * vertices[next] - sin * vertices[next + 1];
  face.y1 = body.y[row] + sin * vertices[next] + cos * vertices[next + 1];
}

/**
 * Finds the points where the two facing edges overlap along the tangent. matter-js gives points too, but they are
 * one-sided in some flat hits, and land on a far corner when the overlap is deep.
 */
function clipFaces(stores: Stores, a: number, b: number): void {
  findFace(stores, a, -1, faceOfA);
  findFace(stores, b, 1, faceOfB);
  const { normalX, normalY } = manifold;
  // Corners run counter-clockwise, so b's edge runs with the tangent and a's against it.
  const lowA = faceOfA.y1 * normalX - faceOfA.x1 * normalY;
  const highA = faceOfA.y0 * normalX - faceOfA.x0 * normalY;
  const lowB = faceOfB.y0 * normalX - faceOfB.x0 * normalY;
  const highB = faceOfB.y1 * normalX - faceOfB.x1 * normalY;
  const low = Math.max(lowA, lowB);
  const high = Math.min(highA, highB);
  if (low > high) {
    // Corner faces corner. They meet only if they also close their distance along the tangent in this step.
    const { body, dt } = stores;
    const sliding = (body.vy[a] - body.vy[b]) * normalX - (body.vx[a] - body.vx[b]) * normalY;
    if ((lowA > lowB ? -sliding : sliding) * dt < low - high) return;
  }
  for (let end = low < high ? 0 : 1; end < 2; end++) {
    const along = end === 0 ? low : high;
    const onA = heightAt(faceOfA, (along - highA) / (lowA - highA));
    const onB = heightAt(faceOfB, (along - lowB) / (highB - lowB));
    const height = 0.5 * (onA + onB);
    addPoint(height * normalX - along * normalY, height * normalY + along * normalX, onA - onB);
  }
}

/** How far along the normal an edge is, at a share of the way from its first corner to its second. */
function heightAt(face: Face, share: number): number {
  const along = share > 1 ? 1 : Math.max(share, 0);
  const x = face.x0 + along * (face.x1 - face.x0);
  const y = face.y0 + along * (face.y1 - face.y0);
  return x * manifold.normalX + y * manifold.normalY;
}
