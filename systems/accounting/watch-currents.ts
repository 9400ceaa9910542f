import { NONE } from '../../components/component.ts';
import { Channel, Driver } from '../../components/driver.ts';
import type { World } from '../../components/world.ts';
import { inBlocks } from '../blocks.ts';
import { figure, raise } from '../diagnostics.ts';
import { type Stores, storesOf } from '../stores.ts';
import type { System } from '../system.ts';

/** A channel that is held at a limit equal to its rating is within it, though the solver leaves a little over. */
const MARGIN = 1.02;

/** Warns, once for each channel, of a current above its driver's rating. */
export const watchCurrents: System = {
  name: 'watchCurrents',
  phase: 'accounting',
  run(world) {
    const stores = storesOf(world);
    inBlocks(0, world.table(Channel).count, (from, to) => watchRows(world, stores, from, to));
  },
};

function watchRows(world: World, { branch: { current }, channel }: Stores, from: number, to: number): void {
  for (let row = from; row < to; row++) {
    const first = channel.branch[row];
    const second = channel.secondBranch[row];
    if (first === NONE) continue;
    const amps =
      second === NONE ? Math.abs(current[first]) : Math.max(Math.abs(current[first]), Math.abs(current[second]));
    if (amps > MARGIN * channel.ratedCurrent[row] && !channel.hasWarned[row]) warn(world, row, amps);
  }
}

function warn(world: World, row: number, amps: number): void {
  const { channel, driver } = storesOf(world);
  channel.hasWarned[row] = 1;
  const own = channel.driver[row];
  raise(world, driver.assembly[own], world.table(Driver).entity[own], 'over-current', (id) => {
    return `channel ${'AB'[row - driver.firstChannel[own]]} of ${id} carried ${figure(amps)} A, and is rated for ${figure(channel.ratedCurrent[row])} A: ramp the duty, lower the voltage, or use a stronger driver`;
  });
}
