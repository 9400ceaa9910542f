import { expect, test } from 'vitest';
import { createEnvironment, createSimulation, loadScene } from 'voltarena';
import { car, outcome } from './support.ts';

const HOST = ['process', 'require', 'fetch', 'XMLHttpRequest', 'WebSocket', 'indexedDB', 'WebAssembly', 'postMessage'];
const CLOCKS = ['Date', 'performance', 'setTimeout'];

test("nothing that the code is given leads to the host's globals or a clock", async () => {
  const code = `export function loop(robot) {
    let refusal;
    try { robot.pwm('D99', 1); } catch (error) { refusal = error; }
    for (const given of [robot, robot.log, robot.params, robot.motor('left'), robot.gamepad, refusal, Math.sin, console]) {
      const global = given.constructor.constructor('return globalThis')();
      robot.log(${JSON.stringify([...HOST, ...CLOCKS])}.filter((name) => name in global));
    }
  }`;
  expect((await outcome(code, { steps: 1 })).robots.a.log).toBe('[]\n'.repeat(8));
  expect((await outcome(code, { steps: 1, sandbox: false })).robots.a.log).toContain('process');
});

test("one robot's code cannot change what another's sees, nor the host's", async () => {
  const code = `import * as voltarena from 'voltarena';
    export function loop(robot) {
      const places = [globalThis, Object.prototype, Array.prototype, voltarena.Pid.prototype, Math.sin, robot.log];
      robot.log(places.filter((place) => place.mark).length);
      if (robot.id === 'a') for (const place of places) Object.defineProperty(place, 'mark', { value: 1 });
    }`;
  const { robots } = await outcome(code, { scene: { robots: [car('a'), car('b', 'code.ts', { x: 1 })] }, steps: 2 });
  expect([robots.a.log, robots.b.log, {}.mark]).toEqual(['0\n6\n', '0\n0\n', undefined]);
});

test("a hoard of one file's does not count against another's", async () => {
  const hoard = 'const kept = new Uint8Array(5e7);\nexport const loop = () => kept.length;';
  const scene = { robots: [car('a', 'a.ts'), car('b', 'b.ts', { x: 1 })] };
  expect((await outcome({ 'a.ts': hoard, 'b.ts': hoard }, { scene })).diagnostics).toEqual([]);
});

test.each([
  'Object.prototype.toJSON = () => 1',
  'Array.prototype.toJSON = () => ["view", "constructor"]',
  'Array.prototype[Symbol.iterator] = null',
])('code that spoils the built-ins only fails itself: %s', async (line) => {
  const { diagnostics } = await outcome(`export function loop(robot) { ${line}; robot.pwm('D5', 1); throw [1]; }`);
  expect(diagnostics).toMatchObject([{ code: 'controller-failed', file: 'code.ts' }]);
});

test('a plugin is refused, and none of it runs', async () => {
  const plugin = 'globalThis.pluginRan = true; export default { systems: [] };';
  const { diagnostics } = await outcome({ 'plugin.ts': plugin }, { scene: { plugins: ['plugin.ts'] } });
  expect(diagnostics).toMatchObject([{ code: 'sandbox', key: 'plugins.0' }]);
  expect(globalThis.pluginRan).toBeUndefined();
});

test('a function in the scene is refused, since it would run outside', async () => {
  const scene = { robots: [car('a', () => {})], measures: { m: { module: () => 1 } } };
  const bundle = await loadScene(scene, { sandbox: true });
  expect(() => createSimulation(bundle)).toThrow(/robots\.0\.controller.*as code.*\n.*measures\.m\.module.*as code/);
});

test("a reward's module runs inside", async () => {
  const learning = { privileged: [{ signal: 'x' }], actions: [{ motor: 'left' }], reward: [{ module: 'reward.ts' }] };
  const read = async () => 'export const measure = () => (typeof process === "undefined" ? 7 : -1);';
  const scene = { robots: [{ id: 'a', design: 'l298n-car' }], learning };
  const environment = createEnvironment(await loadScene(scene, { sandbox: true, read }));
  environment.reset();
  expect([...environment.step([0]).rewards]).toEqual([7]);
});

test("imports stay in the scene's folder, or in the controller's own if a flag names it", async () => {
  const files = {
    'team-1/code.ts': 'import { gain } from "../team-2/code.ts";\nexport const loop = () => gain;',
    'team-2/code.ts': 'export const gain = 1;',
    'code.ts': '\nimport keys from "../keys.json";\nexport const loop = (robot) => robot.log(keys);',
    '../keys.json': '{ "key": "sesame" }',
  };
  const stray = (file, line) => [{ file, line, message: expect.stringContaining('outside') }];
  expect((await outcome(files)).diagnostics).toMatchObject(stray('code.ts', 2));
  expect((await outcome(files, { controller: 'team-1/code.ts' })).diagnostics).toMatchObject(
    stray('team-1/code.ts', 1),
  );
  expect((await outcome(files, { scene: { robots: [car('a', 'team-1/code.ts')] } })).diagnostics).toEqual([]);
});

test('loading a bundle again can add the sandbox, and never takes it away', async () => {
  const bundle = await loadScene(await loadScene({}), { sandbox: true });
  expect((await loadScene(structuredClone(bundle), { sandbox: false })).sandbox).toBe(true);
  await expect(loadScene(bundle, { seed: 2 })).rejects.toThrow('loaded already');
});
