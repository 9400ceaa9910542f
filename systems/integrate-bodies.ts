import { Body, Geometry } from '../components/body.ts';
import { inBlocks } from './blocks.ts';
import { writeHeading } from './math/heading.ts';
import { type Stores, storesOf } from './stores.ts';
import type { System } from './system.ts';

/** m/s and rad/s. Slower than this is rest. Left to decay, a speed would reach the denormals, which are slow. */
export const REST_SPEED = 1e-12;

/** Semi-implicit Euler: positions move with the velocities that this step has just found. */
export const integrateBodies: System = {
  name: 'integrateBodies',
  phase: 'integration',
  run(world) {
    const stores = storesOf(world);
    inBlocks(world.get(Geometry).sceneryCount, world.table(Body).count, (from, to) => integrate(stores, from, to));
  },
};

function integrate({ body, dt }: Stores, from: number, to: number): void {
  for (let row = from; row < to; row++) {
    if (Math.abs(body.vx[row]) + Math.abs(body.vy[row]) + Math.abs(body.yawRate[row]) < REST_SPEED) {
      body.vx[row] = 0;
      body.vy[row] = 0;
      body.yawRate[row] = 0;
    }
    const yaw = body.yaw[row] + dt * body.yawRate[row];
    body.x[row] += dt * body.vx[row];
    body.y[row] += dt * body.vy[row];
    body.yaw[row] = yaw;
    writeHeading(yaw, body.cos, body.sin, row);
  }
}
