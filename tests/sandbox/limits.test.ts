import { afterAll, beforeAll, expect, test } from 'vitest';
import { FUEL } from '../../src/control/sandbox/limits.ts';
import { car, open, outcome } from './support.ts';

// Each endless loop would take a second or two to spend the whole budget. commands.test.ts has one that does.
const { call } = FUEL;
beforeAll(() => void Object.assign(FUEL, { call: call / 10 }));
afterAll(() => void Object.assign(FUEL, { call }));

/** The line that goes wrong is the fourth, and it is reached in the third step. */
const third = (line) =>
  `const kept = [];\nexport function loop(robot) {\n  if (robot.time < 0.01) return;\n  ${line}\n}`;

test.each([
  ['an endless loop that catches everything', 'for (;;) try { while (true) {} } catch {}', /ran too long/],
  ['a catastrophic regular expression', '/(a+)+$/.test("a".repeat(60) + "b");', /ran too long/],
  ['an endless loop inside a built-in', '[].indexOf.call({ length: 2 ** 53 }, 1);', /ran too long/],
  ['endless filling', 'for (const bytes = new Uint8Array(3e7); ; ) bytes.fill(1);', /ran too long/],
  ['endless refused requests', 'for (;;) try { robot.pwm("D99", 1); } catch {}', /ran too long/],
  ['runaway recursion', '(function down() { down(); })();', /too deep/],
  ['runaway recursion in the parser', 'eval("(".repeat(1e5));', /too deep/],
  ['a huge allocation', 'try { new Uint8Array(1e9); } catch {}', /more memory/],
  ['endless allocation', 'for (;;) kept.push(new Uint8Array(1e5));', /more memory/],
  ['a text that doubles', 'for (let text = "x"; ; ) text += text;', /more memory/],
  ['a log flood', 'for (;;) try { console.log("again"); } catch {}', /logged more/],
  ['a huge argument', 'robot.retire("x".repeat(2e6));', /more than 1 MiB/],
  ['endless handles', 'for (let id = 0; ; id++) robot.motor(`m` + id);', /too many different devices/],
  ['handles with long ids', 'for (const id of "abc") robot.motor(id.repeat(5e5));', /too many different devices/],
])('%s ends the run at its step and line', async (_, line, reason) => {
  const { ended, diagnostics } = await outcome(third(line), { steps: 10 });
  expect(ended).toBe('error');
  const message = expect.stringMatching(reason);
  expect(diagnostics).toMatchObject([{ code: 'controller-failed', file: 'code.ts', line: 4, time: 2 / 120, message }]);
});

test('the top level has a budget too, in a controller and in a measure', async () => {
  const code = 'export const loop = () => {}, measure = loop;\n\nwhile (true) {}';
  const scene = { robots: [car('a')], measures: { m: { module: 'measure.ts' } } };
  const stopped = { line: 3, message: expect.stringContaining('ran too long') };
  expect((await outcome({ 'code.ts': code, 'measure.ts': code }, { scene })).diagnostics).toMatchObject([
    { code: 'controller-failed', file: 'code.ts', ...stopped },
    { code: 'measure-failed', file: 'measure.ts', ...stopped },
  ]);
});

test('a leak ends the run at the same step after a reset, and in another simulation', async () => {
  const code = third('kept.push(new Uint8Array(1e6));');
  const failingStep = (sim) => {
    expect(() => sim.step(1000)).toThrow('more memory');
    return sim.steps;
  };
  const sim = await open(code);
  const step = failingStep(sim);
  // 65 MiB, less 5 MiB of stack, is 62 of these.
  expect(step).toBeGreaterThan(55);
  expect(step).toBeLessThan(66);
  sim.reset();
  expect([failingStep(sim), failingStep(await open(code))]).toEqual([step, step]);
});

test('garbage in cycles is collected, though it comes to several times the limit', async () => {
  const code = third('const ring = { bytes: new Uint8Array(2e6) }; ring.self = ring;');
  expect((await outcome(code, { steps: 150 })).diagnostics).toEqual([]);
});

test('a thousand nested calls and steady logging are within the limits', async () => {
  const code = third('const sum = (n) => n && n + sum(n - 1); robot.log(sum(1000), "x".repeat(9000));');
  const { diagnostics, robots } = await outcome(code, { steps: 150 });
  expect([diagnostics, robots.a.log.includes('\n500500 x')]).toEqual([[], true]);
});

test('asking for one device again, with an argument to spare, uses nothing up', async () => {
  const code = 'export function loop(robot) { for (let at = 0; at < 3000; at++) robot.motor("left", 0); }';
  expect((await outcome(code, { steps: 1 })).diagnostics).toEqual([]);
});

test('being looked at lets a program log no more', async () => {
  const sim = await open('export const loop = (robot) => robot.log("x".repeat(209_000));');
  const watch = () => {
    for (;;) void [sim.step(), sim.robot().memory];
  };
  expect(watch).toThrow('logged more');
  // Five lines of 209,100 and a few are more than 1,000,000 and four times 10,000.
  expect(sim.steps).toBe(4);
});

test('robots that leave give their memory back', async () => {
  const sim = await open('const kept = new Uint8Array(2e7);\nexport const loop = () => kept.length;');
  for (let round = 0; round < 8; round++) {
    const ids = sim.addRobots({ x: 1 });
    sim.step();
    sim.removeRobots(ids);
  }
  expect(sim.diagnostics).toEqual([]);
});

test('a memory that never finishes being read does not hang whoever looks', async () => {
  const sim = await open('export function loop({ memory }) { memory.trap = { get value() { for (;;); } }; }');
  sim.step();
  expect(sim.robot().memory.unreadable).toContain('ran too long');
  expect(() => sim.step()).toThrow('ran too long');
});
