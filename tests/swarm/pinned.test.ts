import { expect, test } from 'vitest';
import { Contact } from '../../components/contact.ts';
import { createSimulation } from '../../src/index.ts';
import { storesOf } from '../../systems/stores.ts';

const COUNT = 1000;
const ahead = { loop: (robot) => ['left', 'right'].forEach((id) => void robot.motor(id).drive(0.7)) };
const scene = {
  arena: { density: 0.6 },
  robots: [{ id: 'car', design: 'swarm-car', count: COUNT, controller: ahead }],
};
const isPinned = ({ world }) => !Object.hasOwn(storesOf(world), 'body');

test('a pinned world has the hash of a plain one, as it jams and as robots come and go', () => {
  const both = [createSimulation(scene), createSimulation(scene)];
  const stepBoth = (steps) => {
    for (const sim of both) sim.step(steps);
    expect(both[0].hash()).toBe(both[1].hash());
  };
  const room = both[0].world.table(Contact).columns.a.length;
  stepBoth(90);
  expect(both[0].world.table(Contact).count).toBeGreaterThan(room);
  expect(both.map(isPinned)).toEqual([true, false]);

  for (const sim of both) sim.removeRobots(sim.robotIds.slice(0, 1));
  stepBoth(12);
  expect(both.map(isPinned)).toEqual([true, false]);
  for (const sim of both) for (const x of [100, 101]) sim.addRobots({ like: 'car', id: `late${x}`, count: 1, x, y: 0 });
  stepBoth(12);
  expect(both.map(isPinned)).toEqual([false, false]);
});
