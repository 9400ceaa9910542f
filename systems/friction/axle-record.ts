import { responseOf } from '../circuit/evaluate.ts';
import type { Stores } from '../stores.ts';

/**
 * What `solveAxle` needs of a robot, copied side by side. Read from their own columns, the same numbers cost four
 * times as much in a large swarm, as the processor can follow only so many streams through memory.
 * A record holds `Side` twice, and then `Chassis`. Without slip, a side's shaft turns at (u − w·y)·perLever, for
 * the body's forward speed u and yaw rate w.
 */
export const Side = {
  y: 0,
  perLever: 1,
  /** Its motor's current is `currentAt + currentByU·u + currentByW·w`. */
  currentAt: 2,
  currentByU: 3,
  currentByW: 4,
  inertia: 5,
  /** The rest are the shaft's, the motor's and the wheel's columns of these names, times the step. */
  coupling: 6,
  /** With the sign that the current last had. */
  frictionPerAmp: 7,
  friction: 8,
  rollingTorque: 9,
  damping: 10,
  rollingDamping: 11,
  load: 12,
} as const;
export const SIDE_SIZE = 13;
export const Chassis = { axleX: 26, mass: 27, inertia: 28 } as const;
export const AXLE_RECORD_SIZE = 29;

/** The plan has checked that wheel k and motor k are on shaft k. */
export function recordAxle(stores: Stores, robot: number): void {
  const { assembly, axleFigure, body, branch, coefficient, motor, shaft, wheel, dt } = stores;
  const record = assembly.axleRecord[robot];
  const firstWheel = assembly.firstWheel[robot];
  for (let side = 0; side < 2; side++) {
    const at = record + side * SIDE_SIZE;
    const ownShaft = assembly.firstShaft[robot] + side;
    const ownMotor = assembly.firstMotor[robot] + side;
    const response = responseOf(stores, robot, motor.branch[ownMotor]);
    const sign = branch.current[motor.branch[ownMotor]] < 0 ? -1 : 1;
    const slope0 = coefficient[response + 1] / wheel.lever[firstWheel];
    const slope1 = coefficient[response + 2] / wheel.lever[firstWheel + 1];
    axleFigure[at + Side.y] = wheel.y[firstWheel + side];
    axleFigure[at + Side.perLever] = 1 / wheel.lever[firstWheel + side];
    axleFigure[at + Side.currentAt] = coefficient[response];
    axleFigure[at + Side.currentByU] = slope0 + slope1;
    axleFigure[at + Side.currentByW] = -(slope0 * wheel.y[firstWheel] + slope1 * wheel.y[firstWheel + 1]);
    axleFigure[at + Side.inertia] = shaft.inertia[ownShaft];
    axleFigure[at + Side.coupling] = dt * branch.coupling[motor.branch[ownMotor]];
    axleFigure[at + Side.frictionPerAmp] = sign * dt * motor.frictionPerAmp[ownMotor];
    axleFigure[at + Side.friction] = dt * shaft.friction[ownShaft];
    axleFigure[at + Side.rollingTorque] = dt * shaft.rollingTorque[ownShaft];
    axleFigure[at + Side.damping] = dt * shaft.damping[ownShaft];
    axleFigure[at + Side.rollingDamping] = dt * shaft.rollingDamping[ownShaft];
    axleFigure[at + Side.load] = dt * wheel.load[firstWheel + side];
  }
  axleFigure[record + Chassis.axleX] = wheel.x[firstWheel];
  axleFigure[record + Chassis.mass] = 1 / body.inverseMass[assembly.body[robot]];
  axleFigure[record + Chassis.inertia] = 1 / body.inverseInertia[assembly.body[robot]];
}
