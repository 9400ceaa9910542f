import { Law, Mode } from '../../components/circuit.ts';
import { NONE } from '../../components/component.ts';
import type { Stores } from '../stores.ts';
import { CORNER, LIMIT_TOLERANCE } from './bridge-modes.ts';
import { FADE_VOLTAGE, LEAST_RESISTANCE } from './line.ts';

// What each step needs to know of a branch in its present mode, copied side by side so that a large swarm reads one
// short stream of memory and not twenty. A record starts with its `Kind`. Rows are counted from the robot's first.

/** A plain or a full record adds its `Account` to its kind. */
export const Kind = { plain: 0, full: 8, rail: 16, regulating: 17 } as const;

/** A linear branch that turns no shaft: a battery, a wire, a switch or a resistor. */
export const Plain = { emf: 1, resistance: 2, size: 3 } as const;

/** Electronics, whose heat follows from the voltage between two nodes. Its mode is right while that is above `low`. */
export const Rail = { draw: 1, plus: 2, minus: 3, low: 4, size: 5 } as const;

/** Any other. One that is regulating has this size too, but is read from its columns. */
export const Full = {
  /** V with the sign of the current, and Ω: what it loses to its own account, the windings and the wires. */
  drop: 1,
  resistance: 2,
  copperResistance: 3,
  wireResistance: 4,
  coupling: 5,
  shaft: 6,
  /** Its mode is known to be right while its current is between these. */
  low: 7,
  high: 8,
  size: 9,
} as const;

export function recordSizeOf(law: number, hasShaft: boolean): number {
  if (law === Law.rail) return Rail.size;
  return law === Law.linear && !hasShaft ? Plain.size : Full.size;
}

/** Writes a robot's branch records, after its circuit has been solved. */
export function recordBranches(stores: Stores, robot: number): void {
  const { assembly, branch } = stores;
  const first = assembly.firstBranch[robot];
  let at = assembly.branchRecords[robot];
  for (let row = first, end = first + assembly.branchCount[robot]; row < end; row++) {
    const size = recordSizeOf(branch.law[row], branch.shaft[row] !== NONE);
    if (size === Plain.size) recordPlain(stores, row, at);
    else if (size === Rail.size) recordRail(stores, row, at, assembly.firstNode[robot]);
    else recordFull(stores, row, at, assembly.firstShaft[robot]);
    at += size;
  }
}

function recordPlain({ branch, coefficient: record }: Stores, row: number, at: number): void {
  record[at] = Kind.plain + branch.account[row];
  record[at + Plain.emf] = branch.emf[row];
  record[at + Plain.resistance] = Math.max(branch.resistance[row], LEAST_RESISTANCE);
}

function recordRail({ branch, coefficient: record }: Stores, row: number, at: number, firstNode: number): void {
  record[at] = Kind.rail;
  record[at + Rail.draw] = branch.actingRatio[row];
  record[at + Rail.plus] = branch.inputPlus[row] - firstNode;
  record[at + Rail.minus] = branch.inputMinus[row] - firstNode;
  record[at + Rail.low] = branch.mode[row] === Mode.held ? FADE_VOLTAGE : Infinity;
}

function recordFull(stores: Stores, row: number, at: number, firstShaft: number): void {
  const { branch, coefficient: record } = stores;
  const mode = branch.mode[row];
  const resistance = Math.max(branch.resistance[row], LEAST_RESISTANCE);
  record[at] = mode === Mode.regulating ? Kind.regulating : Kind.full + branch.account[row];
  record[at + Full.drop] = mode === Mode.backward ? -branch.drop[row] : branch.drop[row];
  record[at + Full.resistance] = resistance - branch.copperResistance[row] - branch.wireResistance[row];
  record[at + Full.copperResistance] = branch.copperResistance[row];
  record[at + Full.wireResistance] = branch.wireResistance[row];
  record[at + Full.coupling] = branch.coupling[row];
  record[at + Full.shaft] = branch.shaft[row] === NONE ? NONE : branch.shaft[row] - firstShaft;
  recordBounds(stores, row, at);
}

/** These bounds only spare most steps the full review. A mode that they cannot vouch for gets an empty range. */
function recordBounds({ branch, coefficient: record }: Stores, row: number, at: number): void {
  const law = branch.law[row];
  const mode = branch.mode[row];
  let low = Infinity;
  let high = Infinity;
  if (law === Law.linear || branch.isOff[row]) {
    low = -Infinity;
  } else if (law === Law.bridge && (mode === Mode.forward || mode === Mode.backward)) {
    const supplyBound = branch.supplyLimit[row] / Math.abs(branch.actingRatio[row]);
    const most = (1 + LIMIT_TOLERANCE) * Math.min(branch.currentLimit[row], supplyBound);
    low = branch.drop[row] > 0 && mode === Mode.forward ? -CORNER : -most;
    high = branch.drop[row] > 0 && mode === Mode.backward ? CORNER : most;
  }
  record[at + Full.low] = low;
  record[at + Full.high] = high;
}
