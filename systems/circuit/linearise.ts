import { Mode } from '../../components/circuit.ts';
import { NONE } from '../../components/component.ts';
import { clearedMatrix, solveInPlace } from '../linear-solve.ts';
import type { Stores } from '../stores.ts';
import { findLine, LEAK, line, STIFF_RESISTANCE } from './line.ts';
import { lineariseOneNode } from './one-node.ts';

/**
 * The equations of the robot being solved. Unknown k is the voltage of its node k + 1, and the currents of stiff
 * branches follow. The right-hand sides are a constant and then one for each shaft's speed.
 */
const system = { size: 0, width: 0, firstNode: 0, firstShaft: 0 };

/**
 * Solves Kirchhoff's laws for one robot, with each branch in its present mode, and stores every voltage and
 * current as an affine function of the shafts' speeds. That stays true until a value or a mode changes.
 */
export function linearise(stores: Stores, robot: number): void {
  if (!lineariseOneNode(stores, robot)) lineariseByMatrix(stores, robot);
}

export function lineariseByMatrix(stores: Stores, robot: number): void {
  const { assembly } = stores;
  const first = assembly.firstBranch[robot];
  const end = first + assembly.branchCount[robot];
  const voltages = assembly.nodeCount[robot] - 1;
  let size = voltages;
  for (let row = first; row < end; row++) {
    findLine(stores, row);
    if (line.conducts && line.resistance < STIFF_RESISTANCE) size++;
  }
  const width = size + 1 + assembly.shaftCount[robot];
  system.size = size;
  system.width = width;
  system.firstNode = assembly.firstNode[robot];
  system.firstShaft = assembly.firstShaft[robot];

  const matrix = clearedMatrix(size * width);
  for (let node = 0; node < voltages; node++) matrix[node * width + node] = LEAK;
  for (let row = first, stiff = voltages; row < end; row++) {
    findLine(stores, row);
    const isStiff = line.conducts && line.resistance < STIFF_RESISTANCE;
    stampBranch(stores, matrix, row, isStiff ? stiff++ : NONE);
  }
  solveInPlace(matrix, size, width);
  storeResponse(stores, matrix, robot);
}

function stampBranch(stores: Stores, matrix: Float64Array, row: number, unknown: number): void {
  const { branch } = stores;
  if (branch.mode[row] === Mode.open) return;
  const draw = branch.actingRatio[row];
  stampCurrent(stores, matrix, row, unknown, branch.inputPlus[row], draw);
  stampCurrent(stores, matrix, row, unknown, branch.inputMinus[row], -draw);
  stampCurrent(stores, matrix, row, unknown, branch.outputPlus[row], -1);
  stampCurrent(stores, matrix, row, unknown, branch.outputMinus[row], 1);
  if (unknown === NONE) return;
  matrix[unknown * system.width + unknown] = -line.resistance;
  stampDrivingVoltage(stores, matrix, row, unknown * system.width, 1);
}

/** Adds `share` times the branch's current to the sum of those that leave `node`. */
function stampCurrent(stores: Stores, matrix: Float64Array, row: number, unknown: number, node: number, share: number) {
  if (node === system.firstNode) return;
  const equation = (node - system.firstNode - 1) * system.width;
  if (unknown !== NONE) matrix[equation + unknown] += share;
  else if (line.conducts) stampDrivingVoltage(stores, matrix, row, equation, share / line.resistance);
  else matrix[equation + system.size] -= share * line.bias;
}

/** Adds `scale` times the right side of the branch's line to an equation whose terms sum to zero. */
function stampDrivingVoltage({ branch }: Stores, matrix: Float64Array, row: number, equation: number, scale: number) {
  const { firstNode, size } = system;
  const at = equation - firstNode - 1;
  if (branch.inputPlus[row] !== firstNode) matrix[at + branch.inputPlus[row]] += scale * line.gain;
  if (branch.inputMinus[row] !== firstNode) matrix[at + branch.inputMinus[row]] -= scale * line.gain;
  if (branch.outputPlus[row] !== firstNode) matrix[at + branch.outputPlus[row]] -= scale;
  if (branch.outputMinus[row] !== firstNode) matrix[at + branch.outputMinus[row]] += scale;
  matrix[equation + size] -= scale * line.bias;
  const shaft = branch.shaft[row];
  if (shaft !== NONE) matrix[equation + size + 1 + shaft - system.firstShaft] += scale * branch.coupling[row];
}

function storeResponse(stores: Stores, matrix: Float64Array, robot: number): void {
  const { assembly, branch, coefficient } = stores;
  const { size, width, firstNode } = system;
  const terms = width - size;
  const nodeCount = assembly.nodeCount[robot];
  const response = assembly.response[robot];
  let to = response + terms;
  for (let node = 1; node < nodeCount; node++, to += terms) {
    for (let term = 0; term < terms; term++) coefficient[to + term] = matrix[(node - 1) * width + size + term];
  }
  const first = assembly.firstBranch[robot];
  const end = first + assembly.branchCount[robot];
  for (let row = first, stiff = nodeCount - 1; row < end; row++, to += terms) {
    findLine(stores, row);
    if (!line.conducts) {
      coefficient[to] = line.bias;
      for (let term = 1; term < terms; term++) coefficient[to + term] = 0;
    } else if (line.resistance < STIFF_RESISTANCE) {
      for (let term = 0; term < terms; term++) coefficient[to + term] = matrix[stiff * width + size + term];
      stiff++;
    } else {
      const conductance = 1 / line.resistance;
      const inputPlus = response + (branch.inputPlus[row] - firstNode) * terms;
      const inputMinus = response + (branch.inputMinus[row] - firstNode) * terms;
      const outputPlus = response + (branch.outputPlus[row] - firstNode) * terms;
      const outputMinus = response + (branch.outputMinus[row] - firstNode) * terms;
      for (let term = 0; term < terms; term++) {
        const input = coefficient[inputPlus + term] - coefficient[inputMinus + term];
        const output = coefficient[outputPlus + term] - coefficient[outputMinus + term];
        coefficient[to + term] = conductance * (line.gain * input - output);
      }
      coefficient[to] += conductance * line.bias;
      const shaft = branch.shaft[row];
      if (shaft !== NONE) coefficient[to + 1 + shaft - system.firstShaft] -= conductance * branch.coupling[row];
    }
  }
}
