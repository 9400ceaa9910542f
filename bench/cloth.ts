// One RK4 step of a hanging grid with diagonals: the SIMD kernel against our JavaScript, matter-js and a larger grid.
import Matter from 'matter-js';
import { World } from '../components/world.ts';
import { clothHandle, spawnCloths } from '../src/cloth/index.ts';
import { networkOf } from '../src/cloth/network.ts';
import { type ClothSpec, clothSchema } from '../src/cloth/schema.ts';
import { type KernelName, preferKernel } from '../systems/cloth/solver.ts';
import { stepCloths } from '../systems/cloth/step-cloths.ts';
import { judge } from './report.ts';

const RATE = 120;
const SIDE = 128;
const LARGE_SIDE = 400;
const ROUNDS = 12;
/** matter-js is tuned for pixels, so its copy of the grid is in millimetres. */
const MATTER_SCALE = 1000;

interface Contender {
  step(): void;
  /** In each round. */
  readonly steps: number;
  /** Its quickest step so far, ms. */
  best: number;
}

function gridOf(side: number): ClothSpec {
  const springs = { mass: 0.01, stiffness: 30, damping: 0.05, diagonals: true };
  const hanging = { gravity: [0, -9.81], pinned: 'top' };
  return clothSchema.parse({ id: 'c', rows: side, cols: side, spacing: 0.02, ...springs, ...hanging, substeps: 1 });
}

/** The whole system is timed: copying in and out, four force evaluations, and the check for finite values. */
function ours(side: number, kernel: KernelName, steps: number): Contender {
  const world = new World(RATE, 1);
  preferKernel(world, kernel);
  spawnCloths(world, [gridOf(side)]);
  if (clothHandle(world, 'c').kernel !== kernel) throw new Error('WebAssembly SIMD is not available here');
  const step = () => {
    stepCloths.run(world);
    world.step++;
  };
  return { step, steps, best: Number.POSITIVE_INFINITY };
}

/** The same masses and springs as bodies and constraints, at the engine's default iterations. */
function matter(side: number): Contender {
  const { x, y, springs } = networkOf(gridOf(side));
  const engine = Matter.Engine.create();
  const collisionFilter = { group: Matter.Body.nextGroup(true) };
  const bodies = x.map((_, i) =>
    Matter.Bodies.circle(x[i] * MATTER_SCALE, -y[i] * MATTER_SCALE, 4, {
      collisionFilter,
      inertia: Number.POSITIVE_INFINITY,
      isStatic: i < side,
    }),
  );
  const constraints = springs.from.map((from, i) =>
    Matter.Constraint.create({ bodyA: bodies[from], bodyB: bodies[springs.to[i]], stiffness: 0.2, damping: 0.05 }),
  );
  Matter.Composite.add(engine.world, bodies);
  Matter.Composite.add(engine.world, constraints);
  return { step: () => Matter.Engine.update(engine, 1000 / RATE), steps: 2, best: Number.POSITIVE_INFINITY };
}

/** They take turns and each keeps its best, so a busy spell on the machine cannot favour one of them. */
function race(contenders: readonly Contender[]): void {
  for (let round = 0; round < ROUNDS; round++) {
    for (const contender of contenders) {
      for (let i = 0; i < contender.steps; i++) {
        const start = performance.now();
        contender.step();
        contender.best = Math.min(contender.best, performance.now() - start);
      }
    }
  }
}

export function benchCloth(): void {
  const simd = ours(SIDE, 'simd', 30);
  const javascript = ours(SIDE, 'javascript', 30);
  const peer = matter(SIDE);
  const large = ours(LARGE_SIDE, 'simd', 6);
  race([simd, javascript, peer, large]);

  console.log(`\nCloth: one RK4 step of a ${SIDE} × ${SIDE} grid with diagonals`);
  const time = (name: string, { best }: Contender) =>
    console.log(`  ${name.padEnd(44)}${best.toFixed(2).padStart(8)} ms`);
  time('SIMD', simd);
  time('JavaScript', javascript);
  time('matter-js', peer);
  time(`SIMD, ${LARGE_SIDE} × ${LARGE_SIDE}`, large);

  const overPeer = peer.best / simd.best;
  const overJavascript = javascript.best / simd.best;
  const perMass = large.best / (LARGE_SIDE * LARGE_SIDE) / (simd.best / (SIDE * SIDE));
  const times = (ratio: number) => `${ratio.toFixed(2)}×`;
  judge('SIMD speed over matter-js', times(overPeer), '50×', overPeer >= 50);
  judge('SIMD speed over JavaScript', times(overJavascript), '2.2×', overJavascript >= 2.2);
  judge(`time per mass, ${LARGE_SIDE} × ${LARGE_SIDE} over ${SIDE} × ${SIDE}`, times(perMass), '3×', perMass <= 3);
}
