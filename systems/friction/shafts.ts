import { NONE } from '../../components/component.ts';
import { affine, responseOf } from '../circuit/evaluate.ts';
import { findCompliance, momentumOf } from '../drive-shafts.ts';
import type { Stores } from '../stores.ts';

/** rad/s. A shaft slower than this has to overcome its static friction. */
const BREAKAWAY_SPEED = 1e-3;

/** Sets a robot's shafts to the speeds that its motors and the impulses found so far give them. */
export function startShafts(stores: Stores, robot: number): void {
  const { assembly, shaft, wheel } = stores;
  findCompliance(stores, robot);
  const first = assembly.firstShaft[robot];
  const end = first + assembly.shaftCount[robot];
  // Until the bounds are found, their column is free to sum each shaft's impulses.
  const sum = shaft.frictionBound;
  for (let row = first; row < end; row++) {
    sum[row] = momentumOf(stores, row) + shaft.motorImpulse[row] + shaft.frictionImpulse[row] + shaft.stopImpulse[row];
  }
  const firstWheel = assembly.firstWheel[robot];
  for (let row = firstWheel, last = firstWheel + assembly.wheelCount[robot]; row < last; row++) {
    if (wheel.shaft[row] !== NONE) sum[wheel.shaft[row]] -= wheel.lever[row] * wheel.impulseAlong[row];
  }
  const { coefficient } = stores;
  for (let row = first, at = assembly.compliance[robot]; row < end; row++) {
    let speed = 0;
    for (let other = first; other < end; other++) speed += coefficient[at++] * sum[other];
    shaft.speed[row] = speed;
  }
}

/** Finds how much each shaft's Coulomb friction can give. The gears' part follows the current at the present speeds. */
export function boundFriction(stores: Stores, robot: number): void {
  const { assembly, coefficient, motor, shaft, dt } = stores;
  const first = assembly.firstShaft[robot];
  const count = assembly.shaftCount[robot];
  for (let row = first; row < first + count; row++) shaft.frictionBound[row] = dt * shaft.friction[row];
  const firstMotor = assembly.firstMotor[robot];
  for (let row = firstMotor, end = firstMotor + assembly.motorCount[robot]; row < end; row++) {
    const current = affine(coefficient, responseOf(stores, robot, motor.branch[row]), shaft.speed, first, count);
    shaft.frictionBound[motor.shaft[row]] += dt * motor.frictionPerAmp[row] * Math.abs(current);
  }
  const onFloor = 1 - assembly.lifted[robot];
  for (let row = first; row < first + count; row++) {
    const breakaway = Math.abs(shaft.startSpeed[row]) < BREAKAWAY_SPEED ? dt * shaft.staticFriction[row] : 0;
    const gears = shaft.frictionBound[row];
    shaft.frictionBound[row] = Math.max(gears, breakaway) + dt * onFloor * shaft.rollingTorque[row];
  }
}

/** rad/s that a shaft gains from an impulse of 1 N·m·s on itself. */
export function ownCompliance({ assembly, coefficient }: Stores, robot: number, row: number): number {
  return coefficient[
    assembly.compliance[robot] + (row - assembly.firstShaft[robot]) * (assembly.shaftCount[robot] + 1)
  ];
}

/** An impulse on one shaft moves all of a robot's shafts, since they share its battery. */
export function pushShaft({ assembly, coefficient, shaft }: Stores, robot: number, row: number, impulse: number): void {
  const first = assembly.firstShaft[robot];
  const count = assembly.shaftCount[robot];
  const column = assembly.compliance[robot] + row - first;
  for (let k = 0; k < count; k++) shaft.speed[first + k] += coefficient[column + k * count] * impulse;
}

/** Solves the friction of a shaft that has no tyre to be solved with. Returns the size of its change, in rad/s. */
export function rubShaft(stores: Stores, robot: number, row: number): number {
  const { shaft } = stores;
  const compliance = ownCompliance(stores, robot, row);
  const before = shaft.frictionImpulse[row];
  const bound = shaft.frictionBound[row];
  // The impulse may stop the shaft but never reverse it, so a parked mechanism does not jitter.
  const holding = before - shaft.speed[row] / compliance;
  const impulse = Math.max(-bound, Math.min(bound, holding));
  shaft.turning[row] = impulse === holding ? 0 : holding > 0 ? -1 : 1;
  shaft.frictionImpulse[row] = impulse;
  pushShaft(stores, robot, row, impulse - before);
  return Math.abs(impulse - before) * compliance;
}

/** Lets a shaft reach an end stop in this step, but not pass it. Returns the size of its change, in rad/s. */
export function stopShaft(stores: Stores, robot: number, row: number): number {
  const { shaft, rate } = stores;
  const compliance = ownCompliance(stores, robot, row);
  const before = shaft.stopImpulse[row];
  const free = shaft.speed[row] - compliance * before;
  const lowest = Math.min(0, (shaft.minAngle[row] - shaft.angle[row]) * rate);
  const highest = Math.max(0, (shaft.maxAngle[row] - shaft.angle[row]) * rate);
  const impulse = (Math.max(lowest, Math.min(highest, free)) - free) / compliance;
  shaft.stopImpulse[row] = impulse;
  pushShaft(stores, robot, row, impulse - before);
  return Math.abs(impulse - before) * compliance;
}
