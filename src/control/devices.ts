import { BITS_PER_BRIDGING, Bridging } from '../../components/driver.ts';
import type { World } from '../../components/world.ts';
import { NEUTRAL_PULSE, PULSE_SPAN } from '../../systems/circuit/channels.ts';
import { PartRows } from '../../systems/plan/roster.ts';
import { delayedReading } from '../../systems/sensors/sampling.ts';
import { show, suggest } from '../scene/wording.ts';
import type { BoardPins } from './board-pins.ts';
import type { HarnessChannel } from './harness.ts';
import type { MotorControl, SensorReader, SensorValue, ServoControl } from './robot.ts';

// The errors are made apart from the checks, which V8 inlines only while they are short.

/** Clamps a controller's number, and refuses what is not one before it can reach the physics. */
export function checked(value: number, min: number, max: number, call: string, part?: string): number {
  if (typeof value !== 'number' || Number.isNaN(value)) throw notANumber(value, min, max, call, part);
  return value < min ? min : Math.min(value, max);
}

function notANumber(value: unknown, min: number, max: number, call: string, part?: string): Error {
  const given = typeof value === 'number' ? value : show(value);
  return new Error(`${call} was given ${given}${part ? ` for ${part}` : ''}: give a number from ${min} to ${max}`);
}

/** Finds a device of the robot as it is wired now, since a controller may keep a handle across a change. */
export function deviceIn<Device>(devices: ReadonlyMap<string, Device>, kind: string, id: string): Device {
  const device = devices.get(id);
  if (device === undefined) throw noSuchDevice(devices.keys(), kind, id);
  return device;
}

function noSuchDevice(known: Iterable<string>, kind: string, id: string): Error {
  return new Error(`there is no ${kind} "${id}": ${suggest(String(id), known, 'the design has none')}`);
}

export class MotorHandle implements MotorControl {
  readonly #pins: BoardPins;
  readonly #id: string;

  constructor(pins: BoardPins, id: string) {
    this.#pins = pins;
    this.#id = id;
  }

  drive(duty: number): void {
    const signed = checked(duty, -1, 1, 'drive()', this.#id);
    const channels = channelsOf(this.#pins, this.#id);
    for (let index = 0; index < channels.length; index++) driveChannel(this.#pins, channels[index], signed);
  }

  brake(): void {
    for (const channel of channelsOf(this.#pins, this.#id)) {
      if (channel.readsPulse) this.#pins.pulse(channel.input1, NEUTRAL_PULSE);
      else setInputs(this.#pins, channel, 1, 1, 1);
    }
  }

  coast(): void {
    for (const channel of channelsOf(this.#pins, this.#id)) {
      if (channel.readsPulse) this.#pins.pulse(channel.input1, 0);
      else setInputs(this.#pins, channel, 0, 0, 0);
    }
  }
}

const channelsOf = (pins: BoardPins, motor: string) => deviceIn(pins.harness.motors, 'motor', motor);

function driveChannel(pins: BoardPins, channel: HarnessChannel, duty: number): void {
  const size = Math.abs(duty);
  const forward = duty >= 0 ? 1 : 0;
  if (channel.readsPulse) {
    pins.pulse(channel.input1, NEUTRAL_PULSE + duty * PULSE_SPAN);
  } else if (channel.enable) {
    setInputs(pins, channel, size, forward, 1 - forward);
  } else if (brakesWithInputsLow(channel)) {
    // With its enable on a jumper, an L298N takes PWM on one input while the other stays low.
    setInputs(pins, channel, 1, forward * size, (1 - forward) * size);
  } else {
    setInputs(pins, channel, 1, forward ? 1 : 1 - size, forward ? 1 - size : 1);
  }
}

function brakesWithInputsLow({ truthTable }: HarnessChannel): boolean {
  return ((truthTable >> (4 * BITS_PER_BRIDGING)) & 7) === Bridging.brakeLow;
}

function setInputs(pins: BoardPins, channel: HarnessChannel, enable: number, input1: number, input2: number): void {
  pins.write(channel.standby, 1);
  pins.write(channel.enable, enable);
  pins.write(channel.input1, input1);
  pins.write(channel.input2, input2);
}

export class ServoHandle implements ServoControl {
  readonly #pins: BoardPins;
  readonly #id: string;

  constructor(pins: BoardPins, id: string) {
    this.#pins = pins;
    this.#id = id;
  }

  write(angle: number): void {
    const { pin, minPulse, maxPulse, range } = deviceIn(this.#pins.harness.servos, 'servo', this.#id);
    const share = checked(angle, -range / 2, range / 2, 'write()', this.#id) / range + 0.5;
    this.#pins.pulse(pin, minPulse + share * (maxPulse - minPulse));
  }

  release(): void {
    this.#pins.pulse(deviceIn(this.#pins.harness.servos, 'servo', this.#id).pin, 0);
  }
}

export class SensorHandle implements SensorReader<SensorValue> {
  readonly #pins: BoardPins;
  readonly #world: World;
  readonly #id: string;

  constructor(pins: BoardPins, world: World, id: string) {
    this.#pins = pins;
    this.#world = world;
    this.#id = id;
  }

  read(): SensorValue {
    const { harness, member, stores } = this.#pins;
    const sensor = harness.sensors.get(this.#id);
    if (!sensor) return readPolled(this.#pins, this.#world, this.#id) ?? readBumper(this.#pins, this.#id);
    const row = member.rowOf(sensor);
    const at = delayedReading(stores, row, this.#world.step);
    const width = stores.sensor.width[row];
    return width === 1 ? stores.reading[at] : stores.reading.slice(at, at + width);
  }
}

function readPolled({ harness, member }: BoardPins, world: World, id: string): SensorValue | undefined {
  const polled = harness.polled.get(id);
  return polled?.kind.poll(world, new PartRows(member, polled.planned), polled.planned.part.fields);
}

/** 1 if the level of its pin says that it is pressed. It turns on the pin's pull-up if the wiring needs one. */
function readBumper(pins: BoardPins, id: string): number {
  const { bumpers, polled, sensors } = pins.harness;
  const bumper = bumpers.get(id);
  if (!bumper) throw noSuchDevice([...sensors.keys(), ...polled.keys(), ...bumpers.keys()], 'sensor', id);
  const { pin, needsPullUp, isHighWhenPressed } = bumper;
  if (!pin) return needsPullUp === isHighWhenPressed ? 1 : 0;
  if (needsPullUp && !pins.isOutput(pin)) pins.release(pin, true);
  return pins.duty(pin) >= 0.5 === isHighWhenPressed ? 1 : 0;
}
