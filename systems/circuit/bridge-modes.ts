import { Law, Mode } from '../../components/circuit.ts';
import { NONE } from '../../components/component.ts';
import type { Stores } from '../stores.ts';
import { inputVoltage, outputVoltage } from './evaluate.ts';
import { LEAST_RESISTANCE } from './line.ts';

/** A and V. Anything this near a corner of a law stays in its mode, so that rounding cannot make it chatter. */
export const CORNER = 1e-9;
/** The share by which a limited current, or the duty that holds it, may be off. */
export const LIMIT_TOLERANCE = 1e-4;
/** The share by which a channel whose duty has been frozen may be over its limit. */
const FROZEN_TOLERANCE = 5e-3;
/** V. A duty is worked out as if the supply gave at least this. */
const LEAST_SUPPLY = 1e-3;

/** V that the load sets against the channel. */
function loadVoltage(stores: Stores, row: number): number {
  const { branch } = stores;
  const shaft = branch.shaft[row];
  return shaft === NONE ? outputVoltage(stores, row) : branch.coupling[row] * stores.shaft.speed[shaft];
}

/** Moves a channel to the mode that its voltages and current call for. Returns whether anything changed. */
export function reviewBridge(stores: Stores, row: number): boolean {
  const { branch } = stores;
  const mode = branch.mode[row];
  if (mode === Mode.held) return reviewHeld(stores, row);
  if (mode === Mode.open) {
    if (branch.isOff[row]) return false;
    const driving = branch.ratio[row] * inputVoltage(stores, row) - loadVoltage(stores, row);
    if (Math.abs(driving) <= branch.drop[row] + CORNER) return false;
    branch.mode[row] = driving > 0 ? Mode.forward : Mode.backward;
    return true;
  }
  if (opposesItsMode(stores, row)) {
    branch.mode[row] = Mode.open;
    return true;
  }
  return holdIfOverLimit(stores, row, branch.current[row]);
}

/** Whether the drop would be driving this current, which it must never do. */
export function opposesItsMode({ branch }: Stores, row: number): boolean {
  const current = branch.mode[row] === Mode.backward ? -branch.current[row] : branch.current[row];
  return branch.drop[row] > 0 && current < -CORNER;
}

/**
 * Chooses a channel's mode before the solve, from the last voltages. This usually saves a pass. It also settles
 * which answer a limit gives when a weak supply allows two: the one that a real controller ramps up to.
 */
export function predictBridge(stores: Stores, row: number): void {
  const { branch } = stores;
  const driving = branch.ratio[row] * inputVoltage(stores, row) - loadVoltage(stores, row);
  const drop = branch.drop[row];
  branch.actingRatio[row] = branch.ratio[row];
  if (branch.isOff[row] || Math.abs(driving) < drop) {
    branch.mode[row] = Mode.open;
    return;
  }
  branch.mode[row] = driving >= 0 ? Mode.forward : Mode.backward;
  // Without a motor of its own, a branch does not know the resistance that its current will meet.
  if (branch.shaft[row] === NONE) return;
  holdIfOverLimit(stores, row, (driving >= 0 ? driving - drop : driving + drop) / branch.resistance[row]);
}

function holdIfOverLimit(stores: Stores, row: number, current: number): boolean {
  const { branch } = stores;
  const excess = 1 + LIMIT_TOLERANCE;
  const isWithin =
    Math.abs(current) <= excess * branch.currentLimit[row] &&
    branch.actingRatio[row] * current <= excess * branch.supplyLimit[row];
  if (isWithin) return false;
  branch.mode[row] = Mode.held;
  branch.heldCurrent[row] = current;
  aimAtLimit(stores, row);
  return true;
}

function reviewHeld(stores: Stores, row: number): boolean {
  const { branch } = stores;
  const current = branch.heldCurrent[row];
  const duty = branch.actingRatio[row];
  aimAtLimit(stores, row);
  // A limit only ever backs off. If holding it takes all the duty that was asked for, it no longer acts.
  if (branch.actingRatio[row] === branch.ratio[row]) {
    branch.mode[row] = current > 0 ? Mode.forward : Mode.backward;
    return true;
  }
  return (
    Math.abs(branch.heldCurrent[row] - current) > LIMIT_TOLERANCE * Math.abs(current) ||
    Math.abs(branch.actingRatio[row] - duty) > LIMIT_TOLERANCE
  );
}

/** Sets the held current to the most that both limits allow, and the acting duty to the one that gives it. */
function aimAtLimit(stores: Stores, row: number): void {
  const { branch } = stores;
  const sign = branch.heldCurrent[row] > 0 ? 1 : -1;
  const supply = Math.max(inputVoltage(stores, row), LEAST_SUPPLY);
  const resistance = Math.max(branch.resistance[row], LEAST_RESISTANCE);
  const opposing = sign * loadVoltage(stores, row) + branch.drop[row];
  let size = branch.currentLimit[row];
  if (branch.supplyLimit[row] < Infinity) {
    // Power in equals power out: supplyLimit · supply = size · (opposing + resistance · size).
    const power = branch.supplyLimit[row] * supply;
    size = Math.min(size, (Math.sqrt(opposing * opposing + 4 * resistance * power) - opposing) / (2 * resistance));
  }
  const duty = Math.max(-1, (opposing + resistance * size) / supply);
  branch.heldCurrent[row] = sign * size;
  branch.actingRatio[row] = duty < sign * branch.ratio[row] ? sign * duty : branch.ratio[row];
}

/**
 * Lowers the frozen duty of each channel that is still over a limit, by `gain` times what would do at the present
 * speeds. A light rotor slows as its duty falls, and so needs a gain above 1. Returns whether there was any.
 */
export function backOffLimits(stores: Stores, robot: number, gain: number): boolean {
  const { assembly, branch } = stores;
  const first = assembly.firstBranch[robot];
  let changed = false;
  for (let row = first, end = first + assembly.branchCount[robot]; row < end; row++) {
    if (branch.law[row] !== Law.bridge) continue;
    const current = branch.current[row];
    const duty = branch.actingRatio[row];
    const load = Math.max(Math.abs(current) / branch.currentLimit[row], (duty * current) / branch.supplyLimit[row]);
    if (load <= 1 + FROZEN_TOLERANCE) continue;
    branch.heldCurrent[row] = current;
    aimAtLimit(stores, row);
    const change = branch.actingRatio[row] - duty;
    // Never beyond the duty that would stop the current altogether.
    const most = (Math.abs(current) * branch.resistance[row]) / Math.max(inputVoltage(stores, row), LEAST_SUPPLY);
    const step = Math.min(gain * Math.abs(change), most);
    branch.actingRatio[row] = Math.max(-1, Math.min(1, current > 0 ? duty - step : duty + step));
    if (branch.actingRatio[row] !== duty) changed = true;
  }
  return changed;
}
