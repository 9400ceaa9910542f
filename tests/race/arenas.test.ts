import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { circle, cornersOf, csvOf, distanceToLoop, eight, open, openWith, pgmOf, pixelsOf } from './support.ts';

const track = (csv, more = {}, robots = []) =>
  openWith({ arena: { track: 't.csv', ...more }, robots }, { 't.csv': csv });

describe('a track', () => {
  test('has its right width on the right, and a scale', async () => {
    const sim = await track(csvOf(circle(100), 10, 30), { scale: 0.1 });
    expect(sim.result().arena).toMatchObject({
      kind: 'track',
      length: expect.closeTo(2400 * Math.sin(Math.PI / 120), 9),
    });
    const radii = sim.scenery().road.edges.map((edge) => edge.map((point) => Math.hypot(...point)));
    const [inner, outer] = radii.sort((a, b) => a[0] - b[0]);
    for (const radius of inner) expect(radius).toBeCloseTo(7, 1);
    for (const radius of outer) expect(radius).toBeCloseTo(11, 1);
  });

  test.each([
    [
      'sharp corners',
      [
        [0, 0],
        [30, 0],
        [10, 6],
        [12, 15],
        [0, 15],
      ],
      2,
    ],
    ['a crossing', eight, 3],
  ])('with %s has its walls at the edge of the road, and none on it', async (_, points, edgeCount) => {
    const { road, fixtures } = (await track(csvOf(points))).scenery();
    expect(road.edges).toHaveLength(edgeCount);
    for (const point of road.edges.flat()) expect(distanceToLoop(point, points)).toBeCloseTo(1, 0.6);
    // Only between the legs of the sharpest corner may a wall stand on both roads.
    const corners = fixtures.filter(({ outline }) => outline.points.length < 6).flatMap(cornersOf);
    expect(Math.min(...corners.map((corner) => distanceToLoop(corner, points)))).toBeGreaterThan(0.95);
  });

  test('keeps a wall between two stretches that overlap', async () => {
    const puck = { design: { chassis: { mass: 1, radius: 0.1 } }, x: 15, y: 0, vy: 1 };
    const sim = await track(
      csvOf([
        [0, 0],
        [30, 0],
        [30, 1.6],
        [0, 1.6],
      ]),
      {},
      [puck],
    );
    sim.step(240);
    expect(sim.result().robots.robot0.y).toBeCloseTo(0.8 - 0.1 - 0.025, 2);
  });

  test('lets a box slide round its outer wall without catching on a seam', async () => {
    const box = {
      design: { chassis: { mass: 1, length: 0.4, width: 0.2, friction: 0 } },
      x: 10.8,
      y: 0,
      yaw: '90 deg',
      vy: 3,
    };
    const sim = await track(csvOf(circle(10)), {}, [box]);
    sim.step(600);
    // Each joint turns it by about 0.07 rad, and so takes a share of about 0.07² / 2 of its speed.
    expect(sim.result().robots.robot0.speed).toBeGreaterThan(2.5);
  });

  test('is generated from a seed, to its length, radius and width', async () => {
    const centreOf = async (seed) =>
      (await open({ seed, arena: { track: { length: 90, width: 2, radius: 1.5 } } })).scenery();
    const seen = new Set();
    for (const seed of [1, 2, 3, 1]) {
      const { road, race, fixtures } = await centreOf(seed);
      seen.add(String(road.centre));
      expect(race.length).toBeCloseTo(90, 9);
      expect([road.edges.length, fixtures.length]).toEqual([2, road.edges.flat().length]);
      road.centre.forEach(([x, y], index) => {
        const [[x0, y0], [x1, y1]] = [road.centre.at(index - 2), road.centre.at(index - 1)];
        const cross = Math.abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0));
        const radius =
          (Math.hypot(x1 - x0, y1 - y0) * Math.hypot(x - x1, y - y1) * Math.hypot(x - x0, y - y0)) / (2 * cross);
        expect(radius).toBeGreaterThan(1.49);
      });
    }
    expect(seen.size).toBe(3);
  });
});

