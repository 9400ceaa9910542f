import { Load } from '../../components/circuit.ts';
import { defineComponent } from '../../components/component.ts';
import { Sensor } from '../../components/sensor.ts';
import { Signal } from '../../components/signal.ts';
import { inputVoltage } from '../circuit/evaluate.ts';
import { setLoad } from '../circuit/loads.ts';
import { driveSignal, driveVolts } from '../signals.ts';
import { storesOf } from '../stores.ts';
import { darknessOf, reflectanceUnder } from './darkness.ts';
import { Floor } from './floor.ts';
import { beginSample, endSample, sensorSystem } from './sampling.ts';

/** One sensor of an array. */
export const LineChannel = defineComponent('line-channel', (column) => ({
  output: column.ref(() => Signal),
  /** m, in the body's frame. */
  x: column.f64(),
  y: column.f64(),
  /** 1 if it reaches the board, and 1 if the board gets only high or low from it. */
  isLinked: column.u8(),
  isThresholded: column.u8(),
}));

export const LineArray = defineComponent('line-array', (column) => ({
  sensor: column.ref(() => Sensor),
  load: column.ref(() => Load),
  /** Its sensor's `width` says how many there are. */
  firstChannel: column.ref(() => LineChannel),
  /** LEDON, and 1 if that is tied to the circuit. Otherwise it rests high until something drives it. */
  emitters: column.ref(() => Signal),
  areEmittersTied: column.u8(),
  /** A, with the emitters on. */
  current: column.f64(),
  /** m. */
  spot: column.f64(),
  /** One standard deviation, as a share of the way from white to black. */
  noise: column.f64(),
  /** 1 if its outputs are decay times. The next two are then in s, and otherwise shares of the supply. */
  isTimed: column.u8(),
  white: column.f64(),
  black: column.f64(),
}));

export const senseLineArrays = sensorSystem('senseLineArrays', (world, now) => {
  const { columns: array, count } = world.table(LineArray);
  if (count === 0) return;
  const channel = world.table(LineChannel).columns;
  const stores = storesOf(world);
  const floor = world.get(Floor);
  const { sensor, signal, reading } = stores;
  for (let row = 0; row < count; row++) {
    const own = array.sensor[row];
    if (sensor.nextStep[own] > now) continue;
    const at = beginSample(stores, own, now);
    const emitters = array.emitters[row];
    const light = array.areEmittersTied[row] || signal.isDriven[emitters] ? signal.duty[emitters] : 1;
    setLoad(world, sensor.assembly[own], array.load[row], light * array.current[row]);
    const supply = inputVoltage(stores, sensor.rail[own]);
    for (let index = 0, eye = array.firstChannel[row]; index < sensor.width[own]; index++, eye++) {
      const returned = light * reflectanceUnder(stores, floor, own, channel.x[eye], channel.y[eye], array.spot[row]);
      const measured = darknessOf(stores, own, returned, array.noise[row]);
      const darkness = sensor.isPowered[own] ? measured : sensor.deadValue[own];
      const level = array.white[row] + darkness * (array.black[row] - array.white[row]);
      const output = channel.output[eye];
      if (array.isTimed[row]) driveSignal(stores, output, 0, level);
      else driveVolts(stores, output, sensor.isPowered[own] * supply * level);
      const seen = channel.isThresholded[eye] ? signal.duty[output] : darkness;
      reading[at + index] = channel.isLinked[eye] ? seen : sensor.deadValue[own];
    }
    endSample(stores, own, now, at);
  }
});
