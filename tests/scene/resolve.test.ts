import { expect, test } from 'vitest';
import { car, fieldsOf, oneCar, refusals, resolve } from './support.ts';

const disc = { chassis: { mass: 1, radius: 0.1 } };
const withChassis = (chassis) => ({ robots: [{ id: 'a', design: { chassis: { mass: 1, ...chassis } } }] });

test('an empty scene has the defaults', () => {
  expect(resolve({})).toMatchObject({ seed: 1, rate: 120, seconds: undefined, robots: [], events: [], warnings: [] });
});

test('a design comes out in SI, with its models filled in and its input untouched', () => {
  const scene = oneCar();
  const { robots, designs } = resolve(scene);
  expect(scene).toEqual(oneCar());
  expect(robots[0].design).toBe(designs[0]);
  expect(designs[0].chassis).toEqual({
    outline: { kind: 'box', length: 0.2, width: 0.1 },
    mass: 0.6,
    friction: 0.3,
    restitution: 0,
  });
  expect(designs[0].parts[0]).toMatchObject({ model: 'AA-Pack', fields: { voltage: 6, capacity: 7200, soc: 1 } });
  expect(fieldsOf(designs[0], 'left')).toEqual({ gearRatio: 48 });
});

test('a cable is two wires that share its resistance', () => {
  const design = { ...car(), wires: [{ from: 'bridge.OUT_A', to: 'left.POWER', resistance: '400 mΩ' }] };
  expect(resolve({ designs: { design } }).designs[0].wires).toEqual([
    { from: 'bridge.OUT1', to: 'left.M1', resistance: 0.2 },
    { from: 'bridge.OUT2', to: 'left.M2', resistance: 0.2 },
  ]);
});

test('a heading is clockwise from north', async () => {
  const yawFor = (heading) => resolve({ robots: [{ design: disc, heading }] }).robots[0].yaw;
  expect([yawFor(0), yawFor('90 deg')]).toEqual([Math.PI / 2, 0]);
  expect(await refusals({ robots: [{ design: disc, heading: 0, yaw: 0 }] })).toEqual([
    'robots.0.heading: "yaw" is given too: keep one of them',
  ]);
});

test('density sizes a square floor', () => {
  const { size } = resolve(oneCar({ arena: { density: '10%' } }), [['robots.0.count', 500]]).arena;
  // 500 × 0.2 × 0.1 = 10 m² of robots on 100 m².
  expect(size.width).toBeCloseTo(10, 12);
  expect(size.height).toBe(size.width);
});

test('a polygon may run either way, but must be convex and hold its centre of mass', async () => {
  const points = (text) => text.split(' ').map((pair) => pair.split(',').map(Number));
  const polygon = (text) => withChassis({ polygon: points(text) });
  const { outline } = resolve(polygon('-1,-1 -1,1 0,1 1,1 1,-1 -1,-1')).designs[0].chassis;
  expect(outline.points).toEqual(points('1,-1 1,1 -1,1 -1,-1'));
  expect((await refusals(polygon('-1,-1 1,-1 0.2,0 1,1 -1,1')))[0]).toContain('is concave at [0.2, 0]');
  expect((await refusals(polygon('0,10 -6,-8 10,3 -10,3 6,-8')))[0]).toContain('crosses itself');
  expect((await refusals(polygon('1,1 2,1 2,2')))[0]).toContain('does not enclose [0, 0]');
  expect((await refusals(polygon('0,0 1,1 2,2')))[0]).toContain('has no area');
  expect((await refusals(withChassis({ length: 1 })))[0]).toContain('has only "length"');
});

test('an arena holds walls, obstacles and objects', () => {
  const arena = {
    width: 4,
    height: '300 cm',
    walls: [{ from: [0, 0], to: ['50 cm', 0] }],
    obstacles: [{ x: 1, radius: 0.1 }],
    objects: [{ id: 'box', mass: '200 g', length: 0.1, width: 0.1, y: -1, floorFriction: 0.2 }],
  };
  expect(resolve({ arena }).arena).toMatchObject({
    size: { width: 4, height: 3 },
    walls: [{ from: [0, 0], to: [0.5, 0], thickness: 0.012 }],
    obstacles: [{ x: 1, y: 0, yaw: 0, outline: { kind: 'disc', radius: 0.1 } }],
    objects: [{ id: 'box', mass: 0.2, x: 0, y: -1, floorFriction: 0.2, friction: 0.3 }],
  });
});

test("a generated maze follows the scene's seed unless it has its own", () => {
  const mazeOf = (seed, maze) => resolve({ seed, arena: { maze: { cols: 6, ...maze } } }).arena.maze;
  expect(mazeOf(3)).toMatchObject({ cell: 0.18, maze: { cols: 6, rows: 6 } });
  expect(mazeOf(3)).toEqual(mazeOf(4, { seed: 3 }));
  expect(mazeOf(3)).not.toEqual(mazeOf(4));
});

test('variables reach any value, and each other', async () => {
  const scene = oneCar({ vars: { ratio: '$base', base: 30, spare: 1 } });
  scene.designs.car.parts.left.gearRatio = '$ratio';
  scene.robots[0].params = { ratio: '$ratio', price: '$5', literal: '$$ratio' };
  const { robots, warnings } = resolve(scene);
  expect(fieldsOf(robots[0].design, 'left').gearRatio).toBe(30);
  expect(robots[0].params).toEqual({ ratio: 30, price: '$5', literal: '$ratio' });
  expect(warnings).toMatchObject([{ code: 'unused-var', key: 'vars.spare' }]);
  expect(await refusals({ vars: { a: '$b', b: '$a' }, seconds: '$a' })).toEqual([
    'seconds: a → b → a goes in a circle: give one of them a value (through vars.b)',
  ]);
});

test('ids are unique among robots, groups and objects', async () => {
  const robots = [{ id: 'a', count: 2 }, { id: 'a-1' }, { id: 'a-2' }].map((robot) => ({ ...robot, design: disc }));
  expect(await refusals({ robots, arena: { objects: [{ id: 'a-2', ...disc.chassis }] } })).toEqual([
    'robots.1.id: the id "a-1" is taken by robots.0: choose another',
    'arena.objects.0.id: the id "a-2" is taken by robots.2: choose another',
  ]);
});

test("a cloth's spring must end on a body that exists", async () => {
  const springs = [{ from: 0, robot: 'b' }];
  const cloths = [{ id: 'rope', masses: [{ x: 0, y: 0 }], mass: 1, stiffness: 1, springs }];
  expect(await refusals(oneCar({ cloths }))).toEqual(['cloths.0.springs.0.robot: unknown robot or object "b": use a']);
  const twin = { ...cloths[0], springs: [] };
  expect(await refusals({ cloths: [twin, twin] })).toEqual([
    expect.stringMatching(/^cloths.1.id: .* is taken by cloths.0/),
  ]);
  expect(resolve(oneCar({ cloths }), [['robots.0.id', 'b']]).cloths[0].id).toBe('rope');
});
