import { expect, test } from 'vitest';
import { after, CAR, car, expectNear, pair } from './rigs.ts';
import { G } from './support.ts';

const { mass, radius, R, K, volts, track } = CAR;
const ROLLING = 0.2;
const tyre = { rollingResistance: ROLLING };
/** N for each m/s by which a wheel falls short of its free speed, and N of rolling resistance at each wheel. */
const PULL = K ** 2 / (R * radius ** 2);
const DRAG = (ROLLING * mass * G) / 2;

/** A trace of breakaway friction changes no motion, but keeps a two-wheeler out of the closed form. */
const SWEPT = { staticFriction: 1e-12 };

test('a wheel that friction holds stays still, and the car pivots on it', () => {
  const { parts, yawRate } = after(car(pair(0, 0.5), { tyre }), 1);
  const rimSpeed = (0.5 * volts * radius) / K - DRAG / PULL;
  expect(parts.left.speed).toBe(0);
  expectNear(parts.right.speed * radius, rimSpeed, 1e-2);
  expectNear(yawRate, (parts.right.speed * radius) / track);
});

test.each([
  ['driving straight', pair(0.6, 0.6), {}],
  ['pivoting on a held wheel', pair(0, 0.5), {}],
  ['creeping on a wheel that barely turns', pair(-0.07, 0.5), {}],
  ['pushing a box', pair(0.5, 0.5), { arena: { objects: [{ x: 0.25, y: 0, length: 0.1, width: 0.3, mass: 0.3 }] } }],
])('the closed form for one axle and the sweeps agree when %s', (_, wheels, scene) => {
  const [closed, swept] = [{}, SWEPT].map((motor) => after(car(wheels, { tyre, motor, ...scene }), 1));
  for (const key of ['x', 'y', 'yaw', 'speed']) expect(closed[key], key).toBeCloseTo(swept[key], 3);
  for (const [account, joules] of Object.entries(swept.energy.losses))
    expect(closed.energy.losses[account], account).toBeCloseTo(joules, 3);
  expect(Math.abs(closed.energy.residual)).toBeLessThan(1e-6 * closed.energy.supplied);
});

test('a caster that is freed while it drags leaves no drag behind, in the motion or the ledger', () => {
  const wheels = { left: { ...pair(0.5).left, x: 0.03 }, right: { ...pair(0, 0.5).right, x: 0.03 } };
  const extra = { skid: { type: 'caster', x: -0.08, rollingResistance: 0.3 } };
  const objects = [{ x: 0.35, y: 0, length: 0.1, width: 0.3, mass: 0.1, floorFriction: 0.5 }];
  const sim = car(wheels, { extra, arena: { objects } });
  after(sim, 0.2);
  sim.command({ set: { 'skid.rollingResistance': 0 } });
  const { speed, energy } = after(sim, 2);
  expectNear(speed, (0.5 * volts * radius) / K - (0.5 * 0.1 * G) / (2 * PULL), 1e-3);
  expect(Math.abs(energy.residual)).toBeLessThan(1e-6 * energy.supplied);
});
