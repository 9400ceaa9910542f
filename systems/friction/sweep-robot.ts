import { findCompliance } from '../drive-shafts.ts';
import type { Stores } from '../stores.ts';
import { solveAxle, takeBackTyres } from './axle.ts';
import { chassis, loadChassis, pushChassis, storeChassis } from './chassis.ts';
import { prefetchRobot } from './prefetch.ts';
import { boundFriction, rubShaft, startShafts, stopShaft } from './shafts.ts';
import { solveWheel } from './wheels.ts';

/** m. A shaft without wheels has its change weighed as if it had one of this radius. */
const NOMINAL_RADIUS = 0.05;

/** Applies last step's impulses, which are usually close to this step's. */
export function warmStartRobot(stores: Stores, robot: number): void {
  const { assembly, wheel } = stores;
  prefetchRobot(stores, robot);
  startShafts(stores, robot);
  const first = assembly.firstWheel[robot];
  const end = first + assembly.wheelCount[robot];
  if (end === first) return;
  loadChassis(stores, robot);
  for (let row = first; row < end; row++) pushChassis(stores, row, wheel.impulseAlong[row], wheel.impulseAcross[row]);
  storeChassis(stores, robot);
}

/**
 * Does the work of a sweep for a robot that `solveAxle` has taken, and that a contact has pushed since.
 * If that no longer suits it, this returns false and leaves it ready for `sweepRobot`.
 */
export function solveAxleAgain(stores: Stores, robot: number): boolean {
  const { assembly, wheel } = stores;
  const first = assembly.firstWheel[robot];
  const along0 = wheel.impulseAlong[first];
  const along1 = wheel.impulseAlong[first + 1];
  const across = wheel.impulseAcross[first];
  takeBackTyres(stores, robot);
  const isSolved = solveAxle(stores, robot);
  assembly.isMeasured[robot] = 0;
  if (!isSolved) {
    warmStartRobot(stores, robot);
    return false;
  }
  const along = Math.abs(wheel.impulseAlong[first] - along0) + Math.abs(wheel.impulseAlong[first + 1] - along1);
  chassis.change =
    (along + Math.abs(wheel.impulseAcross[first] - across)) * stores.body.inverseMass[assembly.body[robot]];
  return true;
}

/** Solves each of a robot's tyres, shafts and end stops once, and leaves the largest change in `chassis.change`. */
export function sweepRobot(stores: Stores, robot: number): void {
  const { assembly, shaft } = stores;
  assembly.isMeasured[robot] = 0;
  findCompliance(stores, robot);
  boundFriction(stores, robot);
  loadChassis(stores, robot);
  const firstWheel = assembly.firstWheel[robot];
  const wheelCount = assembly.wheelCount[robot];
  for (let turn = 0; turn < wheelCount; turn++) {
    solveWheel(stores, robot, firstWheel + (chassis.isReversed ? wheelCount - 1 - turn : turn));
  }
  if (wheelCount > 0) storeChassis(stores, robot);

  const firstShaft = assembly.firstShaft[robot];
  for (let row = firstShaft, end = firstShaft + assembly.shaftCount[robot]; row < end; row++) {
    if (!shaft.hasWheels[row]) chassis.change = Math.max(chassis.change, NOMINAL_RADIUS * rubShaft(stores, robot, row));
    if (shaft.hasStops[row]) chassis.change = Math.max(chassis.change, NOMINAL_RADIUS * stopShaft(stores, robot, row));
  }
}
