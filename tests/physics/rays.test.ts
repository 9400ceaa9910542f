import { expect, test } from 'vitest';
import { createSimulation } from 'voltarena';
import { refreshBodyGrid } from '../../systems/collision/body-grid.ts';
import { castRay } from '../../systems/collision/raycast.ts';
import { createHit } from '../../systems/collision/surface.ts';
import { rayCasterAt } from '../../systems/sensors/rays.ts';
import { cornersOf, randomShape } from './shots.ts';
import { dice, TRIALS } from './support.ts';

/** Every distance along a ray's line, behind it too, at which it crosses a body's outline. */
function crossings({ shape, pose }, x, y, dx, dy) {
  if (shape.radius) {
    const along = (pose.x - x) * dx + (pose.y - y) * dy;
    const square = shape.radius ** 2 - ((pose.x - x) * dy - (pose.y - y) * dx) ** 2;
    return square < 0 ? [] : [along - Math.sqrt(square), along + Math.sqrt(square)];
  }
  return cornersOf(shape, pose).flatMap(([x0, y0], index, corners) => {
    const [x1, y1] = corners[(index + 1) % corners.length];
    const slant = dx * (y1 - y0) - dy * (x1 - x0);
    const share = ((x0 - x) * dy - (y0 - y) * dx) / slant;
    return share >= 0 && share <= 1 ? [((x0 - x) * (y1 - y0) - (y0 - y) * (x1 - x0)) / slant] : [];
  });
}

test.each(Array.from({ length: 6 * TRIALS }, (_, index) => index + 1))(
  'rays agree with trying every edge, in arena %i',
  (seed) => {
    const roll = dice(seed, 'rays');
    const place = () => ({ x: roll.between(-2, 2), y: roll.between(-2, 2), yaw: roll.between(-3, 3) });
    const some = (count, shape) => Array.from({ length: count }, () => ({ shape: shape(), pose: place() }));
    const fixed = [
      ...some(30, () => randomShape(roll)),
      ...some(4, () => ({ length: roll.between(1, 4), width: 0.006 })),
    ];
    const free = [...some(seed % 2 ? 40 : 4, () => randomShape(roll)), ...some(1, () => ({ length: 1.5, width: 0.3 }))];
    const { world } = createSimulation({
      arena: { obstacles: fixed.map(({ shape, pose }) => ({ ...shape, ...pose })) },
      robots: free.map(({ shape, pose }) => ({ design: { chassis: { mass: 1, ...shape } }, ...pose })),
    });
    refreshBodyGrid(world);
    const hit = createHit();
    const wrong = [];
    for (let ray = 0; ray < 300; ray++) {
      const [x, y, range, angle] = [roll.between(-3, 3), roll.between(-3, 3), roll.across(0.2, 8), roll.between(0, 7)];
      const [dx, dy] = roll.chance(0.2)
        ? roll.pick([
            [1, 0],
            [0, -1],
            [-1, -0],
            [-0, 1],
          ])
        : [Math.cos(angle), Math.sin(angle)];
      const ahead = [...fixed, ...free]
        .map((body) => crossings(body, x, y, dx, dy))
        .filter((found) => Math.max(...found) > 0);
      const wanted = Math.max(0, Math.min(range, ...ahead.flat()));
      castRay(world, x, y, dx, dy, range, -1, hit);
      if (!(Math.abs(hit.distance - wanted) < 1e-9)) wrong.push({ x, y, dx, dy, wanted, got: hit.distance });
    }
    expect(wrong).toEqual([]);
  },
);

// Firmware pings in the control phase, after whatever was done between the steps.
test('a ray that is cast after a robot is removed meets the bodies that are left', () => {
  const design = { chassis: { mass: 1, radius: 0.1 } };
  const sim = createSimulation({ robots: [0, 1, 2].map((y) => ({ id: `r${y}`, design, x: 1, y })) });
  rayCasterAt(sim.world, 0);
  sim.removeRobots(['r0']);
  const caster = Object.assign(rayCasterAt(sim.world, 0), { x: 0, y: 1, directionX: 1, directionY: 0, distance: 5 });
  caster.cast(-1);
  expect(caster.distance).toBeCloseTo(1 - 0.1, 12);
});
