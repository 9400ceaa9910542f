import { describe, expect, test } from 'vitest';
import { G } from '../physics/support.ts';
import { ARM, bench, ELEVATOR, expectNear, expectRepeatable, FLYWHEEL, K, R, runFor, VOLTS } from './bench.ts';

const itAfter = (simulation, seconds) => runFor(simulation, seconds).parts.it;
/** The duty that gives a torque at standstill. */
const dutyFor = (torque) => (torque * R) / (K * VOLTS);

describe('flywheel', () => {
  test.each([1, -1])('turns with the sign of its duty, %d, to where damping and friction balance it', (duty) => {
    const { speed } = itAfter(bench({ ...FLYWHEEL, damping: 0.3, friction: 2 }, { duty }), 4);
    expectNear(speed, (duty * ((K * VOLTS) / R - 2)) / ((K * K) / R + 0.3));
  });

  test('reaches 1 − 1/e of its speed in J·R/K², with the rotor counted G² times', () => {
    const motor = { resistance: R, torqueConstant: K / 10, gearRatio: 10, inertia: 0.005 };
    const { speed } = itAfter(bench(FLYWHEEL, { duty: 1, motor }), ((0.5 + 100 * 0.005) * R) / (K * K));
    expectNear(speed, (VOLTS / K) * (1 - Math.exp(-1)), 0.01);
  });

  test('stays still 2% under its friction, and turns 2% over it', () => {
    const speedAt = (share) => itAfter(bench({ ...FLYWHEEL, friction: 6 }, { duty: dutyFor(6 * share) }), 4).speed;
    expect(speedAt(0.98)).toBe(0);
    expectNear(speedAt(1.02), (0.02 * 6 * R) / (K * K));
  });
});

describe('elevator', () => {
  const weight = 20 * G * 0.05;

  test('falls at g when nothing holds it, and its bottom stop takes m·g·h', () => {
    const simulation = bench({ ...ELEVATOR, position: 5 }, { rate: 1000 });
    expectNear(itAfter(simulation, 0.5).speed, -G * 0.5);
    const { parts, energy } = runFor(simulation, 2);
    expectNear(parts.it.position, 0);
    expectNear(energy.stored, -20 * G * 5);
    expectNear(energy.losses.impact, 20 * G * 5, 0.005);
    expectNear(energy.residual, 0);
  });

  test.each([
    [0.5, 1],
    [0, -1],
  ])('at duty %d it settles where torque meets weight and friction', (duty, way) => {
    const { speed } = itAfter(bench({ ...ELEVATOR, position: 5, friction: 30 }, { duty }), 1);
    expectNear(speed, (0.05 * (duty * VOLTS - (R * (weight + way * 30 * 0.05)) / K)) / K);
  });

  test('gathers speed with the time constant m·r²·R/K²', () => {
    const { speed } = itAfter(bench(ELEVATOR, { duty: 1, rate: 5000 }), (20 * 0.05 ** 2 * R) / (K * K));
    expectNear(speed, ((0.05 * (VOLTS - (R * weight) / K)) / K) * (1 - Math.exp(-1)), 0.005);
  });

  test('friction holds it on either side of its weight, and no further', () => {
    const speedWith = (excess) =>
      itAfter(bench({ ...ELEVATOR, position: 1, friction: 40 }, { duty: dutyFor(weight + excess * 0.05) }), 0.5).speed;
    expect([-41, -39, 39, 41].map((excess) => Math.sign(speedWith(excess)))).toEqual([-1, 0, 0, 1]);
  });

  test('stalls at its top stop, and leaves it again', () => {
    const controller = (robot) => robot.motor('m').drive(robot.time < 1.5 ? 1 : -1);
    const simulation = bench({ ...ELEVATOR, min: 0.2, max: 0.7 }, { controller });
    expectNear(simulation.robot().parts.it.position, 0.2);
    const { parts } = runFor(simulation, 1);
    expectNear(parts.it.position, 0.7);
    expectNear(parts.m.current, VOLTS / R);
    expectNear(itAfter(simulation, 2).position, 0.2);
  });
});

