import { expect, test } from 'vitest';
import { RobotApi } from '../../src/control/robot-api.ts';
import { car, open, outcome } from './support.ts';

async function expectAlike(files, options = {}) {
  const [inside, outside] = [await outcome(files, options), await outcome(files, { ...options, sandbox: false })];
  expect(inside).toEqual(outside);
  return inside;
}

test('every member of the Robot API is there, and gives or refuses the same with no arguments', async () => {
  const members = Object.getOwnPropertyNames(RobotApi.prototype).filter((name) => name !== 'constructor');
  const { robots } = await expectAlike(`
    export function loop(robot) {
      for (const name of ${JSON.stringify(members)}) {
        try {
          robot.log(name, typeof robot[name] === 'function' ? robot[name]() : robot[name]);
        } catch (error) {
          robot.log(name, error);
        }
      }
    }`);
  for (const name of members) expect(robots.a.log).toMatch(new RegExp(`^${name} `, 'm'));
});

test('memory of any shape is hashed alike, and can be looked at', async () => {
  const code = `
    class Spot { x = 1; y = -0; get far() { return 2; } }
    export function loop({ memory, random }) {
      memory.count = (memory.count ?? 0) + 1;
      memory.odd = [NaN, -Infinity, 5e-324, 0.1 + 0.2, undefined, null, 10n ** 20n, '\\0\\ud800é', () => 1];
      memory.held = { spot: new Spot(), map: new Map([[[1], [2]]]), set: new Set('ab'), error: new Error('no') };
      memory.bytes = Float32Array.of(1, 2.5, 3).subarray(1);
      memory.named = JSON.parse('{ "__proto__": 1, "constructor": 2 }');
      memory.custom = { toJSON: () => ({ is: 'this' }) };
    }`;
  expect((await expectAlike(code)).diagnostics).toEqual([]);
  const sim = await open(code);
  sim.step(2);
  expect(sim.robot().memory).toMatchObject({ count: 2, bytes: Float32Array.of(2.5, 3), held: { spot: { y: -0 } } });
  sim.step();
  expect(sim.robot().memory.count).toBe(3);
  await expectAlike('export function loop({ memory }) { memory.self = [memory]; }');
});

test('cells that hold their neighbours, and a long linked list, are logged and hashed alike', async () => {
  const cells = `
    const cells = Array.from({ length: 256 }, (_, at) => ({ at }));
    for (const cell of cells) cell.next = [1, -1, 16, -16].flatMap((step) => cells[cell.at + step] ?? []);
    export function loop(robot) { robot.memory.cells = cells; robot.log(cells[0], loop); }`;
  const { robots } = await expectAlike(cells, { steps: 1 });
  expect(robots.a.log).toBe('[an object that holds itself] [a function]\n');
  const list = `export function loop({ memory }) {
    for (let at = 0; at < 600; at++) memory.path = { at, before: memory.path };
  }`;
  expect((await expectAlike(list, { steps: 1 })).diagnostics).toEqual([]);
});

test('radios, sightings, parameters and random numbers', async () => {
  const robots = [0, 0.3].map((x, at) => car(`r${at}`, 'code.ts', { design: 'swarm-car', x, params: { list: [at] } }));
  const result = await expectAlike(
    `export function* loop(robot) {
      robot.radio('radio').send(Float32Array.of(robot.random(), Math.random(), Math.sin(2) ** 0.3));
      robot.radio('radio').send([1, 255], 'r0');
      yield robot.wait(0.1);
      for (const { from, data } of robot.radio('radio').receive()) console.log(from, data, data.buffer.byteLength);
      robot.log(robot.sensor('neighbours').read(), robot.params, Object.isFrozen(robot.params.list));
      robot.log(robot.params === robot.params);
    }`,
    { scene: { robots }, steps: 30 },
  );
  expect(result.robots.r0.log).toContain('r1 [1,255] 2\n');
  expect(result.robots.r1.log).toContain('{"list":[1]} true\ntrue\n');
});

test('a change of params reaches a running controller', async () => {
  const scene = { robots: [car('a', 'code.ts', { params: { gain: 1 } })] };
  const sim = await open('export const loop = (robot) => robot.log(robot.params.gain);', { scene });
  sim.step();
  sim.set('robots.0.params.gain', 2);
  sim.step();
  expect(sim.result().robots.a.log).toBe('1\n2\n');
});

test.each([
  ['export function loop(robot) {\n  robot.motor("lft").drive(1);\n}', 2],
  ['export function loop(robot) {\n\n  robot.pwm("D5", "0.5");\n}', 3],
  ['class Stuck extends Error { name = "Stuck"; }\nexport function loop() {\n  throw new RangeError("far");\n}', 3],
  ['import { bad } from "./other.ts";\nexport function loop() { bad(); }', 2],
  ['export function loop() {\n  Date.now();\n}', 2],
  ['\nthrow new Error("at the top");', 2],
  ['\nexport async function loop() {}', 2],
  ['export function Loop() {}', 1],
  ['export const setup = 3;\nexport function loop() {}', 1],
  ['export function loop() { throw { code: 7 }; }', undefined],
  ['export function* loop() { yield 5; }', undefined],
  ['export function loop(robot) { robot.wait(1); }', undefined],
  ['export const loop = () => Promise.resolve();', undefined],
])('it fails alike: %s', async (code, line) => {
  const other = 'export function bad() {\n  throw new Error("inner");\n}';
  const { diagnostics } = await expectAlike({ 'code.ts': code, 'other.ts': other });
  expect(diagnostics.map((found) => [found.code, found.line])).toEqual([['controller-failed', line]]);
});

test('outside, a method that is taken off the robot says how to call it', async () => {
  const { diagnostics } = await outcome('export function loop({ log }) { log(1); }', { sandbox: false });
  expect(diagnostics).toMatchObject([{ line: 1, message: expect.stringContaining('write robot.log(…)') }]);
});

test('classes, labels and loops without braces mean the same', async () => {
  const { robots } = await expectAlike(`
    export default class {
      seen = [];
      setup() {
        a: for (let i = 0; i < 3; i++) for (let j = 0; ; j++) if (j > i) continue a; else this.seen.push(j)
        if (this.seen) do this.seen.push('do'); while (false); else while (true);while (this.seen.length < 8) this.seen.push(8)
      }
      loop(robot) { robot.retire(this.seen.join('')); robot.log(this.seen.join('')); }
    }`);
  expect(robots.a.log).toBe('001012do8\n');
});

test("a measure's module sees the same view", async () => {
  const scene = {
    robots: [0, 0.5, 3].map((x, at) => ({ id: `r${at}`, design: 'l298n-car', x, vx: 0.1 })),
    measures: { sum: { module: 'sum.ts', params: { near: 1 }, rate: 120 } },
  };
  const sum = `export function measure(world) {
    let pairs = 0;
    world.pairs(world.params.near, (a, b) => { pairs += 10 * b + a; });
    return 100 * pairs + world.ids.length + world.x[2] - world.values('*.x')[2] + world.value('r0.y');
  }`;
  expect((await expectAlike({ 'sum.ts': sum }, { scene })).measures.sum).toBeCloseTo(1003, 9);
});

test('a snapshot from outside restores inside', async () => {
  const code = 'export function loop({ memory }) { memory.count = (memory.count ?? 0) + 1; }';
  const [inside, outside] = [await open(code), await open(code, { sandbox: false })];
  outside.step(5);
  inside.restore(outside.snapshot());
  inside.step();
  expect(inside.robot().memory).toEqual({ count: 6 });
});
