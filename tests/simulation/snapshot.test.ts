import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { createSimulation, defineComponent, defineResource, loadScene } from 'voltarena';
import { compileModule } from '../../src/control/linker-compile.ts';
import { Pilots } from '../../src/control/run-controllers.ts';
import { Run } from '../../src/simulation/run.ts';

const stored = (snapshot) => JSON.parse(JSON.stringify(snapshot));
const load = (scene, files) => loadScene(scene, { read: async (path) => files[path] });

/** All that it remembers is in `robot.memory`. */
const CHATTER = `
const CRUISE = 0.9;
export function setup(robot) { robot.memory.heard = 0; robot.log('ready'); robot.digitalWrite('D13', true); }
export function loop(robot) {
  robot.memory.heard += robot.radio('radio').receive().length;
  if (robot.random() < 0.5) robot.radio('radio').send([1, 2, 3]);
  robot.motor('left').drive(CRUISE - robot.sensor('front-left').read());
  robot.motor('right').drive(CRUISE - 0.01 * (robot.memory.heard % 20));
}`;
const AHEAD = `export function loop(robot) { robot.motor('left').drive(1); robot.motor('right').drive(0.9); }`;

const crowd = await load(
  {
    arena: { density: 0.4, objects: [{ id: 'box', x: 0, y: 0, mass: 0.1, length: 0.1, width: 0.1 }] },
    designs: { car: { extends: 'swarm-car', parts: { radio: { delay: '0.1 s' } } } },
    robots: [{ id: 'car', design: 'car', count: 20, controller: 'chatter.js', controlRate: 30 }],
    events: [
      { time: 0.5, robot: 'car-1', set: { 'left.gearRatio': 2 } },
      { time: 1.5, robot: 'car-2', lift: true },
      { time: 2, robot: 'car-2', lift: false },
    ],
    measures: { top: { max: 'car-0.speed' }, usual: { mean: 'car-3.speed' } },
  },
  { 'chatter.js': CHATTER },
);

/** Snapshots `sim` now, runs on, and expects the same from a restore: into itself, and through JSON into another. */
function expectToResume(sim, makeOther, restoresBy, steps = 90) {
  // Looking at a world may make resources in it, which a fresh one must have too.
  sim.frame();
  const before = sim.result();
  const snapshot = sim.snapshot();
  expect(snapshot).toMatchObject({ restoresBy, steps: sim.steps, hash: sim.hash() });
  sim.step(steps);
  const after = sim.result();
  expect(after.hash).not.toBe(before.hash);
  for (const [target, source] of [
    [sim, snapshot],
    [makeOther(), stored(snapshot)],
  ]) {
    const step = vi.spyOn(Run.prototype, 'step');
    target.restore(source);
    expect(step).toHaveBeenCalledTimes(restoresBy === 'copy' ? 0 : snapshot.steps);
    step.mockRestore();
    expect(target.result()).toEqual(before);
    target.step(steps);
    expect(target.result()).toEqual(after);
  }
}

