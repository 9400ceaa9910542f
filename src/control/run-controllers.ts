import { defineComponent } from '../../components/component.ts';
import { Reading, Sensor } from '../../components/sensor.ts';
import { Signal } from '../../components/signal.ts';
import { defineResource, type World } from '../../components/world.ts';
import { inBlocks } from '../../systems/blocks.ts';
import { prefetchRobots, reads } from '../../systems/footprint.ts';
import type { Member } from '../../systems/plan/roster.ts';
import { nextTick } from '../../systems/sensors/sampling.ts';
import { storesOf } from '../../systems/stores.ts';
import type { System } from '../../systems/system.ts';
import type { Pilot } from './pilot.ts';
import type { ControllerProgram, FirmwareProgram } from './program.ts';
import { ScriptPilot } from './script-pilot.ts';

/** When a robot's controller runs. Its rows are in the same order as `Pilots.list`. */
const Control = defineComponent('control', (column) => ({
  /** Steps from one run to the next, not always a whole number. */
  period: column.f64(),
  /** Written by runControllers. */
  nextStep: column.f64(),
}));

export const Pilots = defineResource('pilots', () => ({ list: [] as Pilot[], of: new Map<Member, Pilot>() }), {
  hash({ list }, hasher) {
    for (const pilot of list) pilot.hash(hasher);
  },
  save({ list }) {
    const saved = list.flatMap((pilot) => (pilot instanceof ScriptPilot && pilot.save()) || []);
    return saved.length === list.length ? saved : undefined;
  },
  restore({ list }, saved) {
    for (const [index, pilot] of list.entries()) if (pilot instanceof ScriptPilot) pilot.restore(saved[index]);
  },
});

/** Puts a controller on a robot. `controlRate` is in Hz, and cannot exceed the world's. Firmware never pauses. */
export function addPilot(
  world: World,
  member: Member,
  program: ControllerProgram | FirmwareProgram,
  params: Pilot['params'],
  controlRate = world.rate,
) {
  const isFirmware = 'board' in program;
  const period = isFirmware ? 1 : Math.max(1, world.rate / controlRate);
  const pilot = isFirmware ? program.board(world, member) : new ScriptPilot(world, member, program, params, period);
  const pilots = world.get(Pilots);
  world.add(member.entity, Control, { period });
  pilots.list.push(pilot);
  pilots.of.set(member, pilot);
}

export const runControllers: System = {
  name: 'runControllers',
  phase: 'control',
  run(world) {
    inBlocks(0, world.table(Control).count, (from, to) => runDue(world, from, to));
  },
};

const FOOTPRINT = [
  reads(Signal, 'assembly', 'duty', 'pulse', 'volts', 'isDriven', 'feedsDriver', 'stage'),
  reads(Sensor, 'latency', 'firstReading', 'width', 'depth'),
  reads(Reading, 'value'),
];

/** Keeps the compiler from dropping the reads. */
const sink = new Int32Array(1);

function runDue(world: World, from: number, to: number): void {
  const { period, nextStep } = world.table(Control).columns;
  const { step } = world;
  let first = from;
  while (first < to && nextStep[first] > step) first++;
  if (first === to) return;
  const { list } = world.get(Pilots);
  const stores = storesOf(world);
  prefetchRobots(world, FOOTPRINT, list[first].pins.member.row, list[to - 1].pins.member.row);
  for (let row = first; row < to; row++) sink[0] += list[row].prefetch();
  for (let row = first; row < to; row++) {
    if (nextStep[row] > step) continue;
    nextStep[row] = nextTick(step, period[row]);
    list[row].run(stores);
  }
}
