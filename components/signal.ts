import { Assembly } from './assembly.ts';
import { Branch, CircuitNode } from './circuit.ts';
import { defineComponent } from './component.ts';

/** What a net tells the pins on it that share one ground. Change it with the functions in `systems/signals.ts`. */
export const Signal = defineComponent('signal', (column) => ({
  assembly: column.ref(() => Assembly),
  /** The share of the time that it is high: 0 or 1 for a level, and in between for PWM. */
  duty: column.f64(),
  /** s, the width of a servo pulse. 0 without one. */
  pulse: column.f64(),
  /** V above that ground, averaged. */
  volts: column.f64(),
  /** 1 while an output drives it. */
  isDriven: column.u8(),
  isPulledUp: column.u8(),
  /** 1 if a motor driver or an indicator listens to it, so that a change must mark the robot stale. */
  feedsDriver: column.u8(),
  /** On a net that also carries power, the output stage through which its pin feeds the circuit. */
  stage: column.ref(() => Branch),
}));

/** Carries the voltage of a net that is part of the circuit to the pins that read it. */
export const Tap = defineComponent('tap', (column) => ({
  signal: column.ref(() => Signal),
  node: column.ref(() => CircuitNode),
  ground: column.ref(() => CircuitNode),
}));
