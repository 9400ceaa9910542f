import { NONE } from '../../components/component.ts';
import type { World } from '../../components/world.ts';
import { inputVoltage } from '../circuit/evaluate.ts';
import type { Stores } from '../stores.ts';
import type { System } from '../system.ts';

/** Steps. A period such as 120/50 does not add up exactly, and must not make a sample a step late. */
export const CLOCK_SLACK = 1e-6;

/** A swarm's clocks tick together, so the last answer is nearly always the next. */
const lastTick = { now: 0.5, period: 0.5, next: 0.5 };

/** The first step after `now` at which a clock that ticks every `period` steps, from step 0, has ticked again. */
export function nextTick(now: number, period: number): number {
  if (period === 1) return now + 1;
  if (now !== lastTick.now || period !== lastTick.period) {
    lastTick.now = now;
    lastTick.period = period;
    lastTick.next = Math.ceil((Math.floor(now / period + CLOCK_SLACK) + 1) * period - CLOCK_SLACK);
  }
  return lastTick.next;
}

/**
 * Makes the system of one kind of sensor. `sample` is given the step that will read what it finds: the next one, or
 * on a fresh world the first. It should handle each of its sensors whose `nextStep` is not after that.
 */
export function sensorSystem(name: string, sample: (world: World, now: number) => void): System {
  return {
    name,
    phase: 'sensors',
    start: (world) => sample(world, world.step),
    run: (world) => sample(world, world.step + 1),
  };
}

/** Finds whether a sensor has power, and returns where in `reading` its sample goes. */
export function beginSample(stores: Stores, row: number, now: number): number {
  const { sensor } = stores;
  const rail = sensor.rail[row];
  sensor.isPowered[row] = rail === NONE || inputVoltage(stores, rail) >= sensor.minVoltage[row] ? 1 : 0;
  return readingAt(stores, row, now);
}

/** Whether the board gets what the sensor measures. */
export function isLive({ sensor }: Stores, row: number): boolean {
  return sensor.isPowered[row] === 1 && sensor.isLinked[row] === 1;
}

/** Replaces a sample that the board would not get with what its pin would read. */
export function blankUnlessLive(stores: Stores, row: number, at: number): void {
  if (!isLive(stores, row)) stores.reading.fill(stores.sensor.deadValue[row], at, at + stores.sensor.width[row]);
}

/** Schedules a sensor's next sample. */
export function endSample({ reading, sensor }: Stores, row: number, now: number, at: number): void {
  if (sensor.nextStep[row] === 0) {
    // Its first sample stands in for the older ones that a delay would show.
    const width = sensor.width[row];
    for (let slot = 0; slot < sensor.depth[row]; slot++)
      reading.copyWithin(sensor.firstReading[row] + slot * width, at, at + width);
  }
  sensor.nextStep[row] = nextTick(now, sensor.period[row]);
}

/** Where in `reading` the sample is that a controller gets in this step. */
export function delayedReading(stores: Stores, row: number, step: number): number {
  return readingAt(stores, row, Math.max(0, step - stores.sensor.latency[row]));
}

function readingAt({ sensor }: Stores, row: number, step: number): number {
  const depth = sensor.depth[row];
  if (depth === 1) return sensor.firstReading[row];
  return sensor.firstReading[row] + (Math.floor(step / sensor.period[row] + CLOCK_SLACK) % depth) * sensor.width[row];
}
