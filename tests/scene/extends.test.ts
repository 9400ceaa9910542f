import { expect, test, vi } from 'vitest';
import { parseSetting } from '../../src/scene/settings.ts';
import { car, fieldsOf, fileRefusals, load, oneCar, refusals, resolve, wiresOf } from './support.ts';

vi.mock('../../src/parts/kits/index.ts', () => ({
  KITS: {
    buggy: {
      get design() {
        return car();
      },
    },
    racer: { design: { extends: 'buggy', parts: { left: { gearRatio: 10 } } } },
  },
}));

const extending = (changes) => ({ designs: { mine: { extends: 'buggy', ...changes } } });
const derive = (changes, set) => resolve(extending(changes), set).designs[0];
const using = (design) => ({ robots: [{ id: 'a', design }] });
const CABLE = ['bridge.OUT1 left.M1', 'bridge.OUT2 left.M2'];

test('parts merge by id and then by field, and so does the chassis', () => {
  const design = derive({
    chassis: { radius: 0.3 },
    parts: { pack: { soc: '50%' }, key: { type: 'cell', voltage: 3 } },
    unwire: ['key.A'],
  });
  expect(fieldsOf(design, 'pack')).toEqual({ voltage: 6, capacity: 7200, soc: 0.5 });
  expect(fieldsOf(design, 'key')).toEqual({ voltage: 3, soc: 1 });
  expect(design.chassis).toMatchObject({ mass: 0.6, outline: { kind: 'disc', radius: 0.3 } });
  expect(fieldsOf(resolve(using('racer')).designs[0], 'left').gearRatio).toBe(10);
});

test('null removes a part with its wires', () => {
  expect(wiresOf(derive({ parts: { key: null, pack: null } }))).toEqual(CABLE);
});

test('unwire clears one core of a cable, and wires add', () => {
  const design = derive({ unwire: ['left.M1', 'pack.V_OUT', 'key.A'], wires: [['left.M1', 'bridge.3.3V']] });
  expect(wiresOf(design)).toEqual(['bridge.OUT2 left.M2', 'left.M1 bridge.3.3V']);
});

test('rewire replaces the wires of its pins, so that two can trade places', () => {
  const design = derive({ rewire: { 'left.M1': 'bridge.OUT2', 'left.M2': 'bridge.OUT1' } });
  expect(wiresOf(design).slice(2)).toEqual(['left.M1 bridge.OUT2', 'left.M2 bridge.OUT1']);
});

test('a pin that went with a replaced model can be cleared, and must be', async () => {
  const parts = { bridge: { model: 'new' } };
  expect(wiresOf(derive({ parts, unwire: ['bridge.ENA'] }))).toEqual(['pack.V_OUT bridge.VCC', ...CABLE]);
  expect(await refusals(extending({ parts }))).toEqual([expect.stringMatching(/no pin "ENA".*in the kit buggy/)]);
  expect(await refusals(extending({ unwire: ['bridge.EN'], parts: { ky: null } }))).toEqual([
    'designs.mine.parts.ky: there is no part "ky" to remove: did you mean "key"?',
    'designs.mine.unwire.0: bridge has no pin "EN": did you mean "ENA"?',
  ]);
});

test('a key may extend the kit whose name it takes, but nothing may go in a circle', async () => {
  expect(resolve({ designs: { buggy: { extends: 'buggy' } }, ...using('buggy') }).designs).toHaveLength(1);
  const files = { 's.json': using('a.json'), 'a.json': { extends: 'b.json' }, 'b.json': { extends: './a.json' } };
  expect(await fileRefusals(files)).toEqual([expect.stringMatching(/^b.json:2:14: .* a → b → a goes in a circle/)]);
});

test('a path is relative to the file that names it, and faults point into that file', async () => {
  const files = {
    'p/s.json': { vars: { r: 7 }, ...using('cars\\my car.yaml') },
    'p/cars/my car.yaml': 'extends: ../../base.json\nparts:\n  left: { gearRatio: $r }',
    'base.json': car(),
  };
  const [design] = resolve(structuredClone(await load(files))).designs;
  expect([design.name, fieldsOf(design, 'left').gearRatio]).toEqual(['my car', 7]);
  files['p/cars/my car.yaml'] += '\n  pack: { soc: 2 }';
  expect(await fileRefusals(files)).toEqual([
    'p/cars/my car.yaml:4:16: robots.0.design.parts.pack.soc: 2 is too large: it must be at most 1',
  ]);
});

