import { getAllEntities } from 'bitecs';
import { expect, test } from 'vitest';
import { createSimulation, loadScene } from 'voltarena';

const drive = (robot) => {
  robot.motor('left').drive(robot.params.duty);
  robot.motor('right').drive(robot.params.duty);
};
const lanes = ['a', 'b', 'c'].map((id, y) => ({
  id,
  y,
  design: 'l298n-car',
  controller: drive,
  params: { duty: 1 - y / 4 },
}));
const swarm = await loadScene('scenes/swarm.json', {
  set: [
    ['robots.0.count', 30],
    ['arena.density', 0.2],
  ],
});

test('removing a robot changes nothing for those that never met it', () => {
  const [whole, thinned] = [createSimulation({ robots: lanes }), createSimulation({ robots: lanes })];
  for (const sim of [whole, thinned]) sim.step(50);
  thinned.removeRobots(['a']);
  for (const sim of [whole, thinned]) sim.step(50);
  const { a: _, ...others } = whole.result().robots;
  expect(thinned.result().robots).toEqual(others);
  expect(() => thinned.robot('a')).toThrow(/no robot "a"/);
});

test('an added robot drives as one that was there from the start', () => {
  const sim = createSimulation({ robots: lanes });
  sim.step(60);
  const { x } = sim.robot('c');
  expect(sim.addRobots({ like: 'a', id: 'late', y: 5, params: { duty: 0.5 } })).toEqual(['late']);
  sim.step(60);
  expect(sim.robot('late').x).toBeCloseTo(x, 6);
  expect(sim.scenery().bodies.map(({ id }) => id)).toEqual(['a', 'b', 'c', 'late']);
  sim.reset();
  expect(sim.robotIds).toEqual(['a', 'b', 'c']);
});

test('a swarm can be turned over while it runs: it repeats, leaks no entities and keeps its ledgers', () => {
  const turnOver = () => {
    const sim = createSimulation(swarm);
    const entities = getAllEntities(sim.world.ecs).length;
    for (let round = 0; round < 10; round++) {
      sim.step(37);
      sim.removeRobots(sim.robotIds.filter((_, index) => index % 6 === round % 6));
      expect(sim.addRobots({ count: 5 })).toEqual([0, 1, 2, 3, 4].map((index) => `car-${30 + 5 * round + index}`));
    }
    sim.step(120);
    expect(getAllEntities(sim.world.ecs)).toHaveLength(entities);
    return sim.result();
  };
  const { hash, robots, arena } = turnOver();
  expect(turnOver().hash).toBe(hash);
  for (const { x, y, energy } of Object.values(robots)) {
    expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThan(arena.width / 2);
    expect(Math.abs(energy.residual)).toBeLessThan(1e-6 * energy.supplied);
  }
});

test.each([
  [{ like: 'd' }, /like: must name an entry/],
  [{ like: 'a', id: 'b' }, /"b" is taken/],
  [{ like: 'a', count: 2, x: 1 }, /cannot share a place/],
  [{ like: 'a', cuont: 2 }, /did you mean "count"/],
])('%j is refused, and changes nothing', (input, message) => {
  const sim = createSimulation({ robots: lanes });
  const hash = sim.hash();
  expect(() => sim.addRobots(input)).toThrow(message);
  expect(sim.hash()).toBe(hash);
});

test('an id that is not in a list is refused, with the cure', () => {
  const sim = createSimulation({ robots: lanes });
  expect(() => sim.removeRobots('a')).toThrow(/ids: must be a list.*removeRobots\(\[/);
  expect(sim.robotIds).toContain('a');
});

test('more than would fit in memory are refused at once', () => {
  const sim = createSimulation({ robots: [{ design: 'racer' }] });
  expect(() => sim.addRobots({ count: 900_000 })).toThrow(/count: would make too many robots: there is room for/);
});
