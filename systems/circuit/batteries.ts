import { Stale } from '../../components/assembly.ts';
import { Battery, CurvePoint } from '../../components/battery.ts';
import type { World } from '../../components/world.ts';
import { inBlocks } from '../blocks.ts';
import { raise } from '../diagnostics.ts';
import { pow } from '../math/index.ts';
import { type Stores, storesOf } from '../stores.ts';
import type { System } from '../system.ts';

/**
 * The circuit takes a battery's voltage anew when its charge has moved by this much. That is 10 parts per million of
 * the voltage on a straight curve, and it lets most steps keep the last solution.
 */
const SOC_RESOLUTION = 1e-5;
/** Below this state of charge the resistance rises, by five times its own size for each unit. */
const TIRED_SOC = 0.2;
const RESISTANCE_RISE = 5;
const WARNING_SOC = 0.05;

/** Sets each battery's open-circuit voltage and resistance from its charge. */
export function refreshBatteries(world: World): void {
  const stores = storesOf(world);
  inBlocks(0, world.table(Battery).count, (from, to) => refreshRows(world, stores, from, to));
}

function refreshRows(world: World, { assembly, battery, branch }: Stores, from: number, to: number): void {
  for (let row = from; row < to; row++) {
    const soc = battery.soc[row];
    const taken = battery.socInCircuit[row];
    // A circuit that is about to be solved anyway takes it early, which spares it a solve of its own.
    const resolution = assembly.stale[battery.assembly[row]] & Stale.signals ? SOC_RESOLUTION / 2 : SOC_RESOLUTION;
    if (Math.abs(soc - taken) < resolution && (soc === 0) === (taken === 0)) continue;
    const own = battery.branch[row];
    const isOff = soc === 0 ? 1 : 0;
    assembly.stale[battery.assembly[row]] |= isOff === branch.isOff[own] ? Stale.circuit : Stale.supply;
    battery.socInCircuit[row] = soc;
    branch.isOff[own] = isOff;
    branch.emf[own] = battery.nominalVoltage[row] * curveFactor(world, row);
    branch.resistance[own] = battery.resistance[row] * (1 + RESISTANCE_RISE * Math.max(0, TIRED_SOC - soc));
  }
}

function curveFactor(world: World, row: number): number {
  const battery = world.table(Battery).columns;
  const { soc, factor } = world.table(CurvePoint).columns;
  const charge = battery.soc[row];
  const first = battery.firstPoint[row];
  let upper = first + battery.pointCount[row] - 1;
  while (upper > first + 1 && soc[upper - 1] > charge) upper--;
  const along = (charge - soc[upper - 1]) / (soc[upper] - soc[upper - 1]);
  return factor[upper - 1] + along * (factor[upper] - factor[upper - 1]);
}

export const drainBatteries: System = {
  name: 'drainBatteries',
  phase: 'accounting',
  run(world) {
    const stores = storesOf(world);
    inBlocks(0, world.table(Battery).count, (from, to) => drainRows(world, stores, from, to));
  },
};

function drainRows(world: World, { battery, branch, dt }: Stores, from: number, to: number): void {
  for (let row = from; row < to; row++) {
    const current = branch.current[battery.branch[row]];
    const rated = battery.ratedCurrent[row];
    const cost = current > rated ? pow(current / rated, battery.rateExponent[row]) : 1;
    const soc = battery.soc[row] - (cost * current * dt) / battery.capacity[row];
    battery.soc[row] = soc < 0 ? 0 : Math.min(soc, 1);
    if (soc <= WARNING_SOC && !battery.hasWarned[row]) warnOfEmpty(world, row);
  }
}

function warnOfEmpty(world: World, row: number): void {
  const { columns: battery, entity } = world.table(Battery);
  battery.hasWarned[row] = 1;
  raise(world, battery.assembly[row], entity[row], 'battery-empty', (id) => {
    return `${id} is down to 5% of its charge: give it a larger capacity, or draw less from it`;
  });
}
