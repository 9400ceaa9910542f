import { describe, expect, test } from 'vitest';
import { TRIALS } from '../physics/support.ts';
import { mean } from '../sensors/support.ts';
import { carWith, shipped } from './support.ts';

const SEEDS = Array.from({ length: 3 * TRIALS }, (_, index) => index + 1);
const TIME = 60_000;

/** The shipped controllers, with one thing taken away for the control. */
async function outcome(name, settings) {
  const sim = await shipped(name, settings);
  const start = sim.result().measures;
  return { start, ...sim.run() };
}

const deaf = { 'robots.0.design': carWith({ radio: { loss: 1 } }) };

describe.each(SEEDS)('seed %i', (seed) => {
  test('avoiding cars keep moving, and blind ones jam', { timeout: TIME }, async () => {
    const settings = { seed, seconds: 8, 'robots.0.count': 30 };
    const blindly = (robot) => ['left', 'right'].map((id) => robot.motor(id).drive(0.8));
    const seeing = await outcome('swarm', settings);
    const control = await outcome('swarm', { ...settings, 'robots.0.controller': blindly });
    expect(seeing.measures.meanSpeed).toBeGreaterThan(0.25);
    expect(control.measures.meanSpeed).toBeLessThan(seeing.measures.meanSpeed / 2);
  });

  test('a flock agrees on a heading sooner than it can without its radios', { timeout: TIME }, async () => {
    const settings = { seed, seconds: 8 };
    const { start, measures } = await outcome('flocking', settings);
    expect(start.polarisation).toBeLessThan(0.4);
    expect(measures.polarisation).toBeGreaterThan(0.9);
    expect((await outcome('flocking', { ...settings, ...deaf })).measures.polarisation).toBeLessThan(0.6);
  });

  test('a cluster grows only if robots prefer large ones', { timeout: TIME }, async () => {
    // Half the shipped swarm, on half the floor. Clusters form and break by chance, so the last 20 s are averaged.
    const settings = { seed, seconds: 50, 'robots.0.count': 15, 'arena.width': 2.5, 'arena.height': 2.5 };
    const course = async (stickiness) => {
      const sim = await shipped('aggregation', { ...settings, 'robots.0.params.stickiness': stickiness });
      const each = Array.from({ length: 50 }, () => {
        const { largestCluster } = sim.result().measures;
        sim.step(120);
        return largestCluster;
      });
      return { start: each[0], late: mean(each.slice(30)) };
    };
    const { start, late } = await course(0.6);
    expect(start).toBeLessThan(0.4);
    expect(late).toBeGreaterThan(0.65);
    expect((await course(0)).late).toBeLessThan(0.5);
  });

  test('foragers bring items home and recharge, and without a pad they go flat', { timeout: TIME }, async () => {
    // Time spent on the pad pays only after the others have gone flat.
    const settings = { seed, seconds: 60 };
    const { start, measures, robots, diagnostics } = await outcome('foraging', settings);
    expect([start.items, diagnostics]).toEqual([0, []]);
    expect(measures.items).toBeGreaterThanOrEqual(15);
    expect(measures.lowestCharge).toBeGreaterThan(0.05);
    const joules = Object.values(robots).reduce((sum, { energy }) => sum + energy.supplied, 0);
    expect(measures.itemsAJoule).toBeCloseTo(measures.items / joules, 9);
    for (const { parts, energy } of Object.values(robots)) {
      expect(parts.charger.energy).toBeGreaterThan(10);
      expect(Math.abs(energy.residual) / energy.supplied).toBeLessThan(0.005);
    }
    const control = await outcome('foraging', { ...settings, 'arena.pads': [] });
    expect(Object.values(control.robots).map(({ parts }) => parts.pack.soc)).toEqual([0, 0, 0, 0, 0]);
    expect(control.measures.items).toBeLessThan(measures.items);
  });
});
