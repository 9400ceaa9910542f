import type { Shape } from '../../components/body.ts';

/** The ray in a shape's frame, and where it enters the shape. V8 may box the numbers of an object that starts with `x`. */
export const local = { directionX: 0.5, directionY: 0.5, x: 0.5, y: 0.5, distance: 0.5, normalX: 0.5, normalY: 0.5 };

/** Whether the ray in `local` meets a shape. If so, it says there where. */
export function meetShape(shape: Shape): boolean {
  if (shape.isBox) return meetBox(shape);
  return shape.vertices.length === 0 ? meetDisc(shape) : meetPolygon(shape);
}

/** The ray is in a box while it is between both pairs of its sides. */
function meetBox({ halfLength, halfWidth }: Shape): boolean {
  // A tiny slope stands in for none, which would give ∞ − ∞.
  const perX = 1 / (local.directionX || 1e-100);
  const perY = 1 / (local.directionY || 1e-100);
  const spanX = halfLength * Math.abs(perX);
  const spanY = halfWidth * Math.abs(perY);
  const enterX = -local.x * perX - spanX;
  const enterY = -local.y * perY - spanY;
  const leaveX = spanX - local.x * perX;
  const leaveY = spanY - local.y * perY;
  if (enterX > leaveY || enterY > leaveX || leaveX < 0 || leaveY < 0) return false;
  const isEnd = enterX > enterY;
  local.distance = Math.max(0, isEnd ? enterX : enterY);
  local.normalX = isEnd ? -Math.sign(perX) : 0;
  local.normalY = isEnd ? 0 : -Math.sign(perY);
  return true;
}

function meetDisc({ radius }: Shape): boolean {
  const { x, y, directionX, directionY } = local;
  const toMiddle = -(x * directionX + y * directionY);
  const halfChordSquared = radius * radius - (x * x + y * y - toMiddle * toMiddle);
  if (halfChordSquared < 0) return false;
  const halfChord = Math.sqrt(halfChordSquared);
  local.distance = Math.max(0, toMiddle - halfChord);
  local.normalX = (x + (toMiddle - halfChord) * directionX) / radius;
  local.normalY = (y + (toMiddle - halfChord) * directionY) / radius;
  return toMiddle + halfChord >= 0;
}

/** The ray is inside a convex polygon from the last edge that it enters by until the first that it leaves by. */
function meetPolygon({ vertices, normals }: Shape): boolean {
  const { x, y, directionX, directionY } = local;
  let enter = -Infinity;
  let leave = Infinity;
  let edge = 0;
  for (let at = 0; at < vertices.length; at += 2) {
    const outside = (x - vertices[at]) * normals[at] + (y - vertices[at + 1]) * normals[at + 1];
    const approach = -(directionX * normals[at] + directionY * normals[at + 1]);
    if (approach <= 0 && outside > 0) return false;
    const crossing = outside / approach;
    if (approach < 0) {
      leave = Math.min(leave, crossing);
    } else if (approach > 0 && crossing > enter) {
      enter = crossing;
      edge = at;
    }
  }
  local.distance = Math.max(0, enter);
  local.normalX = normals[edge];
  local.normalY = normals[edge + 1];
  return enter <= leave;
}
