// matter-js's copy of the cloth, in a thread that is free of the engine, for the reasons in peer-thread.ts.
import { parentPort, workerData } from 'node:worker_threads';
import Matter from 'matter-js';
import { timed } from './report.ts';

/** Masses in m, of which the first `pinned` are fixed, and the two ends of each spring. */
export interface ClothLayout {
  readonly x: readonly number[];
  readonly y: readonly number[];
  readonly pinned: number;
  readonly from: readonly number[];
  readonly to: readonly number[];
  readonly rate: number;
}

/** matter-js is tuned for pixels, so its copy of the grid is in millimetres. */
const SCALE = 1000;

// The same masses and springs as bodies and constraints, at the engine's default iterations.
const { x, y, pinned, from, to, rate }: ClothLayout = workerData;
const engine = Matter.Engine.create();
const collisionFilter = { group: Matter.Body.nextGroup(true) };
const bodies = x.map((_, i) =>
  Matter.Bodies.circle(x[i] * SCALE, -y[i] * SCALE, 4, {
    collisionFilter,
    inertia: Number.POSITIVE_INFINITY,
    isStatic: i < pinned,
  }),
);
const constraints = from.map((_, i) =>
  Matter.Constraint.create({ bodyA: bodies[from[i]], bodyB: bodies[to[i]], stiffness: 0.2, damping: 0.05 }),
);
Matter.Composite.add(engine.world, bodies);
Matter.Composite.add(engine.world, constraints);
parentPort?.on('message', () => parentPort?.postMessage(timed(() => Matter.Engine.update(engine, 1000 / rate))));
parentPort?.postMessage('ready');