describe('a restored run goes on as the unbroken one', () => {
  test('in a crowd with contacts, messages in flight, measures and events', () => {
    const make = () => createSimulation(crowd);
    const sim = make();
    sim.step(180);
    expect(Object.values(sim.result().robots).some(({ collisions }) => collisions > 0)).toBe(true);
    expectToResume(sim, make, 'copy');
  });

  test('after live inputs of every kind', () => {
    const make = () => createSimulation(crowd);
    const sim = make();
    sim.step(20);
    sim.set('designs.car.parts.right.gearRatio', 1.5);
    sim.step(20);
    sim.removeRobots(['car-4']);
    sim.addRobots({ x: 0.2, y: 0.2 });
    sim.step(30);
    sim.command({ robot: 'car-5', remove: 'radio' });
    sim.command({ robot: 'car-5', add: { radio: { type: 'radio' } } });
    expectToResume(sim, make, 'copy');
    expect(sim.inputs.map(({ step }) => step)).toEqual([20, 40, 40, 70, 70]);
  });

  test('with a fault that has been reported, which is not reported twice', async () => {
    const scene = await load({ robots: [{ design: 'l298n-car', controller: 'a.js' }] }, { 'a.js': AHEAD });
    const sim = createSimulation(scene);
    sim.step(10);
    sim.command({ cut: ['mcu.D7', 'bridge.IN1'] });
    sim.step(10);
    sim.command({ cut: ['mcu.D9', 'bridge.IN3'] });
    expectToResume(sim, () => createSimulation(scene), 'copy');
    expect(sim.diagnostics.filter(({ code }) => code === 'pin-floating')).toHaveLength(2);
  });

  test('in a cloth that has been dragged and cut', async () => {
    const scene = await loadScene('scenes/curtain.json');
    const sim = createSimulation(scene);
    const cloth = sim.cloth(sim.scenery().cloths[0].id);
    cloth.drag(40, cloth.x[40] + 0.05, cloth.y[40]);
    sim.step(5);
    cloth.cut([cloth.x[0] - 1, cloth.y[100] - 0.001], [cloth.x[100], cloth.y[100] - 0.001]);
    sim.step(5);
    expect(cloth.torn).toBeGreaterThan(0);
    expectToResume(sim, () => createSimulation(scene), 'copy', 10);
  });

  test.each(['maze', 'mechanisms'])(
    'by replay, in the %s scene, whose controller keeps its own state',
    async (name) => {
      const scene = await loadScene(`scenes/${name}.json`);
      const sim = createSimulation(scene);
      sim.step(60);
      expectToResume(sim, () => createSimulation(scene), 'replay', 30);
    },
  );

  // These have the other sensors, drivetrains and rules. Their controllers are stopped, with the pins as they left them.
  test.each(['maze-contest', 'race', 'line', 'swerve', 'mechanisms', 'towing', 'brownout'])(
    'by copy, in the %s scene',
    async (name) => {
      const scene = await loadScene(`scenes/${name}.json`);
      const sim = createSimulation(scene);
      sim.step(101);
      for (const pilot of sim.world.get(Pilots).list)
        Object.assign(pilot, { controller: undefined, memory: undefined, wakeStep: Infinity });
      expectToResume(sim, () => createSimulation(scene), 'copy', 40);
    },
  );

  test('with a component and a resource of the user’s, written from outside the step', () => {
    const Paint = defineComponent('paint', (column) => ({ litres: column.f64() }));
    const Notes = defineResource('notes', () => ({ last: 0 }), {
      hash: ({ last }, hasher) => hasher.number(last),
      save: ({ last }) => last,
      restore: (notes, last) => Object.assign(notes, { last }),
    });
    const plugins = [{ setup: (world) => [world.table(Paint), world.get(Notes)] }];
    const make = () => createSimulation({ robots: [{ design: 'l298n-car', vx: 1 }] }, { plugins });
    const sim = make();
    sim.step(3);
    sim.world.add(sim.robot().entity, Paint, { litres: 2.5 });
    sim.world.get(Notes).last = 7;
    expectToResume(sim, make, 'copy');
    const paint = sim.world.table(Paint);
    expect([paint.columns.litres[paint.rowOf(sim.robot().entity)], sim.world.get(Notes).last]).toEqual([2.5, 7]);
  });

  test('by replay, with a resource of the user’s that cannot be saved', () => {
    const Count = defineResource('count', () => ({ steps: 0 }));
    const plugins = [{ systems: [{ name: 'count', phase: 'accounting', run: (world) => world.get(Count).steps++ }] }];
    const make = () => createSimulation({}, { plugins });
    const sim = make();
    sim.step(3);
    expectToResume(sim, make, 'replay', 4);
    expect(sim.world.get(Count).steps).toBe(7);
  });

  test('by replay, with a controller that keeps a variable on `robot`', async () => {
    const ramp = 'export function loop(r) { r.n = (r.n ?? 0) + 1; r.motor("left").drive(r.n / 200); }';
    const scene = await load({ robots: [{ design: 'l298n-car', controller: 'a.js' }] }, { 'a.js': ramp });
    const sim = createSimulation(scene);
    sim.step(30);
    expectToResume(sim, () => createSimulation(scene), 'replay');
  });

  test('by replay, with a controller that keeps a variable on its own function, through an alias', async () => {
    const ramp = 'export function loop(r) { const f = loop; f.n = (f.n ?? 0) + 1; r.motor("left").drive(f.n / 200); }';
    const scene = await load({ robots: [{ design: 'l298n-car', controller: 'a.js' }] }, { 'a.js': ramp });
    const sim = createSimulation(scene);
    sim.step(30);
    expectToResume(sim, () => createSimulation(scene), 'replay');
  });

  test('after a live setting of a part from a plugin’s file', async () => {
    const plugin = `
      import { defineComponent, definePart, field } from 'voltarena';
      const Heat = defineComponent('heat', (column) => ({ watts: column.f64(), joules: column.f64() }));
      function run(world) {
        const { watts, joules } = world.table(Heat).columns;
        joules[0] += watts[0] * world.dt;
      }
      export const parts = [definePart({
        type: 'heater', description: '', fields: field.object({ watts: field.number() }),
        systems: [{ name: 'warm', phase: 'accounting', run }],
        build: (part, fields) => part.add(Heat, fields),
        report: (world, rows) => ({ joules: world.table(Heat).columns.joules[rows.of(Heat)] }),
      })];`;
    const design = { parts: { coil: { type: 'heater', watts: 1 } } };
    const scene = await load({ plugins: ['p.js'], robots: [{ design }] }, { 'p.js': plugin });
    const sim = createSimulation(scene);
    sim.step(120);
    sim.set('robots.0.design.parts.coil.watts', 2);
    expectToResume(sim, () => createSimulation(scene), 'copy', 120);
    expect(sim.robot().parts.coil.joules).toBeCloseTo(1 * 1 + 2 * 1, 9);
  });

  test('part way through a replay, with an input due in that very step and another to come', () => {
    const sim = createSimulation(crowd);
    const inputs = [10, 20].map((step) => ({ step, command: { robot: `car-${step - 5}`, lift: true } }));
    const taken = [];
    sim.on('step', () => {
      if (sim.steps === 10) taken.push(sim.snapshot());
    });
    sim.replay(inputs);
    sim.step(30);
    const other = createSimulation(crowd);
    other.restore(stored(taken[0]));
    other.step(20);
    expect([other.hash(), other.inputs]).toEqual([sim.hash(), inputs]);
  });

  test('in a simulation that has from `set` what the other had from loading, and is given longer', async () => {
    const scene = { robots: [{ design: 'l298n-car', vx: 1 }] };
    const [short, long] = [
      createSimulation(await loadScene(scene, { seed: 3, seconds: 0.1 })),
      createSimulation(scene),
    ];
    short.run();
    long.set('seed', 3);
    long.step(20);
    const unbroken = long.hash();
    long.restore(short.snapshot());
    long.step(20 - 12);
    expect(long.hash()).toBe(unbroken);
  });
});