describe('arm', () => {
  const weight = 4 * G * 0.4;

  test('falls from the horizontal at m·g·centre/J, and rises when driven forward', () => {
    expectNear(itAfter(bench(ARM), 0.05).speed, -weight * 0.05, 0.001);
    expect(itAfter(bench(ARM, { duty: 1 }), 0.05).angle).toBeGreaterThan(0);
  });

  test('under a steady torque it hangs where m·g·centre·cos θ equals that', () => {
    expectNear(itAfter(bench(ARM, { duty: dutyFor(weight / 2) }), 15).angle, -Math.PI / 3);
  });

  test("swings with a pendulum's period, and keeps its books", () => {
    const simulation = bench({ ...ARM, angle: -Math.PI / 2 + 0.1 }, { rate: 2000 });
    const quarter = Math.PI / 2 / Math.sqrt(weight);
    expectNear(itAfter(simulation, quarter).speed, -Math.sqrt(2 * weight * (1 - Math.cos(0.1))), 0.002);
    const { parts, energy } = runFor(simulation, quarter);
    expectNear(parts.it.angle + Math.PI / 2, -0.1, 0.005);
    expect(Math.abs(energy.residual)).toBeLessThan(1e-6);
  });

  test('friction holds it only where it matches the weight', () => {
    const moved = (share) =>
      itAfter(bench({ ...ARM, angle: 1, friction: share * weight * Math.cos(1) }), 0.5).angle - 1;
    expectNear(moved(1.02), 0);
    expect(moved(0.98)).toBeLessThan(-0.01);
  });

  test.each([
    [1, 1.2],
    [-1, -0.4],
  ])('at duty %d it never passes its stop at %d rad', (duty, stop) => {
    const simulation = bench({ ...ARM, min: -0.4, max: 1.2 }, { duty });
    const angles = Array.from({ length: 120 }, () => duty * itAfter(simulation, 1 / 120).angle);
    expectNear(Math.max(...angles), duty * stop);
    expectNear(angles.at(-1), duty * stop);
  });

  test('moves on a robot that is driving as it does on a bench', () => {
    const wheel = { type: 'wheel', motor: 'drive', radius: 0.05 };
    const parts = {
      drive: { type: 'motor', model: 'cim', gearRatio: 8 },
      left: { ...wheel, y: 0.2 },
      right: { ...wheel, y: -0.2 },
    };
    const wires = [
      ['pack.V_OUT', 'drive.M1'],
      ['pack.GND', 'drive.M2'],
    ];
    const moving = runFor(bench(ARM, { duty: 0.4, chassis: { mass: 20, radius: 0.3 }, parts, wires }), 0.5);
    expect(moving.speed).toBeGreaterThan(1);
    expectNear(moving.parts.it.angle, itAfter(bench(ARM, { duty: 0.4 }), 0.5).angle);
    expect(Math.abs(moving.energy.residual)).toBeLessThan(1e-4 * moving.energy.supplied);
  });
});

test.each([FLYWHEEL, ELEVATOR, ARM])('the $type repeats, bit for bit', (it) => {
  expectRepeatable(() => bench(it, { duty: 0.6 }));
});

test('a motor that is stalled against a stop runs free once the mechanism is taken off', () => {
  const simulation = bench({ ...ELEVATOR, max: 0.1 }, { duty: 1 });
  expectNear(itAfter(simulation, 1).position, 0.1);
  simulation.command({ remove: 'it' });
  expectNear(runFor(simulation, 1).parts.m.speed, VOLTS / K);
});

test('a change of figures while it runs leaves a mechanism where it is', () => {
  const events = [{ time: 0.5, robot: 'a', set: { 'it.max': 9 } }];
  const [plain, changed] = [[], events].map((events) => itAfter(bench(ELEVATOR, { duty: 1, events }), 1).position);
  expectNear(changed, plain);
});

test.each([
  [{ ...ELEVATOR, min: 2, max: 1 }, {}, /1 m is not above min, 2 m/],
  [{ ...ARM, max: '45 deg', angle: 90 }, {}, /90 rad is above max.*between its stops/],
  [{ ...ARM, angle: 1 }, { lift: { ...ELEVATOR, motor: 'm' } }, /lift shares its shaft.*start it at 0.05/],
])('figures that contradict each other are refused: %#', (it, parts, message) => {
  expect(() => bench(it, { parts })).toThrow(message);
});

test("an arm's inertia about its centre of mass is noticed", () => {
  expect(bench({ ...ARM, inertia: 0.2 }).diagnostics).toMatchObject([{ code: 'arm-inertia', component: 'it' }]);
});
