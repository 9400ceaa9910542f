import { expect, test } from 'vitest';
import { createSimulation } from 'voltarena';
import { car, puck, refusalOf } from './scenes.ts';

const full = {
  arena: { width: 4, height: 4, objects: [{ id: 'box', x: 1, y: 1, mass: 1, radius: 0.1 }] },
  robots: [car('a')],
  cloths: [{ id: 'c', x: -1, y: -1, rows: 2, cols: 2, spacing: 0.1, mass: 0.01, stiffness: 10, gravity: [0, -1] }],
  measures: { top: { max: 'speed' } },
};
const numbersOf = (value, path = []) => {
  if (typeof value === 'number' || typeof value === 'boolean') return [[path.join('.'), Number(value)]];
  return value && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, inner]) => numbersOf(inner, [...path, key]))
    : [];
};
const paths = (sim, pattern) => sim.signals(pattern).map(({ path }) => path);

test('every number of a result is a signal, and reading them leaves the hash alone', () => {
  const [watched, alone] = [createSimulation(full), createSimulation(full)];
  watched.on('step', () => watched.signals().map((signal) => signal.read()));
  watched.step(60);
  alone.step(60);
  expect(watched.hash()).toBe(alone.hash());
  const { diagnostics: _, ...result } = alone.result();
  const read = Object.fromEntries(watched.signals().map((signal) => [signal.path, signal.read()]));
  expect(read).toEqual({ ...Object.fromEntries(numbersOf(result)), 'robots.a.memory.calls': 60 });
});

test.each([
  ['speed', 'robots.a.speed', 'm/s'],
  ['a.yawRate', 'robots.a.yawRate', 'rad/s'],
  ['pack.voltage', 'robots.a.parts.pack.voltage', 'V'],
  ['a.pack.soc', 'robots.a.parts.pack.soc', ''],
  ['left.speed', 'robots.a.parts.left.speed', 'rad/s'],
  ['power.driver', 'robots.a.power.driver', 'W'],
  ['energy.losses.copper', 'robots.a.energy.losses.copper', 'J'],
  ['box.x', 'objects.box.x', 'm'],
  ['c.energy.total', 'cloths.c.energy.total', 'J'],
  ['measures.top', 'measures.top', 'm/s'],
  ['memory.later.on', 'robots.a.memory.later.on', undefined],
  ['time', 'time', 's'],
])('%s is %s', (short, path, unit) => {
  expect(createSimulation(full).signal(short)).toMatchObject({ path, unit });
});

test('wildcards match within a step, and a branch takes all under it', () => {
  const sim = createSimulation({ robots: [car('car', { count: 2 }), puck('p', { x: 9 })] });
  expect(paths(sim, '*.x')).toEqual(['robots.car-0.x', 'robots.car-1.x', 'robots.p.x']);
  expect(paths(sim, 'car-*.pack.soc')).toEqual(['robots.car-0.parts.pack.soc', 'robots.car-1.parts.pack.soc']);
  expect(paths(sim, 'car-1.*-wheel.slip')).toHaveLength(2);
  expect(paths(sim, '*.memory.calls')).toHaveLength(2);
  expect(paths(sim, 'car-0.pack').map((path) => path.split('.').at(-1))).toEqual(
    expect.arrayContaining(['voltage', 'soc']),
  );
  expect(() => sim.signal('*.x')).toThrow('is 3 signals');
  expect(() => sim.signal('pack.soc')).toThrow('say which robot, as in "car-0.pack.soc"');
});

test('unknown and ambiguous names are refused together, with the nearest', () => {
  const sim = createSimulation({ robots: [car('left')] });
  const wrong = ['pack.voltag', 'robots.left.sped', 'left.speed', 'result.time', 'x.y', 'constructor'];
  expect(refusalOf(() => sim.signals(wrong)).map(({ message }) => message)).toEqual([
    expect.stringContaining('did you mean "pack.voltage"?'),
    expect.stringContaining('did you mean "robots.left.speed"?'),
    expect.stringContaining('could mean robots.left.speed or robots.left.parts.left.speed'),
    expect.stringContaining('outside a maze or a race'),
    expect.stringContaining('"x" has no numbers under it'),
    expect.stringContaining('there is no signal "constructor"'),
  ]);
});

test('a signal outlives its part, and a reset', () => {
  const sim = createSimulation({ robots: [car('a')] });
  const [distance, soc] = [sim.signal('front.distance'), sim.signal('pack.soc')];
  sim.step(30);
  sim.command({ remove: 'front' });
  sim.step(30);
  expect(distance.read()).toBeNaN();
  expect(soc.read()).toBe(sim.result().robots.a.parts.pack.soc);
  sim.reset();
  expect([Number.isNaN(distance.read()), soc.read()]).toEqual([false, 1]);
});

test('memory that holds itself or a large array lists only its plain numbers', () => {
  const controller = ({ memory }) =>
    Object.assign(memory, { self: memory, map: new Uint8Array(256).fill(7), on: true, name: 'x' });
  const sim = createSimulation({ robots: [car('a', { controller })] });
  sim.step();
  expect(paths(sim, 'memory')).toEqual(['robots.a.memory.on']);
  expect(sim.signal('memory.map.200').read()).toBe(7);
});

test("a race's results have units", () => {
  const sim = createSimulation({ arena: { tape: [{ points: { length: 4 } }] }, robots: [car('a')] });
  const units = { total: 's', bestLap: 's', penalty: 's', progress: 'm', laps: '', wallContacts: '', excursions: '' };
  for (const [name, unit] of Object.entries(units)) expect(sim.signal(`result.${name}`).unit, name).toBe(unit);
});

test("neither a place in a race nor a wiper's position is a length", () => {
  const design = { ...puck, parts: { knob: { type: 'potentiometer' } } };
  const sim = createSimulation({ arena: { tape: [{ points: { length: 4 } }] }, robots: [{ design }] });
  expect(['result.position', 'knob.position'].map((path) => sim.signal(path).unit)).toEqual(['', '']);
});