describe('a restore that cannot be made says why, and leaves the run as it was', () => {
  let calls = 0;
  const leaky = { robots: [{ design: 'l298n-car', controller: (robot) => robot.motor('left').drive(++calls / 100) }] };
  const sim = createSimulation(leaky);
  sim.step(20);
  const snapshot = sim.snapshot();
  const measures = { top: { max: '*.speed' } };
  const named = { robots: [{ ...leaky.robots[0], params: { name: 'Ada', kind: 1n } }] };
  test.each([
    ['a variable outlives the reset', snapshot, /restored by replay.*variables that outlive a reset/],
    ['it is of another scene', createSimulation(crowd).snapshot(), /of another scene/],
    ['it has other measures', createSimulation({ ...leaky, measures }).snapshot(), /of another scene/],
    ['it has other params', createSimulation(named).snapshot(), /of another scene/],
    ['it is newer', { ...snapshot, version: 2 }, /version 2.*update Voltarena/],
    ['it was cut short', { ...snapshot, data: snapshot.data.slice(0, 20) }, /damaged/],
    ['it is no snapshot', sim.result(), /not a snapshot/],
  ])('when %s', (_, given, message) => {
    expect(() => sim.restore(given)).toThrow(message);
    expect(sim.hash()).toBe(snapshot.hash);
  });
});

