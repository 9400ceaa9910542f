import { expect, test } from 'vitest';
import { createSimulation, loadScene } from 'voltarena';
import { NearPairs } from '../../systems/collision/near-pairs.ts';
import { storesOf } from '../../systems/stores.ts';
import { dice } from './support.ts';

const WANDER = `export function loop(robot) {
  robot.motor('left').drive(0.9 - robot.sensor('front-left').read());
  robot.motor('right').drive(robot.random());
}`;

const swarmOf = (group, scene) =>
  loadScene(
    { robots: [{ id: 'car', design: 'swarm-car', controller: 'a.js', controlRate: 30, ...group }], ...scene },
    { read: async () => WANDER },
  );

function meddle(sim, roll, round) {
  const robot = roll.pick(sim.robotIds);
  const changes = [
    () => sim.command({ robot, lift: true }),
    () => sim.removeRobots([robot]),
    () => sim.addRobots({ x: roll.between(-0.5, 0.5), y: roll.between(-0.5, 0.5) }),
    () => sim.command({ robot, set: { 'left.gearRatio': roll.between(1, 2) } }),
    () => sim.robotIds.map((id) => sim.command({ robot: id, lift: false })),
  ];
  changes[round % changes.length]();
}

// From 256 robots on, their stale flags are read four at a time.
test.each([
  [30, 20],
  [259, 5],
])('%i robots that come, go and change do not depend on when their pairs were listed', async (count, rounds) => {
  const scene = await swarmOf({ count }, { arena: { density: 0.35 } });
  const [kept, relisted] = [createSimulation(scene), createSimulation(scene)];
  const rolls = [dice(count), dice(count)];
  for (let round = 0; round < rounds; round++) {
    meddle(kept, rolls[0], round);
    meddle(relisted, rolls[1], round);
    kept.step(9);
    for (let step = 0; step < 9; step++) {
      relisted.world.layoutVersion++;
      relisted.step();
    }
  }
  expect(relisted.hash()).toBe(kept.hash());

  const snapshot = kept.snapshot();
  expect(snapshot.restoresBy).toBe('copy');
  relisted.restore(snapshot);
  for (const sim of [kept, relisted]) sim.step(20);
  expect(relisted.hash()).toBe(kept.hash());
  const robots = Object.values(kept.result().robots);
  expect(robots.some(({ collisions }) => collisions > 0)).toBe(true);
  for (const { energy } of robots) expect(Math.abs(energy.residual)).toBeLessThan(1e-6 * energy.supplied);
});

// At 1,000 km, single precision rounds a coordinate to 6 cm, which is about a car's radius.
test.each([0, 1e3, 999_990])('the grid finds what trying every pair finds, %d m from the origin', async (far) => {
  const count = 40;
  const sim = createSimulation(await swarmOf({ count, region: { x: -far, y: far, width: 1.3, height: 1.3 } }));
  let found = 0;
  for (let step = 0; step < 60; step++) {
    const pairs = sim.world.get(NearPairs);
    pairs.update(sim.world);
    const { x, y } = storesOf(sim.world).body;
    const wanted = [];
    for (let a = 0; a < count; a++) {
      for (let b = 0; b < a; b++) {
        if (Math.hypot(x[a] - x[b], y[a] - y[b]) < pairs.reach[a] + pairs.reach[b]) wanted.push(a, b);
      }
    }
    found += wanted.length / 2;
    expect([...pairs.close.subarray(0, 2 * pairs.closeCount)]).toEqual(wanted);
    sim.step();
  }
  expect(found).toBeGreaterThan(100);
});

test('a world goes on with every robot lifted, with none, and then with more than it had', async () => {
  const sim = createSimulation(await swarmOf({ count: 12 }, { arena: { width: 2, height: 2 } }));
  sim.step(20);
  for (const robot of sim.robotIds) sim.command({ robot, lift: true });
  sim.step(3);
  sim.removeRobots(sim.robotIds);
  sim.step(3);
  sim.restore(sim.snapshot());
  sim.addRobots({ count: 40 });
  sim.step(40);
  const robots = Object.values(sim.result().robots);
  expect(robots).toHaveLength(40);
  for (const { energy } of robots) expect(Math.abs(energy.residual)).toBeLessThan(1e-6 * energy.supplied);
});