test('a setting is JSON if it can be, and otherwise text', () => {
  expect(['a.b=3', 'a=65 mm', 'a={"b":"c=d"}', 'a='].map(parseSetting)).toEqual([
    ['a.b', 3],
    ['a', '65 mm'],
    ['a', { b: 'c=d' }],
    ['a', ''],
  ]);
  expect(() => parseSetting('count')).toThrow('is not PATH=VALUE');
});

test.each([
  [using('buggy'), 'robots.0.design.parts.pack.soc'],
  [using('buggy'), 'robots.a.design.parts.pack.soc'],
  [using('buggy'), 'designs.buggy.parts.pack.soc'],
  [using('racer'), 'designs.buggy.parts.pack.soc'],
  [{ ...extending({}), ...using('mine') }, 'designs.mine.parts.pack.soc'],
  [{ ...extending({ parts: { pack: { soc: '$s' } } }), vars: { s: 1 }, ...using('mine') }, 'vars.s'],
])('a setting reaches inside kits: %#', (scene, path) => {
  expect(fieldsOf(resolve(scene, [[path, 0.25]]).robots[0].design, 'pack').soc).toBe(0.25);
});

test("a setting on one robot's design leaves the others alone", () => {
  const robots = ['a', 'b', 'c'].map((id) => ({ id, design: 'buggy' }));
  const [a, b, c] = resolve({ robots }, [['robots.1.design.parts.key', null]]).robots.map(({ design }) => design);
  expect(a).toBe(c);
  expect([a.wires.length, b.wires.length, b.name]).toEqual([4, 3, 'buggy (b)']);
});

test('settings change wiring, and displace their rivals', () => {
  expect(derive({}, [['designs.mine.wires.0.resistance', 0.4]]).wires[0].resistance).toBe(0.4);
  expect(wiresOf(derive({}, [['designs.mine.rewire.bridge.ENA', 'key.B']])).at(-1)).toBe('bridge.ENA key.B');
  const scene = { robots: [{ design: 'buggy', yaw: 1 }] };
  expect(resolve(scene, [['robots.*.heading', '90 deg']]).robots[0].yaw).toBe(0);
});

test("setting a patch's shape or the kind of floor drops the other kind", () => {
  const arena = { floor: 'a.png', patches: [{ length: 1, width: 1, grip: 0.5 }] };
  const { maze, patches } = resolve({ arena }, [
    ['arena.maze', { cols: 4 }],
    ['arena.patches.0.radius', 2],
  ]).arena;
  expect([maze.maze.cols, patches[0].outline]).toEqual([4, { kind: 'disc', radius: 2 }]);
});

test.each([
  ['robots.1.count', 2, 'changes nothing, because there is no item "1": its only item is 0'],
  ['robots.0.cont', 2, 'unknown key "cont": did you mean "count"?'],
  ['robots.0.count', 'many', '"many" is not a number'],
  ['robots.0.id.x', 1, 'robots.0.id is "a", which has no "x" inside it'],
  ['vars.ratio', 2, 'there is no variable "ratio"'],
  ['designs.racer.parts.pack.soc', 1, 'the scene uses no design "racer"'],
  ['designs.car.parts.pak.soc', 1, 'car has no part "pak": did you mean "pack"?'],
  ['designs.car.parts.pack.soc', 50, '50 is too large'],
  ['robots..x', 1, 'is not a path'],
  ['robots.0.controller', 'new.ts', 'has not been loaded'],
])('a bad setting is refused: %s', async (path, value, message) => {
  const [only, ...others] = await refusals(oneCar(), [[path, value]]);
  expect(only).toContain(message);
  expect(only).toMatch(/\(from --set\)$/);
  expect(others).toEqual([]);
});
