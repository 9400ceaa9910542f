import { Assembly, Stale } from '../components/assembly.ts';
import { NONE } from '../components/component.ts';
import { inBlocks } from './blocks.ts';
import { responseOf } from './circuit/evaluate.ts';
import { recordAxle } from './friction/axle-record.ts';
import { clearedMatrix, solveInPlace } from './linear-solve.ts';
import { cos } from './math/index.ts';
import { staleAnywhere } from './staleness.ts';
import { type Stores, storesOf } from './stores.ts';
import type { System } from './system.ts';

/**
 * Turns currents into torque. With I = a + B·ω at the step's end, the shafts obey
 *
 *     (J + h·(damping − K·B)) · ω = J·ω₀ + h·(K·a + gravity) + impulses
 *
 * and the matrix on the left is an effective inertia, through which the friction system applies its impulses.
 * That keeps a motor stable whose time constant is far below the step.
 */
export const driveShafts: System = {
  name: 'driveShafts',
  phase: 'motor',
  run(world) {
    const stores = storesOf(world);
    if (staleAnywhere(world) & Stale.axle)
      inBlocks(0, world.table(Assembly).count, (from, to) => followCircuits(stores, from, to));
    stores.shaft.startSpeed.set(stores.shaft.speed);
  },
};

function followCircuits(stores: Stores, from: number, to: number): void {
  const { assembly } = stores;
  for (let robot = from; robot < to; robot++) {
    if (!(assembly.stale[robot] & Stale.axle)) continue;
    assembly.stale[robot] &= ~Stale.axle;
    // A robot on one axle seldom needs its compliance, so that waits until a sweep asks for it.
    if (assembly.axleRecord[robot] === NONE) findCompliance(stores, robot);
    else recordAxle(stores, robot);
  }
}

/** N·m·s that a shaft carries into the step, with gravity's impulse. */
export function momentumOf({ shaft, dt }: Stores, row: number): number {
  const speed = shaft.startSpeed[row];
  const arm = shaft.armWeight[row];
  // An arm's weight is taken half way through the step, so that its work matches the height it gains.
  const weight = shaft.hangingWeight[row] + (arm === 0 ? 0 : arm * cos(shaft.angle[row] + 0.5 * dt * speed));
  return shaft.inertia[row] * speed - dt * weight;
}

/** Inverts a robot's effective inertia, and finds the impulse h·K·a that its motors give at standstill, if they are stale. */
export function findCompliance(stores: Stores, robot: number): void {
  if (stores.assembly.stale[robot] & Stale.compliance) invertInertia(stores, robot);
}

function invertInertia(stores: Stores, robot: number): void {
  const { assembly, branch, coefficient, shaft, dt } = stores;
  assembly.stale[robot] &= ~Stale.compliance;
  const firstShaft = assembly.firstShaft[robot];
  const size = assembly.shaftCount[robot];
  const width = 2 * size;
  const matrix = clearedMatrix(size * width);
  for (let k = 0; k < size; k++) {
    matrix[k * width + k] = shaft.inertia[firstShaft + k] + dt * shaft.damping[firstShaft + k];
    matrix[k * width + size + k] = 1;
    shaft.motorImpulse[firstShaft + k] = 0;
  }
  const firstBranch = assembly.firstBranch[robot];
  for (let row = firstBranch, end = firstBranch + assembly.branchCount[robot]; row < end; row++) {
    const driven = branch.shaft[row];
    if (driven === NONE) continue;
    const impulsePerAmp = dt * branch.coupling[row];
    const response = responseOf(stores, robot, row);
    shaft.motorImpulse[driven] += impulsePerAmp * coefficient[response];
    const equation = (driven - firstShaft) * width;
    for (let k = 0; k < size; k++) matrix[equation + k] -= impulsePerAmp * coefficient[response + 1 + k];
  }
  solveInPlace(matrix, size, width);
  const compliance = assembly.compliance[robot];
  for (let row = 0; row < size; row++) {
    for (let k = 0; k < size; k++) coefficient[compliance + row * size + k] = matrix[row * width + size + k];
  }
}
