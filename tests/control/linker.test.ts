import { expect, test } from 'vitest';
import { createSimulation } from 'voltarena';
import { pow, sin } from '../../systems/math/index.ts';
import { diagnosticsOf, fieldsOf, load, resolve } from '../scene/support.ts';

const sceneWith = (controller) => ({ robots: [{ id: 'a', design: {}, controller }] });
const link = async (files) =>
  resolve(await load({ 's.json': sceneWith(Object.keys(files)[0]), ...files })).robots[0].controller;
const start = (program) => program.instantiate(() => {}, Math.random);
const evaluate = async (body) => start(await link({ 'c.ts': `export function loop() {\n${body}\n}` })).loop();

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
}

test('each robot has its own variables, in every file', async () => {
  const program = await link({
    'c.ts': "import { next } from './count.js';\nlet own: number = 0;\nexport const loop = () => [++own, next()];",
    'count.ts': 'let count = 10;\nexport const next = () => ++count;',
  });
  const [first, second] = [start(program), start(program)];
  first.loop();
  expect([first.loop(), second.loop()]).toEqual([
    [2, 12],
    [1, 11],
  ]);
});

test('one statement may export several variables', async () => {
  const program = await link({
    'c.ts': "import { p, i, d, raise } from './gains';\nexport const loop = () => [p, i, raise(), d], unused = 0;",
    'gains.ts': 'export let p: number = (1), // tuned\n  i = p + 1,\n  d: number;\nexport const raise = () => (d = 3);',
  });
  expect(start(program).loop()).toEqual([1, 2, 3, 3]);
});

test('imports find index files and JSON, and may go in a circle', async () => {
  const program = await link({
    'a/c.ts': `import type { Robot } from 'voltarena'; import { twice } from '../lib'; import gains from './gains.json';
      export const base = 3; export const loop = (_: Robot) => twice() * gains.p;`,
    'lib/index.js': "import { base } from '../a/c'; export const twice = () => 2 * base;",
    'a/gains.json': '{ "p": 7 } // tuned',
  });
  expect(start(program).loop()).toBe(42);
});

test.each([
  'exports.loop = () => 1;',
  'module.exports = { loop() { return 1; } };',
  'module.exports = () => 1;',
  'export default function () { return 1; }',
  'export default { one: 1, loop() { return this.one; } };',
  'export default class { #one = 1; loop() { return this.#one; } }',
  '#!/usr/bin/env node\nconst module = 1, console = 0; export const loop = () => module + console; // end',
])('a controller may be written as %s', async (source) => {
  expect(start(await link({ 'c.js': source })).loop()).toBe(1);
});

test('code may pass a controller, a loop or a factory', () => {
  const programOf = (controller) => resolve(sceneWith(controller)).robots[0].controller;
  const shared = { loop: () => 1 };
  expect(start(programOf(shared))).toBe(shared);
  expect(start(programOf(() => 2)).loop()).toBe(2);
  const factory = programOf({ create: () => ({ loop: () => 3 }) });
  expect(start(factory)).not.toBe(start(factory));
});

test("Math is portable, and its random and the console are the robot's own", async () => {
  const program = await link({ 'c.ts': "export const loop = () => console.warn('x', Math.random(), Math.sin(1e22));" });
  const lines = [];
  program
    .instantiate(
      (...values) => lines.push(values),
      () => 0.25,
    )
    .loop();
  expect(lines).toEqual([['x', 0.25, sin(1e22)]]);
});

test.each([
  ['return(1.1)**/* ** */2.3', pow(1.1, 2.3)],
  ['return 2 ** 3 ** 2 + (2 ** 3) ** 2', 512 + 64],
  ["return 2 ** -1 + ' **' + 2n ** 70n", '0.5 **1180591620717411303424'],
  ['let x = 3; (x) **= 2 ** 1; return x', 9],
  ['const a = [2, 3]; let i = 0; a[i++] **= 3; return [...a, i]', [8, 3, 1]],
  ['const o = { p: { q: 2 } }; return [o.p\n.q **=\no.p.q **= 2, o.p.q]', [16, 16]],
  ['return new (class { #v = 5; get() { return (this.#v **= 2); } })().get()', 25],
])('powers keep their meaning: %s', async (body, expected) => {
  expect(await evaluate(body)).toEqual(expected);
});