test('the stored sample of version 1 opens, by replay, whatever engine made it', () => {
  const { scene, snapshot } = JSON.parse(readFileSync('tests/formats/samples/snapshot-1.json', 'utf8'));
  const sim = createSimulation(scene);
  sim.restore(snapshot);
  // A puck that slides freely at 0.5 m/s for 1 s, and another that was added on the way.
  expect(sim.robot('puck').x).toBeCloseTo(0.5, 9);
  expect(sim.robotIds).toEqual(['puck', 'late']);
});

test('replay does the inputs again, and a new input drops those still to come', () => {
  const sim = createSimulation(crowd);
  sim.step(10);
  sim.set('designs.car.parts.right.gearRatio', 1.5);
  sim.step(10);
  sim.command({ robot: 'car-0', lift: true });
  sim.step(10);
  const { hash } = sim.result();
  sim.replay();
  expect([sim.steps, sim.inputs.length]).toEqual([0, 2]);
  sim.step(30);
  expect(sim.hash()).toBe(hash);
  sim.replay();
  sim.step(15);
  sim.command({ robot: 'car-1', lift: true });
  expect(sim.inputs.map(({ step }) => step)).toEqual([10, 15]);
});

test.each([
  [
    true,
    'import { clamp } from "voltarena"; const A = -2 * Math.PI; export const loop = (r) => { let x = A; x++; r.memory.x = clamp(x); };',
  ],
  [true, 'export default function loop(r) { for (const i of [1]) r.log(i); }'],
  [false, 'let n = 0; export function loop() { n++; }'],
  [false, 'var n = 0; export function loop() { n++; }'],
  [false, 'const seen = []; export function loop(r) { seen.push(r.time); }'],
  [false, 'export let n = 0; export function loop() { n++; }'],
  [false, 'export function loop() { loop.n = (loop.n ?? 0) + 1; }'],
  [false, 'export function loop() { this.n = 1; }'],
  [false, 'export function loop() { globalThis.n = 1; }'],
  [false, 'const luck = Math.random(); export function loop(r) { r.log(luck); }'],
  [false, 'export default class { loop() {} }'],
  [true, 'export const A = 2, B = A / Math.PI; export function loop(r) { r.log(A, B, Math.PI, Infinity, undefined); }'],
  [true, 'const twice = (x) => 2 * x; export function loop(r) { r.log([1].map(twice), [1].map(Math.abs)); }'],
  [true, 'export function loop(r) { const m = r.memory; [m.a, m.b] = [1, 2]; Object.assign(m, { c: new Map() }); }'],
  [false, 'export function loop() { const own = loop; own.n = 1; }'],
  [false, 'const own = Math; export function loop() { const m = own; m.n = 1; }'],
  [false, 'export function loop() { Object.assign(loop, { n: 1 }); }'],
  [false, 'export function loop() { Reflect.set(Math, "n", 1); }'],
  [false, 'export function loop() { [loop.n] = [1]; }'],
  [false, 'export function loop() { ({ n: loop.n } = { n: 1 }); }'],
  [false, 'export function loop() { for (loop.n of [1]); }'],
  [false, 'export function loop() { (loop).n = 1; }'],
  [false, 'export function loop() { delete loop.name; }'],
  [false, 'export function loop() { const { abs } = Math; abs.n = 1; }'],
  [false, 'export function loop() { const { own } = { own: loop }; own.n = 1; }'],
  [false, 'export function loop(r, own = loop) { own.n = 1; }'],
  [false, 'export const loop = function own() { own.n = 1; };'],
  [false, 'function count(f) { f.n = 1; } export function loop() { count(loop); }'],
  [false, 'const own = () => loop; export function loop() { own().n = 1; }'],
  [false, 'function f() {} export function loop() { f = () => 1; }'],
  [false, 'function F() {} export function loop() { new F().constructor.n = 1; }'],
  [false, 'import { f } from "./f"; export function loop() { const g = f; g.n = 1; }'],
  [false, 'export function loop() { require("./f").n = 1; }'],
  [false, 'export function loop() { { const JSON = 1; } JSON.n = 1; }'],
])('a module is captured: %s, for %s', (isStateless, source) => {
  expect(compileModule(source, 'a.js').isStateless).toBe(isStateless);
});
