import { defineComponent } from '../../../components/component.ts';
import { Ray, Sensor } from '../../../components/sensor.ts';
import { nextGaussian } from '../../../systems/math/index.ts';
import { definePart, type PartModel } from '../../../systems/part-kind.ts';
import { nearestInCone } from '../../../systems/sensors/cone.ts';
import { rayCasterAt } from '../../../systems/sensors/rays.ts';
import { beginSample, blankUnlessLive, endSample, sensorSystem } from '../../../systems/sensors/sampling.ts';
import { storesOf } from '../../../systems/stores.ts';
import { field, quantity } from '../../scene/field.ts';
import { addressField, checkI2c, I2C_PINS } from './i2c.ts';
import { addCone, coneFields, MOUNT_LINKS, mountFields } from './mount.ts';
import { addSensor, readingOf, SUPPLY_PINS, sensorFields } from './sensor-base.ts';

/** m. The chip reports 8190 mm with no target, and a bus on which nothing answers reads all ones: 65535 mm. */
const NO_TARGET = 8.19;
const NO_ANSWER = 65.535;

const TimeOfFlight = defineComponent('time-of-flight', (column) => ({
  sensor: column.ref(() => Sensor),
  firstRay: column.ref(() => Ray),
  rayCount: column.i32(),
  /** One standard deviation is `noise` in m plus `relativeNoise` of the distance. */
  noise: column.f64(),
  relativeNoise: column.f64(),
}));

const senseFlightTimes = sensorSystem('senseFlightTimes', (world, now) => {
  const { columns: tof, count } = world.table(TimeOfFlight);
  const ray = world.table(Ray).columns;
  const stores = storesOf(world);
  const { sensor, reading } = stores;
  for (let row = 0; row < count; row++) {
    const own = tof.sensor[row];
    if (sensor.nextStep[own] > now) continue;
    const at = beginSample(stores, own, now);
    const distance = nearestInCone(rayCasterAt(world, now), ray, tof.firstRay[row], tof.rayCount[row], -Infinity);
    reading[at] = NO_TARGET;
    if (distance < Infinity) {
      const noise = (tof.noise[row] + tof.relativeNoise[row] * distance) * nextGaussian(sensor, own);
      reading[at] = Math.max(0, Math.round((distance + noise) * 1000)) / 1000;
    }
    blankUnlessLive(stores, own, at);
    endSample(stores, own, now, at);
  }
});

function vl53l0x(mode: string, range: number, relativeNoise: number): PartModel {
  return {
    description: `ST VL53L0X on a 5 V carrier, in its ${mode} mode: to ${range} m in a 25° cone`,
    source: "ST's VL53L0X datasheet",
    estimates: ['noise', 'relativeNoise', 'latency'],
    fields: {
      range,
      relativeNoise,
      cone: '25 deg',
      noise: '1 mm',
      address: '0x29',
      rate: '30 Hz',
      latency: '33 ms',
      current: '19 mA',
    },
  };
}

export const tof = definePart({
  type: 'tof',
  description:
    'A time-of-flight sensor on I²C. It reads the nearest surface in its cone to the millimetre, or 8.19 m if there is none.',
  fields: field.object({
    ...mountFields,
    ...coneFields,
    range: quantity('length', { above: 0, max: 8 }).describe('The farthest that it sees.'),
    noise: quantity('length', { min: 0 }).describe('One standard deviation, close up.'),
    relativeNoise: quantity('ratio', { min: 0, max: 1 }).describe('The share of the distance that adds to `noise`.'),
    address: addressField,
    ...sensorFields,
  }),
  models: { vl53l0x: vl53l0x('default', 1.2, 0.02), 'vl53l0x-long': vl53l0x('long-range', 2, 0.03) },
  defaultModel: 'vl53l0x',
  links: MOUNT_LINKS,
  systems: [senseFlightTimes],
  pins: () => ({ ...SUPPLY_PINS, ...I2C_PINS }),
  build(part, fields) {
    part.add(TimeOfFlight, {
      sensor: addSensor(part, fields, { pins: [], deadValue: NO_ANSWER, isLinked: checkI2c(part, fields.address) }),
      firstRay: addCone(part, fields, fields.range),
      rayCount: fields.rays,
      noise: fields.noise,
      relativeNoise: fields.relativeNoise,
    });
  },
  report: (world, rows) => ({ distance: readingOf(world, rows) }),
});
