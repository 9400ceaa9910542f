// One RK4 step of a hanging grid with diagonals: the SIMD kernel against our JavaScript, matter-js and a larger grid.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { World } from '../components/world.ts';
import { clothHandle, spawnCloths } from '../src/cloth/index.ts';
import { networkOf } from '../src/cloth/network.ts';
import { type ClothSpec, clothSchema } from '../src/cloth/schema.ts';
import { type KernelName, preferKernel } from '../systems/cloth/solver.ts';
import { stepCloths } from '../systems/cloth/step-cloths.ts';
import type { ClothLayout } from './cloth-thread.ts';
import { judge, timed } from './report.ts';

const RATE = 120;
const SIDE = 128;
const LARGE_SIDE = 400;
const ROUNDS = 12;
/** Built beside this file. */
const THREAD = 'cloth-thread.js';

interface Contender {
  /** Takes one step, and gives its ms. */
  step(): number | Promise<number>;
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
  return { step: () => timed(step), steps, best: Number.POSITIVE_INFINITY };
}

async function matter(side: number): Promise<Contender & { thread: Worker }> {
  const { x, y, springs } = networkOf(gridOf(side));
  const workerData: ClothLayout = { x, y, pinned: side, from: springs.from, to: springs.to, rate: RATE };
  const thread = new Worker(new URL(THREAD, import.meta.url), { workerData });
  await once(thread, 'message');
  async function step(): Promise<number> {
    thread.postMessage('step');
    return (await once(thread, 'message'))[0];
  }
  return { step, steps: 2, best: Number.POSITIVE_INFINITY, thread };
}

/** They take turns and each keeps its best, so a busy spell on the machine cannot favour one of them. */
async function race(contenders: readonly Contender[]): Promise<void> {
  for (let round = 0; round < ROUNDS; round++) {
    for (const contender of contenders) {
      for (let i = 0; i < contender.steps; i++) contender.best = Math.min(contender.best, await contender.step());
    }
  }
}

export async function benchCloth(): Promise<void> {
  const simd = ours(SIDE, 'simd', 30);
  const javascript = ours(SIDE, 'javascript', 30);
  const peer = await matter(SIDE);
  const large = ours(LARGE_SIDE, 'simd', 6);
  await race([simd, javascript, peer, large]);
  await peer.thread.terminate();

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
