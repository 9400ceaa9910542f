import { defineComponent } from './component.ts';
import { Shaft } from './shaft.ts';

/** A net that carries power. A robot's first node is its reference, and stays at 0 V. */
export const CircuitNode = defineComponent('node', (column) => ({
  /** V, averaged over the step. Written by evaluateCircuit. */
  voltage: column.f64(),
}));

/** How a branch chooses its mode. */
export const Law = {
  /** It always conducts: a battery, a resistor, a closed switch, a motor. */
  linear: 0,
  /** All the electronics between two nodes. They draw `setpoint` amperes, fading to nothing below 1 V. */
  rail: 1,
  /** It conducts forwards only: a diode, or a regulator that holds its output at `setpoint` volts. */
  oneWay: 2,
  /** An H-bridge's channel, with its dead band and its current limits. */
  bridge: 3,
} as const;

/** The straight piece of its law on which a branch stands. */
export const Mode = {
  open: 0,
  forward: 1,
  backward: 2,
  /** Its current is `heldCurrent`, whatever the voltage. */
  held: 3,
  regulating: 4,
  fading: 5,
  /** A driver's diodes hold the rail at 0 V. */
  clamped: 6,
} as const;

/** Where the ledger books a branch's heat. */
export const Account = { battery: 0, wires: 1, driver: 2, electronics: 3, copper: 4 } as const;

/**
 * One current in a circuit. Every part enters the circuit as branches, and a conducting branch obeys
 *
 *     resistance · i = ratio · V_input − V_output + emf − drop · sign(i) − coupling · ω
 *
 * It draws `ratio · i` through its input, delivers `i` through its output, and turns its shaft with `coupling · i`.
 * A resistor has only an input, a battery only an output, and a driver's channel both. An absent port has both
 * ends on the reference.
 */
export const Branch = defineComponent('branch', (column) => ({
  law: column.u8(),
  account: column.u8(),
  inputPlus: column.ref(() => CircuitNode),
  inputMinus: column.ref(() => CircuitNode),
  outputPlus: column.ref(() => CircuitNode),
  outputMinus: column.ref(() => CircuitNode),
  shaft: column.ref(() => Shaft),
  /** V·s/rad, which is also N·m/A. */
  coupling: column.f64(),
  /** Ω in all. Of that, the next two are booked to the windings and the wires, and the rest to `account`. */
  resistance: column.f64(),
  copperResistance: column.f64(),
  wireResistance: column.f64(),
  /** V. */
  emf: column.f64(),
  drop: column.f64(),
  /** For a bridge, the signed duty that was asked for. For a regulator, its efficiency, or 0 if it is linear. */
  ratio: column.f64(),
  /** See `Law`. */
  setpoint: column.f64(),
  /** A, in the load and from the supply. Infinite without a limit. */
  currentLimit: column.f64(),
  supplyLimit: column.f64(),
  /** 1 for a rail with a driver on it, whose diodes keep it from going negative. */
  hasDiodes: column.u8(),
  /** 1 for an open switch, an empty battery or a coasting channel. */
  isOff: column.u8(),
  /** The rest are written by the circuit solver. */
  mode: column.u8(),
  /** The share of `current` that comes through the input: for a bridge, the duty that acts. */
  actingRatio: column.f64(),
  /** A. */
  heldCurrent: column.f64(),
  /** A, averaged over the step. */
  current: column.f64(),
}));

/** The current that one part's electronics draw from a rail. Change it with `setLoad`. */
export const Load = defineComponent('load', (column) => ({
  rail: column.ref(() => Branch),
  /** A. */
  draw: column.f64(),
}));

/** The entries of each robot's small matrices, which `Assembly` points into. */
export const Coefficient = defineComponent('coefficient', (column) => ({ value: column.f64() }));
