import { expect, test } from 'vitest';
import { car, fileRefusals, load, oneCar, refusals, resolve } from './support.ts';

test('every problem in a JSON file is reported at once, each at its own place', async () => {
  const text = `{ // a comment
  "secnds": 3,
  "vars": { "ratio": -2 },
  "designs": { "car": {
    "chassis": { "mas": 1, "radius": "3 kg" },
    "parts": {
      "pack": { "type": "cell", "model": "aa-pak" },
      "bridge": { "type": "chip", "model": "old" },
      "left": { "type": "spinner", "gearRatio": "$ratio" },
      "right": { "type": "spiner" },
      "wheel": { "type": "tyre", "motor": "lfet", "radius": "$radio" },
    },
    "wires": [["pack.V_OUT", "bridge.VC"], ["bridge.OUT_A", "bridge.IN1"], ["right.X", "brige.ENA"]],
  } },
  "robots": [{ "id": "a", "design": "cra", "x": 1, "x": 2, "controller": "gone.ts" }],
}`;
  expect(await fileRefusals({ 'my/s.json': text })).toEqual([
    'my/s.json:2:3: secnds: unknown key "secnds": did you mean "seconds"?',
    'my/s.json:3:22: designs.car.parts.left.gearRatio: -2 is too small: it must be above 0 (through vars.ratio)',
    'my/s.json:5:18: designs.car.chassis.mas: unknown key "mas": did you mean "mass"?',
    'my/s.json:5:38: designs.car.chassis.radius: "3 kg" is a mass, not a length: give a length, such as "3 mm"',
    'my/s.json:7:42: designs.car.parts.pack.model: unknown cell model "aa-pak": did you mean "AA-Pack"?',
    'my/s.json:10:26: designs.car.parts.right.type: unknown type "spiner": did you mean "spinner"?',
    'my/s.json:11:43: designs.car.parts.wheel.motor: unknown part "lfet": did you mean "left"?',
    'my/s.json:11:61: designs.car.parts.wheel.radius: unknown variable "$radio": did you mean "$ratio"?',
    'my/s.json:13:30: designs.car.wires.0.1: bridge has no pin "VC": did you mean "VCC"?',
    'my/s.json:13:44: designs.car.wires.1: bridge.OUT_A is a port of two pins and bridge.IN1 is one pin: join two ports, or use bridge.OUT1 or bridge.OUT2',
    'my/s.json:13:88: designs.car.wires.2.1: unknown part "brige" in "brige.ENA": did you mean "bridge"?',
    'my/s.json:15:37: robots.0.design: unknown design or kit "cra": did you mean "car"?',
    'my/s.json:15:52: robots.0.x: the key "x" is already on line 15: remove or rename one of them',
    'my/s.json:15:74: robots.0.controller: "my/gone.ts" does not exist: check the path, which is relative to the file that names it, or for a flag to the working folder',
  ]);
});

test('YAML is located too, whatever the file is called', async () => {
  const text = 'rate: fast\narena:\n  width: 4\n  walls:\n    - from: [0, 0]\nseed: 1\nseed: 1.5\n';
  expect(await fileRefusals({ 's.txt': text })).toEqual([
    's.txt:1:7: rate: "fast" is not a frequency, such as "5 Hz"',
    's.txt:3:3: arena.width: needs a "height" to go with it',
    's.txt:5:7: arena.walls.0.to: is missing: give [x, y]',
    's.txt:7:1: seed: the key "seed" is already on line 6: remove or rename one of them',
    's.txt:7:7: seed: 1.5 is not a whole number',
  ]);
});

test('YAML may use anchors, merge keys and flow style', async () => {
  const text = 'robots:\n- &a { id: a, design: { chassis: { mass: 1, radius: 5 cm } } }\n- { <<: *a, id: b, x: 1 }';
  const { robots } = resolve(await load({ 's.yaml': text }));
  expect(robots.map(({ id, design }) => [id, design.chassis.outline.radius])).toEqual([
    ['a', 0.05],
    ['b', 0.05],
  ]);
  expect(resolve(await load({ 's.YML': '{ seed: 7 }' })).seed).toBe(7);
});