describe('a map', () => {
  // A road from 30 to 50 pixels round (60, 55 from the top), between two thin walls.
  const ring = (col, row) =>
    [29, 51].some((radius) => Math.abs(Math.hypot(col + 0.5 - 60, row + 0.5 - 55) - radius) < 1) ? 0 : 254;
  const yaml = (image, more = '') => `image: ${image}\nresolution: 0.1\norigin: [-6, -2.5, 0]\n${more}`;
  const png = encode({ width: 120, height: 120, channels: 1, data: pixelsOf(120, 120, ring) });
  const map = (files, more) => openWith({ arena: { map: 'maps/m.yaml', ...more } }, files);

  test.each([
    ['a PNG', { 'maps/m.yaml': yaml('m.png'), 'maps/m.png': png }],
    [
      'a negated PGM',
      { 'maps/m.yaml': yaml('m.pgm', 'negate: 1'), 'maps/m.pgm': pgmOf(120, 120, (...at) => 255 - ring(...at)) },
    ],
  ])('in %s is placed by its origin, and its lap is found', async (_, files) => {
    const sim = await map(files);
    expect(sim.result().arena.length / (8 * Math.PI)).toBeCloseTo(1, 1.7);
    const { centre } = sim.scenery().road;
    for (const [x, y] of centre) expect(Math.hypot(x, y - 4)).toBeCloseTo(4, 0.7);
    expect(Math.hypot(...centre[0])).toBeLessThan(0.25);
    expect(centre[1][0]).toBeGreaterThan(centre[0][0]);
  });

  test('turns about its origin, and takes a centre line', async () => {
    const files = { 'maps/m.yaml': 'image: m.png\nresolution: 0.1\norigin: [0, 0, 1.5707963]', 'maps/m.png': png };
    for (const [x, y] of (await map(files)).scenery().road.centre)
      expect(Math.hypot(x + 6.5, y - 6)).toBeCloseTo(4, 0.7);
    const given = await map({ ...files, 'c.csv': '0,0\n3,0\n3,4' }, { centreLine: 'c.csv' });
    expect(given.result().arena).toMatchObject({ kind: 'map', length: 12 });
  });

  test('of a room has walls, no lap, and a warning', async () => {
    const room = pgmOf(40, 40, (col, row) => (Math.min(col, row) < 5 || Math.max(col, row) > 34 ? 205 : 254));
    const { arena, diagnostics } = (await map({ 'maps/m.yaml': yaml('m.pgm'), 'maps/m.pgm': room })).result();
    expect(arena).toEqual({ kind: 'map', length: null });
    expect(diagnostics).toMatchObject([{ code: 'no-lap' }]);
  });

  test('names the line that names a missing image', async () => {
    await expect(map({ 'maps/m.yaml': yaml('gone.png') })).rejects.toThrow(
      /maps\/m.yaml:1:8: .*"maps\/gone.png" does not exist/,
    );
  });
});

test('the line follower laps the line on a floor image of a real size', async () => {
  const picture = pgmOf(300, 200, (col, row) =>
    Math.abs(Math.hypot(col + 0.5 - 150, row + 0.5 - 100) - 80) < 2 ? 0 : 255,
  );
  const scene = await open('scenes/line.json', {
    set: [['arena', { floor: 'floor.pgm', width: '1.5 m' }]],
    read: async (path) => (path === 'floor.pgm' ? picture : (await import('node:fs')).readFileSync(path)),
  });
  const { arena, robots } = scene.run();
  expect(scene.scenery().image).toMatchObject({ width: 1.5, height: 1 });
  expect(arena.length / (0.8 * Math.PI)).toBeCloseTo(1, 1.7);
  expect(robots.follower.result).toMatchObject({ finished: true, laps: 1, excursions: 0 });
});

test('a locked tyre slides at μg times the grip of the floor under it, and paths reach the controller', async () => {
  const wheels = [0.05, -0.05].map((y, index) => [
    `w${index}`,
    { type: 'wheel', y, radius: 0.03, grip: 0.8, angle: '90 deg' },
  ]);
  const design = { chassis: { mass: 1, radius: 0.1 }, parts: Object.fromEntries(wheels) };
  const patches = [
    { y: 5, length: 20, width: 2, grip: 0.1 },
    { y: 5, x: -8, radius: 1, grip: 0.25 },
  ];
  const robots = [
    [0, 0],
    [0, 5],
    [-8, 5],
  ].map(([x, y]) => ({ design, x, y, vx: 2 }));
  const told = [];
  robots.push({ design: 'l298n-car', y: -5, controller: ({ params }) => void told.push(params.paths) });
  const sim = await open({
    seconds: 0.2,
    arena: {
      grip: 0.5,
      patches,
      paths: {
        way: [
          [0, 0],
          ['50 cm', 1],
        ],
      },
    },
    robots,
  });
  const speeds = Object.values(sim.run().robots).map(({ vx }) => vx);
  for (const [index, grip] of [0.5, 0.1, 0.25].entries())
    expect(speeds[index]).toBeCloseTo(2 - 0.8 * grip * 9.81 * 0.2, 2);
  expect(told[0]).toEqual({
    way: {
      points: [
        { x: 0, y: 0 },
        { x: 0.5, y: 1 },
      ],
      closed: false,
    },
  });
});

test.each([
  [{ track: {}, maze: {} }, '"maze" is given too'],
  [{ floor: 'f.png' }, 'needs its real size'],
  [{ width: 2, height: 2, race: { laps: 2 } }, 'there is no loop to race round'],
  [{ track: { length: 5 } }, 'give a "length" from 15.4 to 1540 m'],
  [
    {
      tape: [
        {
          points: [
            [0, 0],
            [1, 0],
          ],
          closed: true,
        },
      ],
    },
    'makes no loop',
  ],
  [{ track: {}, race: { lap: 2 } }, 'did you mean "laps"'],
])('refuses the arena %j', async (arena, message) => {
  await expect(openWith({ arena }, {})).rejects.toThrow(message);
});

test('a robot starts within the first lap of a loop that is far smaller than itself', async () => {
  const points = [
    [0, 0],
    [1e-6, 0],
    [0, 1e-6],
  ];
  const scene = { arena: { tape: [{ points, closed: true }] }, robots: [{ id: 'a', design: 'line-follower' }] };
  const { arena, robots } = (await openWith(scene, {})).result();
  expect(Math.abs(robots.a.result.progress)).toBeLessThan(arena.length);
});