test("no power is left to the host's operator", async () => {
  expect(await evaluate('return String(() => { a ** b; a **= b; a.b **= c; f()[k] **= c; })')).not.toContain('**');
});

test.each([
  ['Date.now()', 'robot.time'],
  ['new Date()', 'robot.time'],
  ['performance.now()', 'robot.time'],
  ['setTimeout(() => {}, 1)', 'robot.wait'],
])('%s is refused with its cure', async (body, cure) => {
  await expect(evaluate(body)).rejects.toThrow(cure);
});

test("an error is traced to the user's own line, from V8's stack or Firefox's", async () => {
  const program = await link({
    'c.ts': "import { fail } from './my (old) lib';\nexport function loop() {\n  fail();\n}",
    'my (old) lib.ts': 'interface A {\n  a: 1;\n}\nexport function fail() {\n  2 **\n  3;\n  [].reduce(Math.max);\n}',
  });
  expect(program.locate(thrownBy(start(program).loop))).toEqual({ file: 'my (old) lib.ts', line: 7 });
  const stack = 'drive@https://example.org/worker.js:9:1\nloop@voltarena-module:c.ts:5:3\n';
  expect(program.locate({ stack })).toEqual({ file: 'c.ts', line: 3 });
  expect(program.locate('text')).toEqual({ file: 'c.ts' });
});

test.each([
  ['\nconst x = ;', { line: 2, column: 11 }, 'does not compile: Unexpected token'],
  ['let a;\n\nlet a;', { line: 3 }, "'a' has already been declared"],
  ['\nawait 1;', { line: 2 }, 'robot.wait'],
  ['\nfunction loop() {}', { line: 2 }, 'exports no loop function'],
  ['export function Loop() {}', { line: 1 }, 'rename "Loop" to "loop"'],
  ['\n\nexport async function loop() {}', { line: 3 }, 'loop is async'],
  ['\nconst turn = async () => {};\nexport function loop() { turn(); }', { line: 2 }, 'call it with yield*'],
  ["\nimport fs from 'node:fs';\nfs;", { line: 2 }, 'cannot import "node:fs"'],
  ["\nimport './gone';", { line: 2 }, 'cannot find "./gone"'],
  ["import { nothing } from 'voltarena';\nexport const loop = () => nothing();", { line: 2 }, 'has no "nothing"'],
  ["\nthrow new Error('early');", { line: 2 }, 'early'],
])('a controller that cannot run is located: %j', async (source, place, message) => {
  expect(await diagnosticsOf(() => link({ 'c.ts': source }))).toEqual([
    { severity: 'error', code: 'controller-failed', file: 'c.ts', ...place, message: expect.stringContaining(message) },
  ]);
});

test.each([
  ['at its top level', 'throw new Error("x".repeat(1e6));'],
  ['an error', 'export function loop() { throw new Error("x".repeat(1e6)); }'],
  ['a list', 'export function loop() { throw Array(1e5).fill("x"); }'],
])('a huge message is cut short, when a controller throws %s', async (_, source) => {
  const scene = await load({ 's.json': sceneWith('c.ts'), 'c.ts': source });
  const error = thrownBy(() => createSimulation(scene).step());
  const { message } = error.diagnostic ?? error.diagnostics[0];
  expect(message.length).toBeLessThan(2100);
  expect(message).toMatch(/x.*…$/);
});

test("a missing controller is the scene's fault", async () => {
  const problems = await diagnosticsOf(async () => resolve(await load({ 's.json': sceneWith('gone.ts') })));
  expect(problems).toMatchObject([{ code: 'unreadable-file', file: 's.json', key: 'robots.0.controller' }]);
});

test('a plugin adds a kind of part, and one that fails is the only fault reported', async () => {
  const scene = { plugins: ['fan.ts'], designs: { d: { parts: { f: { type: 'fan', span: '40 mm' } } } } };
  const source = `import { definePart, field } from 'voltarena';
    const fields = field.object({ span: field.quantity('length') });
    export default { parts: [definePart({ type: 'fan', description: '', fields, build() {} })] };`;
  const resolveWith = async (text) => resolve(await load({ 's.json': scene, 'fan.ts': text }));
  expect(fieldsOf((await resolveWith(source)).designs[0], 'f')).toEqual({ span: 0.04 });
  expect(await diagnosticsOf(() => resolveWith(source.replace('.object', '.objet')))).toMatchObject([
    { code: 'plugin-failed', file: 'fan.ts', line: 2 },
  ]);
});
