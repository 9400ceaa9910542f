import { Account, Law, Load, Mode } from '../../components/circuit.ts';
import { Channel } from '../../components/driver.ts';
import type { Part } from '../design.ts';
import type { Draft, DraftValues } from './draft.ts';
import {
  type BranchValues,
  type ChannelElement,
  type Drawing,
  draftBranch,
  type Element,
  type MotorElement,
  type Port,
} from './drawing.ts';

/** Two of the part's own pins, plus first. */
export type PinPair = readonly [plus: string, minus: string];

export interface LoadFigures {
  /** A. */
  draw: number;
  /** V. Outside these, the wiring check warns. */
  minVoltage?: number;
  maxVoltage?: number;
  /** The pin that messages should name for the supply, if it is not the plus pin. */
  feed?: string;
  /** Whether it keeps its supply from going below 0 V, as a motor driver's diodes do. */
  hasDiodes?: boolean;
}

/** How one part enters the circuit. Each method returns the draft of a `Branch` row unless it says otherwise. */
export class CircuitBuilder {
  private readonly drawing: Drawing;
  private readonly part: Part;

  /** @internal */
  constructor(drawing: Drawing, part: Part) {
    this.drawing = drawing;
    this.part = part;
  }

  /** A voltage behind a resistance. The ledger counts what it gives as supplied. */
  source(pins: PinPair, { voltage, resistance }: { voltage: number; resistance: number }): Draft {
    return this.element('source', undefined, pins, { account: Account.battery, emf: voltage, resistance });
  }

  /** Something meant to conduct, such as a switch or a fuse. `switchBranch` opens and closes it. */
  link(pins: PinPair, { resistance, isClosed }: { resistance: number; isClosed: boolean }): Draft {
    return this.element('link', pins, undefined, { account: Account.wires, resistance, isOff: isClosed ? 0 : 1 });
  }

  resistor(pins: PinPair, resistance: number): Draft {
    return this.element('resistor', pins, undefined, { account: Account.electronics, resistance });
  }

  /** Conducts from the first pin to the second, above `drop` volts. */
  diode(pins: PinPair, { drop, resistance }: { drop: number; resistance: number }): Draft {
    const values = { law: Law.oneWay, account: Account.electronics, ratio: 0, setpoint: Infinity, drop, resistance };
    return this.element('diode', pins, undefined, values);
  }

  /** Gives `voltage`, or its input less `dropout` if that is lower. It is linear unless it has an `efficiency`. */
  regulator(
    input: PinPair,
    output: PinPair,
    options: { voltage: number; dropout: number; resistance: number; efficiency?: number },
  ): Draft {
    const { voltage: setpoint, dropout: drop, resistance, efficiency: ratio = 0 } = options;
    const values = { law: Law.oneWay, account: Account.electronics, ratio, setpoint, drop, resistance };
    return this.element('regulator', input, output, values);
  }

  /** Electronics that need a supply. `rail` is the branch that all on these two nets share, and `load` this part's share. */
  load(pins: PinPair, options: LoadFigures): { rail: Draft; load: Draft } {
    const { drawing, part } = this;
    const port = this.portOf(pins);
    const isSame = ({ role, input }: Element) =>
      role === 'rail' && input?.every((pin, side) => drawing.netlist.netOf(pin) === drawing.netlist.netOf(port[side]));
    let rail = drawing.elements.find(isSame)?.draft;
    if (!rail) {
      rail = draftBranch({ law: Law.rail, account: Account.electronics, mode: Mode.held });
      drawing.elements.push({ role: 'rail', input: port, draft: rail });
    }
    rail.accumulate({ setpoint: options.draw });
    if (options.hasDiodes) rail.values.hasDiodes = 1;
    const { minVoltage = 0, maxVoltage = Infinity, feed = pins[0] } = options;
    const drawn = { rail, load: drawing.add(Load, { rail, draw: options.draw }) };
    drawing.consumers.push({ part, port, feed: `${part.id}.${feed}`, minVoltage, maxVoltage, drawn });
    return drawn;
  }

  /** Has the wiring check warn above `maxVoltage` on pins that need not have a supply at all. @internal */
  rate(pins: PinPair, maxVoltage: number): void {
    const port = this.portOf(pins);
    this.drawing.consumers.push({ part: this.part, port, feed: port[0], minVoltage: 0, maxVoltage, isOptional: true });
  }

  /**
   * A winding whose back-EMF is `coupling` times the speed of `shaft`. The result is complete once the plan is.
   * @internal
   */
  winding(pins: PinPair, options: { resistance: number; coupling: number; shaft: Draft }): MotorElement {
    const draft = draftBranch({ account: Account.copper, ...options });
    const motor: MotorElement = { role: 'motor', part: this.part, input: this.portOf(pins), draft, polarity: 1 };
    this.drawing.motors.push(motor);
    return motor;
  }

  /** One channel of a motor driver. It returns the draft of its `Channel` row. @internal */
  bridge(
    supply: PinPair,
    outputs: PinPair,
    controls: ChannelElement['controls'],
    limits: { drop: number; currentLimit: number; supplyLimit: number },
    values: DraftValues<ReturnType<typeof Channel.layout>>,
  ): Draft {
    const { drawing, part } = this;
    const idOf = (pin?: string) => (pin === undefined ? undefined : `${part.id}.${pin}`);
    const { enable, input1, input2, standby } = controls;
    const row = drawing.add(Channel, values);
    row.key = `channel at ${idOf(outputs[0])}`;
    drawing.channels.push({
      role: 'bridge',
      part,
      input: this.portOf(supply),
      output: this.portOf(outputs),
      draft: draftBranch({ law: Law.bridge, account: Account.driver, isOff: 1, ...limits }),
      row,
      controls: { enable: idOf(enable), input1: `${part.id}.${input1}`, input2: idOf(input2), standby: idOf(standby) },
    });
    return row;
  }

  private element(
    role: Element['role'],
    input: PinPair | undefined,
    output: PinPair | undefined,
    values: BranchValues,
  ) {
    const draft = draftBranch(values);
    const ports = { input: input && this.portOf(input), output: output && this.portOf(output) };
    this.drawing.elements.push({ role, part: this.part, ...ports, draft });
    return draft;
  }

  private portOf([plus, minus]: PinPair): Port {
    return [`${this.part.id}.${plus}`, `${this.part.id}.${minus}`];
  }
}
