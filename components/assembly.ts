import { Body } from './body.ts';
import { Branch, CircuitNode, Coefficient } from './circuit.ts';
import { defineComponent } from './component.ts';
import { Motor } from './motor.ts';
import { Shaft } from './shaft.ts';
import { AxleFigure, Wheel } from './wheel.ts';

/** What has changed since the systems that depend on it last ran. */
export const Stale = {
  /** Wires or parts: validate again. */
  wiring: 1,
  /** A path to a battery opened or closed: find out again which drivers have a supply. */
  supply: 2,
  /** A driver's or an indicator's input: read it again. */
  signals: 4,
  /** A value in the circuit: solve it again. */
  circuit: 8,
  /** The circuit's slopes: find the shafts' effective inertia again. */
  compliance: 16,
  /** The same, for the record of a robot on one axle. */
  axle: 32,
  all: 63,
} as const;

/**
 * A moving body with all that rides on it: a robot, or a movable object, which has only casters.
 * Its rows lie together in each table. Assemblies are in the same order as their bodies.
 */
export const Assembly = defineComponent('assembly', (column) => ({
  body: column.ref(() => Body),
  firstNode: column.ref(() => CircuitNode),
  nodeCount: column.i32(),
  firstBranch: column.ref(() => Branch),
  branchCount: column.i32(),
  firstShaft: column.ref(() => Shaft),
  shaftCount: column.i32(),
  firstMotor: column.ref(() => Motor),
  motorCount: column.i32(),
  firstWheel: column.ref(() => Wheel),
  wheelCount: column.i32(),
  /** Each node's voltage and then each branch's current as `a + B·ω`, one row `[a, …B]` each. Written by linearise. */
  response: column.ref(() => Coefficient),
  /** rad/s of each shaft (row) for an impulse of 1 N·m·s on each shaft (column). Written by findCompliance. */
  compliance: column.ref(() => Coefficient),
  /** J that it held at the start, against which the ledger's `stored` is measured. */
  startEnergy: column.f64(),
  /** Copies of what each step reads, from recordBranches and recordAxle. The second is `NONE` unless `solveAxle` can take it. */
  branchRecords: column.ref(() => Coefficient),
  axleRecord: column.ref(() => AxleFigure),
  /** 1 while `Power` holds the mechanical losses of its present motion. Within the friction phase only. */
  isMeasured: column.u8(),
  /** Bits of `Stale`. */
  stale: column.u8(),
  /** 1 while it is held off the floor, where it touches nothing. */
  lifted: column.u8(),
}));

/** Marks an assembly as a robot, and holds the stream behind its controller's `random()`. */
export const Robot = defineComponent('robot', (column) => ({
  assembly: column.ref(() => Assembly),
  randomLow: column.i32(),
  randomHigh: column.i32(),
}));

/** A conductor. Robots of one design share their wires until one of them is rewired. */
export const Wire = defineComponent('wire', (column) => ({
  /** Ω. */
  resistance: column.f64(),
}));
