import { setImmediate } from 'node:timers/promises';
import { createSimulation } from 'voltarena';
import { INPUTS } from './input-kinds.ts';
import { judge, liveBytes, median } from './report.ts';

const GROWTH = 10;
/** In step with the input is 10×, and quadratic is 100×. Sorting and the processor's caches add a little. */
const BAR = 25;
const ROUNDS = 3;
const WEIGHINGS = 5;
/** Less memory than this is lost in the collector's own variation. */
const LEAST_BYTES = 200_000;

/** ms, the least of some rounds. */
async function timeOf(read: () => unknown): Promise<number> {
  let least = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const [start, startCpu] = [performance.now(), process.cpuUsage()];
    await read();
    // The clock also counts other programs' turns, and the processor's time the collector's threads.
    const { user, system } = process.cpuUsage(startCpu);
    least = Math.min(least, performance.now() - start, (user + system) / 1000);
  }
  return least;
}

/** The bytes that the outcome keeps alive. */
async function weigh(read: () => unknown): Promise<number> {
  // The engine holds on to the world that it last stepped.
  createSimulation({}).step();
  await setImmediate();
  const before = liveBytes();
  const kept = [await read()];
  const bytes = liveBytes() - before;
  kept.pop();
  return bytes;
}

/** Bytes, as a median: V8 may let go of an earlier outcome during one weighing, which is then out by all of that. */
async function memoryOf(read: () => unknown): Promise<number> {
  const weights: number[] = [];
  while (weights.length < WEIGHINGS) weights.push(await weigh(read));
  return Math.max(median(weights), LEAST_BYTES);
}

/** Each kind of input, from its text to a simulation's first step, at a usual size and at ten times that. */
export async function benchInputs(): Promise<void> {
  console.log(`\nInputs at a usual size, and at ${GROWTH} times that`);
  for (const input of INPUTS) {
    const [usual, large] = [input.prepare(input.usual), input.prepare(GROWTH * input.usual)];
    // This loads the code, and displaces what the last kind left in caches, which would be freed during a measurement.
    await input.prepare(input.usual / 2)();
    const usualBytes = await memoryOf(usual);
    const memory = (await memoryOf(large)) / usualBytes;
    // The large one goes first, so that the compiler has warmed up for both.
    const [largeTime, usualTime] = [await timeOf(large), await timeOf(usual)];
    const time = largeTime / usualTime;
    judge(
      `${input.usual.toLocaleString('en')} ${input.name}, ${usualTime.toFixed(1)} ms`,
      `${time.toFixed(1)}× the time, ${memory.toFixed(1)}× the memory`,
      `${BAR}×`,
      time < BAR && memory < BAR,
    );
  }
}
