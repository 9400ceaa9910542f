import { expect, test } from 'vitest';
import { World } from '../../components/world.ts';
import { clothResults, spawnCloths } from '../../src/cloth/index.ts';
import { clothSchema } from '../../src/cloth/schema.ts';
import { bareCloth, INTEGRATORS, refusalOf, specOf } from './bare-world.ts';

const grid = { rows: 3, cols: 3, spacing: 0.1, mass: 0.001, stiffness: 10 };
const point = { x: 0, y: 0 };
const network = { masses: [point, { x: 1, y: 0 }], mass: 1, stiffness: 10 };

test('figures carry units', () => {
  const spec = specOf({
    ...grid,
    spacing: '5 cm',
    mass: '2 g',
    stiffness: '1 N/mm',
    wind: ['36 km/h', 0],
    tear: '50 %',
  });
  expect(spec).toMatchObject({ spacing: 0.05, mass: 0.002, stiffness: 1000, wind: [10, 0], tear: 0.5 });
});

test.each([
  [{ ...grid, rows: undefined }, 'rows', 'give rows, cols and spacing, or else masses and springs'],
  [{ ...grid, mass: undefined }, 'mass', 'or a material'],
  [{ ...grid, mass: 0 }, 'mass', 'must be above 0'],
  [{ ...grid, rows: 9000, cols: 9000 }, 'rows', '81000000 masses are too many'],
  [{ ...grid, mass: undefined, material: { mass: 1, stiffness: 5 } }, 'stiffness', 'set material.stiffness'],
  [{ rows: 1, cols: 5, spacing: 1, material: { mass: 1, stiffness: 5 } }, 'material', 'at least 2 rows'],
  [{ ...grid, pinned: [0, 9] }, 'pinned.1', 'there is no mass 9: give an index from 0 to 8'],
  [{ ...grid, pinned: 'Top' }, 'pinned', 'top, bottom, left, right, edges'],
  [{ ...grid, displace: [{ index: 12 }] }, 'displace.0.index', 'no mass 12'],
  [{ ...grid, motions: [{ masses: 12 }] }, 'motions.0.masses', 'no mass 12'],
  [{ ...grid, gravity: -9.81 }, 'gravity', 'as [x, y]'],
  [{ ...network, spacing: 1 }, 'spacing', 'belongs to a grid'],
  [{ ...network, pinned: 'top' }, 'pinned', 'give their indices'],
  [{ masses: [point] }, 'masses.0.mass', 'or once for the cloth'],
  [{ ...network, springs: [{ from: 0 }] }, 'springs.0', 'one end only'],
  [{ ...network, springs: [{ from: 0, to: 1, robot: 'a' }] }, 'springs.0', 'remove one'],
  [{ ...network, springs: [{ from: 0, to: 1, at: [0, 0] }] }, 'springs.0.at', 'add robot'],
  [{ ...network, springs: [{ from: 1, to: 1 }] }, 'springs.0.to', 'to itself'],
  [{ ...network, springs: [{ from: 0, to: 2 }] }, 'springs.0.to', 'no mass 2'],
  [{ ...network, stiffness: undefined, springs: [{ from: 0, to: 1 }] }, 'springs.0.stiffness', 'is missing'],
])('the schema refuses fault %#, at its place and with its cure', (fields, path, words) => {
  const { issues } = clothSchema.safeParse({ id: 'c', ...fields }).error;
  expect(issues.map((issue) => [issue.path.join('.'), issue.message])).toEqual([
    [path, expect.stringContaining(words)],
  ]);
});

test.each(
  INTEGRATORS.flatMap((integrator) =>
    [{ stiffness: 1e9 }, { damping: 1e3 }, { stiffness: 1e12, damping: 1e4 }].map((change) => [integrator, change]),
  ),
)('an absurd cloth under %s is refused with figures that work: %j', (integrator, change) => {
  const [{ key, message }] = refusalOf(() => bareCloth({ ...grid, integrator, ...change }));
  expect(key).toBe(`cloths.0.${Object.keys(change)[0]}`);
  const cure = [...message.matchAll(/(stiffness|damping) to (\S+)/g)].map(([, field, value]) => [field, Number(value)]);
  expect(cure.map(([field]) => field)).toEqual(Object.keys(change));
  const scaled = (factor) => Object.fromEntries(cure.map(([field, value]) => [field, factor * value]));
  expect(bareCloth({ ...grid, integrator, ...scaled(1) }).cloth.substeps).toBeLessThanOrEqual(1000);
  expect(() => bareCloth({ ...grid, integrator, ...scaled(1.03) })).toThrow('sub-steps');
});

test('the sub-steps that a refusal names can be asked for, and fewer cannot', () => {
  // ω = √(8 × 10⁸ / 0.001) = 894,427/s, over 120 × 2.3.
  const stiff = { ...grid, stiffness: 1e8 };
  expect(() => bareCloth(stiff)).toThrow('set substeps to 3241');
  expect(bareCloth({ ...stiff, substeps: 3241 }).cloth.substeps).toBe(3241);
  expect(() => bareCloth({ ...stiff, substeps: 3240 })).toThrow(
    'cloths.0.substeps: 3240 would be unstable: give at least 3241',
  );
});

test('the most extreme figures are refused too', () => {
  expect(() => bareCloth({ ...grid, mass: 1e-20, stiffness: 1e20 })).toThrow(/^cloths\.0\.stiffness: would need/);
});

test('every problem is reported at once, and no cloth is added', () => {
  const world = new World(120, 1);
  const specs = [
    specOf(grid),
    specOf({ ...grid, stiffness: 1e12 }),
    specOf({ ...grid, springs: [{ from: 0, to: 8, stiffness: 1e12 }] }),
  ];
  const keys = refusalOf(() => spawnCloths(world, specs)).map(({ key }) => key);
  expect(keys).toEqual(['cloths.1.stiffness', 'cloths.2.springs.0.stiffness']);
  expect(clothResults(world)).toEqual({});
});
