import { Branch } from '../../../components/circuit.ts';
import { defineComponent } from '../../../components/component.ts';
import { Ray, Reading, Sensor } from '../../../components/sensor.ts';
import { Signal } from '../../../components/signal.ts';
import { defineResource, type World } from '../../../components/world.ts';
import { inBlocks } from '../../../systems/blocks.ts';
import type { RayCaster } from '../../../systems/collision/raycast.ts';
import { prefetchRobots, reads } from '../../../systems/footprint.ts';
import { nextGaussian } from '../../../systems/math/index.ts';
import { definePart } from '../../../systems/part-kind.ts';
import { rayCasterAt, traceRay } from '../../../systems/sensors/rays.ts';
import { beginSample, blankUnlessLive, endSample, sensorSystem } from '../../../systems/sensors/sampling.ts';
import { driveVolts, LOGIC_VOLTAGE } from '../../../systems/signals.ts';
import { type Stores, storesOf } from '../../../systems/stores.ts';
import { field, quantity } from '../../scene/field.ts';
import { addRay, MOUNT_LINKS, mountFields } from './mount.ts';
import { addSensor, readingOf, SUPPLY_PINS, sensorFields } from './sensor-base.ts';

const RangeSensor = defineComponent('range-sensor', (column) => ({
  sensor: column.ref(() => Sensor),
  ray: column.ref(() => Ray),
  output: column.ref(() => Signal),
  /** m, one standard deviation. */
  noise: column.f64(),
}));

/** When the first of them is next due, which spares a swarm a look at every one in the steps between. */
const NextDue = defineResource('next-range-due', () => ({ step: 0, layoutVersion: -1 }));

const senseRanges = sensorSystem('senseRanges', (world, now) => {
  const due = world.get(NextDue);
  if (now < due.step && due.layoutVersion === world.layoutVersion) return;
  const stores = storesOf(world);
  due.step = Infinity;
  due.layoutVersion = world.layoutVersion;
  inBlocks(0, world.table(RangeSensor).count, (from, to) => {
    due.step = Math.min(due.step, sampleRanges(world, stores, now, from, to));
  });
});

const FOOTPRINT = [
  reads(RangeSensor, 'ray', 'output', 'noise'),
  reads(Sensor, 'rail', 'minVoltage', 'period', 'firstReading', 'depth', 'nextStep', 'randomLow', 'randomHigh'),
  reads(Ray, 'assembly', 'x', 'y', 'directionX', 'directionY', 'reach', 'length'),
  reads(Signal, 'volts', 'duty', 'isDriven', 'stage'),
  reads(Branch, 'inputPlus', 'inputMinus'),
  reads(Reading, 'value'),
];

/** Returns the step at which the first of these is next due. */
function sampleRanges(world: World, stores: Stores, now: number, from: number, to: number): number {
  const range = world.table(RangeSensor).columns;
  const { ray, sensor, reading } = stores;
  if (sensor.nextStep[range.sensor[from]] <= now)
    prefetchRobots(world, FOOTPRINT, ray.assembly[range.ray[from]], ray.assembly[range.ray[to - 1]]);
  let caster: RayCaster | undefined;
  for (let row = from; row < to; row++) {
    const own = range.sensor[row];
    if (sensor.nextStep[own] > now) continue;
    caster ??= rayCasterAt(world, now);
    const at = beginSample(stores, own, now);
    const reach = ray.reach[range.ray[row]];
    const isHit = traceRay(caster, range.ray[row]);
    const noise = isHit && range.noise[row] > 0 ? range.noise[row] * nextGaussian(sensor, own) : 0;
    reading[at] = Math.max(0, Math.min(reach, caster.distance + noise));
    driveVolts(stores, range.output[row], (sensor.isPowered[own] * LOGIC_VOLTAGE * reading[at]) / reach);
    blankUnlessLive(stores, own, at);
    endSample(stores, own, now, at);
  }
  let step = Infinity;
  for (let row = from; row < to; row++) step = Math.min(step, sensor.nextStep[range.sensor[row]]);
  return step;
}

export const range = definePart({
  type: 'range',
  description:
    'A narrow beam that reads the distance to the nearest body, or its `range` if there is none. OUT rises with it from 0 to 5 V.',
  fields: field.object({
    ...mountFields,
    range: quantity('length', { above: 0, max: 1000 }).default(1).describe('The farthest that it sees.'),
    noise: quantity('length', { min: 0 }).default(0).describe('One standard deviation.'),
    ...sensorFields,
  }),
  links: MOUNT_LINKS,
  systems: [senseRanges],
  pins: () => ({ ...SUPPLY_PINS, OUT: { role: 'output', analog: true } }),
  build(part, fields) {
    const { noise } = fields;
    const ray = part.own(addRay(part, fields, fields.range));
    const sensor = addSensor(part, fields, { pins: ['OUT'] });
    part.add(RangeSensor, { sensor, ray, noise, output: part.signals.output('OUT', 'VCC') });
  },
  report: (world, rows) => ({ distance: readingOf(world, rows) }),
});
