// Each short cut that a swarm takes must give what the general way gives.
import { expect, test } from 'vitest';
import { Mode } from '../../components/circuit.ts';
import { NONE } from '../../components/component.ts';
import { createSimulation } from '../../src/index.ts';
import { line } from '../../systems/circuit/line.ts';
import { lineariseByMatrix } from '../../systems/circuit/linearise.ts';
import { lineariseOneNode } from '../../systems/circuit/one-node.ts';
import { takeBackTyres } from '../../systems/friction/axle.ts';
import { loadChassis, pushChassis, storeChassis } from '../../systems/friction/chassis.ts';
import { writeHeading } from '../../systems/math/heading.ts';
import { createRandom } from '../../systems/math/index.ts';
import { storesOf } from '../../systems/stores.ts';

/** Drives, brakes and coasts each wheel at random. `most` is the greatest duty. */
const restless = (most) => ({
  loop(robot) {
    for (const motor of [robot.motor('left'), robot.motor('right')]) {
      const draw = robot.random();
      if (draw < 0.1) motor.coast();
      else if (draw < 0.2) motor.brake();
      else motor.drive(most * (2 * robot.random() - 1));
    }
  },
});

/** A swarm car whose axle is ahead of its centre of mass, so that no term is 0 by symmetry. */
const design = {
  extends: 'swarm-car',
  parts: {
    'left-wheel': { x: 0.01 },
    'right-wheel': { x: 0.01, y: -0.035 },
    tail: { type: 'caster', x: -0.05, rollingResistance: 0 },
  },
};
const carOf = (most, parts = {}) =>
  createSimulation({
    robots: [
      {
        id: 'a',
        design: { ...design, parts: { ...design.parts, ...parts } },
        x: 0,
        y: 0,
        controller: restless(most),
        controlRate: 10,
      },
    ],
  });

test('a circuit with one node has the response that elimination gives, on a full battery and on a flat one', () => {
  const modes = new Set();
  let worst = 0;
  for (const sim of [carOf(1), carOf(1, { pack: { soc: 0 } })]) {
    for (let step = 0; step < 600; step++) {
      sim.step();
      const stores = storesOf(sim.world);
      const kept = stores.coefficient.slice();
      expect(lineariseOneNode(stores, 0)).toBe(true);
      const short = stores.coefficient.slice();
      lineariseByMatrix(stores, 0);
      short.forEach((value, at) => {
        // The branches' records lie there too, and hold infinite bounds.
        if (value === stores.coefficient[at]) return;
        worst = Math.max(worst, Math.abs(value - stores.coefficient[at]) / (1 + Math.abs(value)));
      });
      for (let row = 0; row < stores.assembly.branchCount[0]; row++) modes.add(stores.branch.mode[row]);
      stores.coefficient.set(kept);
    }
  }
  expect([...modes].sort()).toEqual([Mode.open, Mode.forward, Mode.backward, Mode.held, Mode.fading]);
  expect(worst).toBeLessThan(1e-12);
});

test('a circuit in which nothing conducts keeps no trace of the branch that was solved before it', () => {
  const hashAfter = (gain) => {
    const sim = carOf(1, { pack: { soc: 0 }, bridge: { quiescent: 0 }, mcu: { current: 0 } });
    for (let step = 0; step < 3; step++) {
      line.gain = gain;
      sim.step();
    }
    return sim.hash();
  };
  expect([hashAfter(-1), hashAfter(Number.NaN)]).toEqual([hashAfter(1), hashAfter(1)]);
});

test('a car on one axle ends each step at the speeds that the sweeps find', () => {
  const [short, swept] = [carOf(0.5), carOf(0.5)].map((sim) => ({ sim, stores: storesOf(sim.world) }));
  expect(short.stores.assembly.axleRecord[0]).not.toBe(NONE);
  swept.stores.assembly.axleRecord[0] = NONE;
  let [fastest, worst] = [0, 0];
  for (let step = 0; step < 600; step++) {
    for (const { sim } of [short, swept]) sim.step();
    for (const shaft of [0, 1]) {
      fastest = Math.max(fastest, Math.abs(short.stores.shaft.speed[shaft]));
      worst = Math.max(worst, Math.abs(short.stores.shaft.speed[shaft] - swept.stores.shaft.speed[shaft]));
    }
  }
  expect(fastest).toBeGreaterThan(5);
  // The sweeps stop short of the answer, by their tolerance.
  expect(worst / fastest).toBeLessThan(0.005);
});

test('taking its tyres’ impulses back is the same as pushing it with their opposites', () => {
  const sim = carOf(0.5);
  sim.step(100);
  const stores = storesOf(sim.world);
  const { body, wheel } = stores;
  const velocity = () => [body.vx[0], body.vy[0], body.yawRate[0]];
  const before = velocity();
  expect(wheel.impulseAcross[0]).not.toBe(0);
  takeBackTyres(stores, 0);
  loadChassis(stores, 0);
  for (const row of [0, 1]) pushChassis(stores, row, wheel.impulseAlong[row], wheel.impulseAcross[row]);
  expect(velocity()).not.toEqual(before);
  storeChassis(stores, 0);
  expect(velocity()).toEqual(before.map((value) => expect.closeTo(value, 14)));
});

test('a heading is within 2⁻⁵² of the cosine and the sine, however far a body has turned', () => {
  const random = createRandom(1, 'yaws');
  const [cosines, sines] = [new Float64Array(1), new Float64Array(1)];
  let worst = 0;
  for (let draw = 0; draw < 50_000; draw++) {
    const yaw = (2 * random() - 1) * 10 ** (9 * random() - 3);
    writeHeading(yaw, cosines, sines, 0);
    worst = Math.max(worst, Math.abs(cosines[0] - Math.cos(yaw)), Math.abs(sines[0] - Math.sin(yaw)));
  }
  expect(worst).toBeLessThanOrEqual(2 ** -52);
  for (const yaw of [0, Math.PI / 2, Math.PI, -Math.PI / 2, Number.NaN]) {
    writeHeading(yaw, cosines, sines, 0);
    expect([cosines[0], sines[0]]).toEqual([Math.cos(yaw), Math.sin(yaw)]);
  }
});
