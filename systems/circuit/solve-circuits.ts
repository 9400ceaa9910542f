import { Assembly, Stale } from '../../components/assembly.ts';
import { Branch } from '../../components/circuit.ts';
import { NONE } from '../../components/component.ts';
import { Channel, Driver } from '../../components/driver.ts';
import type { World } from '../../components/world.ts';
import { inBlocks } from '../blocks.ts';
import { prefetchRobots, reads } from '../footprint.ts';
import { senseTaps } from '../signals.ts';
import { staleAnywhere } from '../staleness.ts';
import { type Stores, storesOf } from '../stores.ts';
import type { System } from '../system.ts';
import { refreshBatteries } from './batteries.ts';
import { recordBranches } from './branch-record.ts';
import { decodeChannel } from './channels.ts';
import { inputVoltage } from './evaluate.ts';
import { predictModes, settleCircuit } from './modes.ts';

/** V. With every channel off, a rail above this has a source behind it. */
const LIVE_VOLTAGE = 0.1;

const FOOTPRINT = [
  reads(Branch, 'inputPlus', 'inputMinus', 'outputPlus', 'outputMinus', 'shaft', 'coupling', 'emf', 'drop'),
  reads(Branch, 'resistance', 'copperResistance', 'wireResistance', 'ratio', 'actingRatio', 'setpoint'),
  reads(Branch, 'currentLimit', 'supplyLimit', 'heldCurrent', 'current'),
];

/**
 * Hands on each robot's currents as a function of its shafts' speeds, and leaves its voltages at the step's starting
 * speeds. A robot in which nothing changed keeps the function that it has, which is still exact.
 */
export const solveCircuits: System = { name: 'solveCircuits', phase: 'electrical', start: solve, run: solve };

function solve(world: World): void {
  const stores = storesOf(world);
  const { count } = world.table(Assembly);
  refreshBatteries(world);
  const changes = staleAnywhere(world);
  if (changes & Stale.supply) probeSupplies(world, stores);
  if (changes & (Stale.supply | Stale.signals))
    inBlocks(0, world.table(Channel).count, (from, to) => decodeChanged(stores, from, to));
  inBlocks(0, count, (from, to) => {
    if (changes & Stale.signals && isBusy(stores, from, to)) prefetchRobots(world, FOOTPRINT, from, to - 1);
    solveChanged(stores, from, to);
  });
  senseTaps(world);
}

function decodeChanged(stores: Stores, from: number, to: number): void {
  const { assembly, channel, driver } = stores;
  for (let row = from; row < to; row++) {
    if (assembly.stale[driver.assembly[channel.driver[row]]] & (Stale.supply | Stale.signals))
      decodeChannel(stores, row);
  }
}

/** Whether so many of these robots have changed that most of their rows will be needed. */
function isBusy({ assembly }: Stores, from: number, to: number): boolean {
  let changed = 0;
  for (let robot = from; robot < to; robot++) changed += Number((assembly.stale[robot] & Stale.signals) !== 0);
  return 4 * changed > to - from;
}

function solveChanged(stores: Stores, from: number, to: number): void {
  const { stale } = stores.assembly;
  for (let robot = from; robot < to; robot++) {
    if (!(stale[robot] & (Stale.supply | Stale.signals | Stale.circuit))) continue;
    stale[robot] = (stale[robot] & Stale.wiring) | Stale.compliance | Stale.axle;
    predictModes(stores, robot);
    settleCircuit(stores, robot);
    recordBranches(stores, robot);
  }
}

/**
 * Finds which drivers have a supply, by solving with every channel off. Otherwise a spinning motor could hold up
 * its own driver's rail, and a robot with its battery cut would brake and not coast.
 */
function probeSupplies(world: World, stores: Stores): void {
  const { assembly, branch, channel, driver } = stores;
  const isProbed = (robot: number) => (assembly.stale[robot] & Stale.supply) !== 0;
  for (let row = 0, end = world.table(Channel).count; row < end; row++) {
    if (!isProbed(driver.assembly[channel.driver[row]])) continue;
    if (channel.branch[row] !== NONE) branch.isOff[channel.branch[row]] = 1;
    if (channel.secondBranch[row] !== NONE) branch.isOff[channel.secondBranch[row]] = 1;
  }
  for (let robot = 0, end = world.table(Assembly).count; robot < end; robot++) {
    if (!isProbed(robot)) continue;
    predictModes(stores, robot);
    settleCircuit(stores, robot);
  }
  const isLive = (rail: number) => rail === NONE || inputVoltage(stores, rail) > LIVE_VOLTAGE;
  for (let row = 0, end = world.table(Driver).count; row < end; row++) {
    if (!isProbed(driver.assembly[row])) continue;
    driver.isSupplied[row] = isLive(driver.rail[row]) && isLive(driver.logicRail[row]) ? 1 : 0;
  }
  // An input that is tied to a supply has its level from now on, and not a step late.
  senseTaps(world);
}
