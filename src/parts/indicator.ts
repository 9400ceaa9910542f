import { Stale } from '../../components/assembly.ts';
import { Indicator } from '../../components/module.ts';
import { inputVoltage } from '../../systems/circuit/evaluate.ts';
import { setLoad } from '../../systems/circuit/loads.ts';
import { definePart } from '../../systems/part-kind.ts';
import { staleAnywhere } from '../../systems/staleness.ts';
import { storesOf } from '../../systems/stores.ts';
import type { System } from '../../systems/system.ts';
import { field, quantity } from '../scene/field.ts';
import { SUPPLY_PINS, sensorFields } from './sensors/sensor-base.ts';

/** Its input marks the robot stale when it changes, as a driver's does, so most rows are passed over by one byte. */
const lightIndicators: System = {
  name: 'lightIndicators',
  phase: 'wiring',
  run(world) {
    const { columns, count } = world.table(Indicator);
    const { assembly: robotOf, isTapped, input, load, current } = columns;
    const stores = storesOf(world);
    const isAnyChanged = staleAnywhere(world) & Stale.signals;
    const firstTapped = isTapped.indexOf(1);
    if (!isAnyChanged && firstTapped < 0) return;
    const { stale } = stores.assembly;
    const { duty } = stores.signal;
    for (let row = 0; row < count; row++) {
      if (!(stale[robotOf[row]] & Stale.signals) && !isTapped[row]) continue;
      const draw = current[row] * duty[input[row]];
      if (stores.load.draw[load[row]] !== draw) setLoad(world, robotOf[row], load[row], draw);
    }
  },
};

export const indicator = definePart({
  type: 'indicator',
  description:
    'An LED module with a driver of its own. It is lit, from VCC, for the share of the time that IN is high.',
  fields: field.object({
    current: quantity('current', { min: 0 }).default(0.01).describe('What it draws fully lit.'),
    minVoltage: sensorFields.minVoltage,
    maxVoltage: sensorFields.maxVoltage,
  }),
  systems: [lightIndicators],
  pins: () => ({ ...SUPPLY_PINS, IN: { role: 'input' } }),
  build(part, { current, minVoltage, maxVoltage }) {
    const { id, assembly, signals } = part;
    const { load } = part.circuit.load(['VCC', 'GND'], { draw: 0, minVoltage, maxVoltage });
    signals.expect('IN', `${id} stays dark`);
    const input = signals.input('IN');
    input.values.feedsDriver = 1;
    part.add(Indicator, { assembly, input, load, current, isTapped: signals.carriesPower('IN') ? 1 : 0 });
  },
  report(world, rows, { current, minVoltage }) {
    const { input, load } = world.table(Indicator).columns;
    const row = rows.of(Indicator);
    const stores = storesOf(world);
    const isPowered = inputVoltage(stores, stores.load.rail[load[row]]) >= minVoltage;
    const brightness = isPowered ? stores.signal.duty[input[row]] : 0;
    return { current: brightness * current, brightness };
  },
});
