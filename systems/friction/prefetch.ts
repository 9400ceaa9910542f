import { NONE } from '../../components/component.ts';
import type { Stores } from '../stores.ts';

/** Keeps the compiler from dropping the reads. */
const sink = new Float64Array(1);

/**
 * Reads once each column that the sweeps will need of a robot's first shaft, wheel and motor, which brings the rest of
 * its rows into the cache with them. In a swarm few robots need sweeps, so their rows come from main memory. Asked for
 * together, they arrive together; asked for as the sweeps reach them, each is waited for in turn.
 */
export function prefetchRobot(
  { assembly, body, branch, coefficient, motor, shaft, wheel }: Stores,
  robot: number,
): void {
  // Any other robot is swept in every step, so its rows stream in by themselves.
  if (assembly.axleRecord[robot] === NONE) return;
  const firstShaft = assembly.firstShaft[robot];
  const firstWheel = assembly.firstWheel[robot];
  const firstMotor = assembly.firstMotor[robot];
  const firstBranch = assembly.firstBranch[robot];
  const own = assembly.body[robot];
  const response = assembly.response[robot];
  const counts =
    assembly.shaftCount[robot] +
    assembly.wheelCount[robot] +
    assembly.motorCount[robot] +
    assembly.nodeCount[robot] +
    assembly.branchCount[robot];
  const inertias =
    shaft.inertia[firstShaft] +
    shaft.damping[firstShaft] +
    shaft.rollingDamping[firstShaft] +
    shaft.startSpeed[firstShaft] +
    shaft.hangingWeight[firstShaft] +
    shaft.armWeight[firstShaft] +
    shaft.motorImpulse[firstShaft];
  const frictions =
    shaft.friction[firstShaft] +
    shaft.rollingTorque[firstShaft] +
    shaft.staticFriction[firstShaft] +
    shaft.frictionBound[firstShaft] +
    shaft.stopImpulse[firstShaft];
  const flags =
    shaft.hasStops[firstShaft] + shaft.hasWheels[firstShaft] + wheel.rollsAcross[firstWheel] + wheel.shaft[firstWheel];
  const tyres =
    wheel.x[firstWheel] +
    wheel.y[firstWheel] +
    wheel.pushX[firstWheel] +
    wheel.pushY[firstWheel] +
    wheel.lever[firstWheel] +
    wheel.load[firstWheel];
  const motors =
    motor.branch[firstMotor] +
    motor.shaft[firstMotor] +
    motor.frictionPerAmp[firstMotor] +
    branch.shaft[firstBranch] +
    branch.coupling[firstBranch];
  const matrices = coefficient[response + 8] + coefficient[response + 16] + coefficient[assembly.compliance[robot]];
  const masses =
    body.inverseMass[own] + body.inverseInertia[own] + body.startVx[own] + body.startVy[own] + body.startYawRate[own];
  sink[0] = counts + inertias + frictions + flags + tyres + motors + matrices + masses;
}