test.each([
  ['{\n  "seed": 1\n  "rate": 2\n}', 's.json:3:3: the JSON breaks at "rate": put a comma before it'],
  ['{ seed: 1 }', 's.json:1:3: the JSON breaks at "seed": put keys and text in plain double quotes'],
  ['{ "robots": [', 's.json:1:14: the JSON breaks at the end of the file: a "]" is missing'],
  ['x{\n  "seed": 1\n}', 's.json:1:1: the JSON breaks at "x": the file must open with "{"'],
  ['"seed": 1 }', 's.json:1:7: the JSON breaks at ":": the file must open with "{"'],
  ['seed: 1\n\trate: 2', 's.json:2:1: the YAML breaks here'],
  ['```json\n{ "seed": 1 }\n```', 's.json:1:1: this line is a Markdown fence'],
  ['seed:\u00a01\nrate: 2', 's.json:1:1: this line has a no-break space'],
  ['seed: 1\n---\nseed: 2', 's.json:2:1: a second YAML document starts here'],
  ['{ "version": 2, "lasers": 1 }', 's.json:1:14: version: version 2 is newer than this Voltarena reads (1)'],
  ['{ "gaols": {} }', 'unknown key "gaols": did you mean "goals"?'],
  ['[1]', 's.json:1:1: a list of 1 is not a scene, a maze, a track or a map'],
  ['{ "parts": {} }', 'this is a design, not a scene'],
  [' \n', 's.json: is empty'],
  [new Uint8Array([137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13, 73, 72]), '"s.json" is not a text file'],
  ['['.repeat(100_000), 'is nested more than 64 deep'],
  ['a: &a [*a]', 'contains itself'],
])('a broken file gets one message: %#', async (content, message) => {
  expect(await fileRefusals({ 's.json': content })).toEqual([expect.stringContaining(message)]);
});

test('limits are refused', async () => {
  const doubling = Object.fromEntries(Array.from({ length: 99 }, (_, i) => [`v${i}`, [`$v${i + 1}`, `$v${i + 1}`]]));
  expect((await refusals({ vars: doubling, events: '$v0' }))[0]).toContain('the variables expand too far');
  expect((await refusals(oneCar(), [['robots.0.count', 1e9]]))[0]).toContain('it must be at most 1000000');
  const parts = Object.fromEntries(Array.from({ length: 1001 }, (_, i) => [`k${i}`, { type: 'knob' }]));
  expect(await refusals({ designs: { d: { parts } } })).toEqual([
    'designs.d: has 1001 parts: a design may have at most 1000',
  ]);
});

test("the names of Object's own members are harmless", async () => {
  const design = { parts: { constructor: { type: 'knob' } }, wires: [['constructor.A', 'constructor.B']] };
  const scene = { designs: { toString: design }, robots: [{ id: 'constructor', design: 'toString' }] };
  expect(resolve(scene).robots[0].design.wires).toHaveLength(1);
  expect(await refusals({ robots: [{ design: 'constructor' }] })).toHaveLength(1);
  expect(await refusals({ designs: { d: { ...car(), wires: [['key.constructor', 'key.A']] } } })).toHaveLength(1);
  expect((await fileRefusals({ s: '{"designs":{"d":{"parts":{"__proto__":{"type":"knob"}}}}}' }))[0]).toContain(
    '"__proto__" cannot be an id',
  );
  expect((await refusals(scene, [['__proto__.polluted', 1]]))[0]).toContain('unknown key "__proto__"');
  expect((await refusals(scene, [['constructor.prototype.polluted', 1]]))[0]).toContain('unknown key');
  const { params } = resolve(scene, [['robots.0.params.__proto__.polluted', 1]]).robots[0];
  expect([params.polluted, {}.polluted]).toEqual([undefined, undefined]);
});
