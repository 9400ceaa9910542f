import type { Stores } from '../stores.ts';
import { findLine, LEAK, line, STIFF_RESISTANCE } from './line.ts';

/** A row of the response is a constant and a slope for each shaft. */
const TERMS = 3;
/** S, for each branch of the robot being solved. */
const byVolts = new Float64Array(32);

/**
 * Does the work of `linearise` for a robot with two shafts whose parts all hang on one supply. With only that node's
 * voltage V unknown, a branch's current is `at + byVolt·V + bySpeed·ω`, and Kirchhoff's current law gives V at once.
 * Returns false for any other robot, or one with a stiff branch or too many, whose response is then still to be written.
 */
export function lineariseOneNode(stores: Stores, robot: number): boolean {
  const { assembly, branch, coefficient } = stores;
  const count = assembly.branchCount[robot];
  if (assembly.nodeCount[robot] !== 2 || assembly.shaftCount[robot] !== 2 || count > byVolts.length) return false;
  const first = assembly.firstBranch[robot];
  const firstShaft = assembly.firstShaft[robot];
  const voltage = assembly.response[robot] + TERMS;
  // The current that leaves the node, in the same terms.
  let leaving = 0;
  let leavingByVolt = LEAK;
  let leavingBySpeed0 = 0;
  let leavingBySpeed1 = 0;
  for (let index = 0, to = voltage + TERMS; index < count; index++, to += TERMS) {
    const row = first + index;
    findLine(stores, row);
    if (line.conducts && line.resistance < STIFF_RESISTANCE) return false;
    // 1 for a port from the node to the reference, −1 for one the other way round, and 0 for none.
    const input = branch.inputPlus[row] - branch.inputMinus[row];
    const output = branch.outputPlus[row] - branch.outputMinus[row];
    const conductance = line.conducts ? 1 / line.resistance : 0;
    const at = line.conducts ? conductance * line.bias : line.bias;
    const byVolt = line.conducts ? conductance * (line.gain * input - output) : 0;
    const shaft = branch.shaft[row];
    const bySpeed0 = shaft === firstShaft ? -conductance * branch.coupling[row] : 0;
    const bySpeed1 = shaft === firstShaft + 1 ? -conductance * branch.coupling[row] : 0;
    const share = branch.actingRatio[row] * input - output;
    leaving += share * at;
    leavingByVolt += share * byVolt;
    leavingBySpeed0 += share * bySpeed0;
    leavingBySpeed1 += share * bySpeed1;
    byVolts[index] = byVolt;
    coefficient[to] = at;
    coefficient[to + 1] = bySpeed0;
    coefficient[to + 2] = bySpeed1;
  }
  const scale = leavingByVolt === 0 ? 0 : -1 / leavingByVolt;
  const volts = scale * leaving;
  const voltsBySpeed0 = scale * leavingBySpeed0;
  const voltsBySpeed1 = scale * leavingBySpeed1;
  coefficient[voltage] = volts;
  coefficient[voltage + 1] = voltsBySpeed0;
  coefficient[voltage + 2] = voltsBySpeed1;
  for (let index = 0, to = voltage + TERMS; index < count; index++, to += TERMS) {
    coefficient[to] += byVolts[index] * volts;
    coefficient[to + 1] += byVolts[index] * voltsBySpeed0;
    coefficient[to + 2] += byVolts[index] * voltsBySpeed1;
  }
  return true;
}
