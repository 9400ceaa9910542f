import { Body } from '../../components/body.ts';
import { Contact } from '../../components/contact.ts';
import { defineResource } from '../../components/world.ts';
import { type Stores, storesOf } from '../stores.ts';
import type { System } from '../system.ts';

/** m of overlap that is left alone, so that resting bodies are not nudged every step. */
const SLOP = 2e-4;
/** m. The most that one point is moved at a time: less than the skin plus the thinnest wall. */
const MAX_PUSH = 2e-3;
/** The share of an overlap that one pass takes out. All of it would overshoot where a body has several contacts. */
const PUSH_SHARE = 0.5;
const PASSES = 3;

/** How far this system has moved each body in this step: x, y and yaw. All are 0 between steps. */
const Shifts = defineResource('shifts', () => ({ values: new Float64Array(0) }));

/** Eases overlapping bodies apart. It moves them without giving them speed, so an overlap never becomes energy. */
export const separateBodies: System = {
  name: 'separateBodies',
  phase: 'integration',
  run(world) {
    const stores = storesOf(world);
    const { count } = world.table(Contact);
    const shifts = world.get(Shifts);
    const size = 3 * world.table(Body).count;
    if (shifts.values.length < size) shifts.values = new Float64Array(2 * size);
    let pass = 0;
    while (pass < PASSES && easeContacts(stores, shifts.values, count)) pass++;
    if (!holdCentres(stores, shifts.values, count) && pass === 0) return;
    for (let row = 0; row < count; row++) {
      applyShift(stores, shifts.values, stores.contact.a[row]);
      applyShift(stores, shifts.values, stores.contact.b[row]);
    }
  },
};

function easeContacts(stores: Stores, shifts: Float64Array, count: number): boolean {
  let hasMoved = false;
  for (let row = 0; row < count; row++) {
    for (let point = 0; point < stores.contact.pointCount[row]; point++) {
      if (easePoint(stores, shifts, row, point)) hasMoved = true;
    }
  }
  return hasMoved;
}

function easePoint({ body, contact, dt }: Stores, shifts: Float64Array, row: number, point: number): boolean {
  const a = contact.a[row];
  const b = contact.b[row];
  const normalX = contact.normalX[row];
  const normalY = contact.normalY[row];
  const armA = point === 0 ? contact.armA0[row] : contact.armA1[row];
  const armB = point === 0 ? contact.armB0[row] : contact.armB1[row];
  // The gap as it will be once the bodies have moved.
  const gap =
    (point === 0 ? contact.gap0[row] : contact.gap1[row]) +
    normalX * (dt * (body.vx[a] - body.vx[b]) + shifts[3 * a] - shifts[3 * b]) +
    normalY * (dt * (body.vy[a] - body.vy[b]) + shifts[3 * a + 1] - shifts[3 * b + 1]) +
    armA * (dt * body.yawRate[a] + shifts[3 * a + 2]) -
    armB * (dt * body.yawRate[b] + shifts[3 * b + 2]);
  if (gap > -SLOP) return false;
  const linear = body.inverseMass[a] + body.inverseMass[b];
  const compliance = linear + body.inverseInertia[a] * armA * armA + body.inverseInertia[b] * armB * armB;
  const push = Math.min(MAX_PUSH, -PUSH_SHARE * gap) / compliance;
  shifts[3 * a] += push * body.inverseMass[a] * normalX;
  shifts[3 * a + 1] += push * body.inverseMass[a] * normalY;
  shifts[3 * a + 2] += push * body.inverseInertia[a] * armA;
  shifts[3 * b] -= push * body.inverseMass[b] * normalX;
  shifts[3 * b + 1] -= push * body.inverseMass[b] * normalY;
  shifts[3 * b + 2] -= push * body.inverseInertia[b] * armB;
  return true;
}

/**
 * A contact takes its points to move in straight lines, which a body spun by a hard hit does not: its corner would
 * swing clear while its centre went on through the wall. So a centre is kept on its own side of fixed bodies.
 */
function holdCentres({ body, contact, shapes, dt }: Stores, shifts: Float64Array, count: number): boolean {
  let hasMoved = false;
  for (let row = 0; row < count; row++) {
    const a = contact.a[row];
    const gap = 0.5 * (contact.gap0[row] + contact.gap1[row]);
    if (body.inverseMass[contact.b[row]] > 0) continue;
    if (gap > 0 && contact.impulse0[row] + contact.impulse1[row] === 0) continue;
    const normalX = contact.normalX[row];
    const normalY = contact.normalY[row];
    const { halfLength, halfWidth } = shapes[body.shape[a]];
    const room = Math.max(0, 0.5 * gap - contact.tangentArmA[row] - 0.5 * Math.min(halfLength, halfWidth));
    const closing = -normalX * (dt * body.vx[a] + shifts[3 * a]) - normalY * (dt * body.vy[a] + shifts[3 * a + 1]);
    if (closing <= room) continue;
    shifts[3 * a] += (closing - room) * normalX;
    shifts[3 * a + 1] += (closing - room) * normalY;
    hasMoved = true;
  }
  return hasMoved;
}

function applyShift({ body }: Stores, shifts: Float64Array, row: number): void {
  body.x[row] += shifts[3 * row];
  body.y[row] += shifts[3 * row + 1];
  body.yaw[row] += shifts[3 * row + 2];
  shifts[3 * row] = 0;
  shifts[3 * row + 1] = 0;
  shifts[3 * row + 2] = 0;
}
