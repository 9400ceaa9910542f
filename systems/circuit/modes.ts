import { Law, Mode } from '../../components/circuit.ts';
import type { Stores } from '../stores.ts';
import { CORNER, opposesItsMode, predictBridge, reviewBridge } from './bridge-modes.ts';
import { evaluateCircuit, inputVoltage, outputVoltage } from './evaluate.ts';
import { FADE_VOLTAGE } from './line.ts';
import { linearise } from './linearise.ts';

/** Changing every wrong mode at once is quick but can go round in circles, so later passes change only the first. */
const EAGER_PASSES = 3;
/** A pass here costs no mechanics. A limit on a sagging supply takes the most, as its duty is found by iteration. */
const MAX_SETTLING_PASSES = 40;
/** The share by which a switching regulator's input power may be off before the circuit is solved again. */
const REGULATOR_TOLERANCE = 2e-3;

/** Finds modes, voltages and currents that agree with each other at the shafts' present speeds. */
export function settleCircuit(stores: Stores, robot: number): void {
  for (let pass = 0; ; pass++) {
    linearise(stores, robot);
    evaluateCircuit(stores, robot);
    if (pass === MAX_SETTLING_PASSES || !reviewModes(stores, robot, pass)) return;
  }
}

/** Brings each branch's mode in line with values that were changed from outside. */
export function predictModes(stores: Stores, robot: number): void {
  const { assembly, branch } = stores;
  const first = assembly.firstBranch[robot];
  for (let row = first, end = first + assembly.branchCount[robot]; row < end; row++) {
    const law = branch.law[row];
    if (law === Law.bridge) {
      predictBridge(stores, row);
    } else if (law === Law.linear) {
      branch.mode[row] = branch.isOff[row] ? Mode.open : Mode.forward;
      branch.actingRatio[row] = branch.ratio[row];
    } else if (law === Law.rail) {
      branch.heldCurrent[row] = branch.setpoint[row];
      if (branch.setpoint[row] === 0) branch.mode[row] = Mode.held;
    } else if (branch.isOff[row]) {
      branch.mode[row] = Mode.open;
    }
  }
}

/** Corrects the modes that the last evaluation contradicts. Returns whether the circuit must be solved again. */
export function reviewModes(stores: Stores, robot: number, pass: number): boolean {
  const { assembly, branch } = stores;
  const first = assembly.firstBranch[robot];
  let changed = false;
  for (let row = first, end = first + assembly.branchCount[robot]; row < end; row++) {
    const law = branch.law[row];
    if (law === Law.linear) continue;
    const mode = branch.mode[row];
    // A limit always needs another pass, in which its duty is frozen.
    if (pass === 0 && law === Law.bridge && mode === Mode.held) changed = true;
    if (
      law === Law.bridge
        ? reviewBridge(stores, row)
        : law === Law.rail
          ? reviewRail(stores, row)
          : reviewOneWay(stores, row)
    ) {
      changed = true;
      if (pass >= EAGER_PASSES && branch.mode[row] !== mode) break;
    }
  }
  return changed;
}

function reviewRail(stores: Stores, row: number): boolean {
  const { branch } = stores;
  const mode = branch.mode[row];
  const volts = inputVoltage(stores, row);
  if (mode === Mode.held && volts >= FADE_VOLTAGE - CORNER) return false;
  const resistive = branch.setpoint[row] > 0 ? Mode.fading : Mode.held;
  let next: number = resistive;
  if (mode === Mode.clamped) next = branch.current[row] > CORNER ? resistive : mode;
  else if (volts > FADE_VOLTAGE + CORNER) next = Mode.held;
  // A held current can itself pull a weak rail below zero, so let it fade before calling on the diodes.
  else if (mode === resistive && volts < -CORNER && branch.hasDiodes[row]) next = Mode.clamped;
  branch.mode[row] = next;
  return next !== mode;
}

function reviewOneWay(stores: Stores, row: number): boolean {
  const { branch } = stores;
  if (branch.isOff[row]) return false;
  const mode = branch.mode[row];
  const input = inputVoltage(stores, row);
  const available = input - branch.drop[row];
  const setpoint = branch.setpoint[row];
  const conducts =
    mode === Mode.open
      ? Math.min(available, setpoint) - outputVoltage(stores, row) > CORNER
      : branch.current[row] >= -CORNER;
  const regulates = available > setpoint + (mode === Mode.regulating ? -CORNER : CORNER);
  const next = conducts ? (regulates ? Mode.regulating : Mode.forward) : Mode.open;
  const efficiency = branch.ratio[row];
  const draw = next === Mode.regulating && efficiency > 0 ? Math.min(1, setpoint / (efficiency * input)) : 1;
  if (next === mode && Math.abs(draw - branch.actingRatio[row]) <= REGULATOR_TOLERANCE * draw) return false;
  branch.mode[row] = next;
  branch.actingRatio[row] = draw;
  return true;
}

/**
 * Turns each channel that is held at its limit into an ordinary one at the duty that now acts. A held current would
 * flow whatever the supply did, which makes energy when the supply collapses. Returns whether there was any.
 */
export function freezeLimits({ assembly, branch }: Stores, robot: number): boolean {
  const first = assembly.firstBranch[robot];
  let changed = false;
  for (let row = first, end = first + assembly.branchCount[robot]; row < end; row++) {
    if (branch.law[row] !== Law.bridge || branch.mode[row] !== Mode.held) continue;
    branch.mode[row] = branch.heldCurrent[row] > 0 ? Mode.forward : Mode.backward;
    changed = true;
  }
  return changed;
}

/**
 * The last resort when the passes run out: stops any branch that would give energy in its present mode. A branch is
 * stopped at most once, so repeating this ends. Returns whether there was any.
 */
export function stopActiveBranches(stores: Stores, robot: number): boolean {
  const { assembly, branch } = stores;
  const first = assembly.firstBranch[robot];
  let changed = false;
  for (let row = first, end = first + assembly.branchCount[robot]; row < end; row++) {
    const mode = branch.mode[row];
    if (mode === Mode.open || !givesEnergy(stores, row)) continue;
    branch.mode[row] = branch.law[row] === Law.rail ? Mode.fading : Mode.open;
    changed = true;
  }
  return changed;
}

function givesEnergy(stores: Stores, row: number): boolean {
  const { branch } = stores;
  const current = branch.current[row];
  switch (branch.law[row]) {
    case Law.bridge:
      return opposesItsMode(stores, row);
    case Law.rail:
      return branch.mode[row] === Mode.held && current > 0 && inputVoltage(stores, row) < 0;
    case Law.oneWay: {
      const isStarved = branch.actingRatio[row] * inputVoltage(stores, row) < branch.setpoint[row];
      return current < -CORNER || (branch.mode[row] === Mode.regulating && isStarved);
    }
    default:
      return false;
  }
}
