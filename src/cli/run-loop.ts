import { setImmediate } from 'node:timers/promises';
import { createContext, Script } from 'node:vm';
import type { Simulation } from '../simulation/simulation.ts';
import { PATIENCE, showProgress } from './output.ts';
import type { FileRecording } from './record.ts';

/** ms of stepping between looks at the terminal, the signals and the recordings. */
const SLICE = 100;

/** How the stepping stopped. An interruption may have left the world part way through a step. */
export type Stop = { readonly by: 'end' | 'interruption' } | { readonly by: 'failure'; readonly error: unknown };

/**
 * Runs an action so that Ctrl+C makes it throw. A listener alone would not do: it waits for the event loop, which a
 * controller in an endless loop never gives back.
 */
function interruptible(action: () => void): () => void {
  const [script, context] = [new Script('action()'), createContext({ action })];
  return () => script.runInContext(context, { breakOnSigint: true, displayErrors: false });
}

/** Steps to the end, as `sim.run()` does, writing the recordings and showing progress on the way. */
export async function stepToEnd(sim: Simulation, recording?: FileRecording): Promise<Stop> {
  const start = performance.now();
  const isOver = () => sim.ended !== undefined || sim.steps >= sim.lastStep;
  let batch = 1;
  const stepSlice = () => {
    for (let now = performance.now(), end = now + SLICE; now < end && !isOver(); ) {
      const before = now;
      sim.step(Math.min(batch, sim.lastStep - sim.steps));
      now = performance.now();
      // A small scene's step takes less time than reading the clock does.
      batch = now - before < 1 ? 2 * batch : Math.ceil(batch / 2);
    }
  };
  // With nothing to close, Ctrl+C may simply end the process.
  const advance = recording ? interruptible(stepSlice) : stepSlice;
  let isInterrupted = false;
  const interrupt = () => {
    isInterrupted = true;
  };
  if (recording) process.on('SIGINT', interrupt);
  try {
    while (!isOver() && !isInterrupted) {
      try {
        advance();
      } catch (error) {
        return Object(error).code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED'
          ? { by: 'interruption' }
          : { by: 'failure', error };
      }
      recording?.drain();
      const elapsed = performance.now() - start;
      if (elapsed > PATIENCE) showProgress(describeProgress(sim, elapsed / 1000));
      // The first turn of the event loop may be past the point at which it takes in signals.
      await setImmediate();
      await setImmediate();
    }
    return { by: isInterrupted ? 'interruption' : 'end' };
  } finally {
    process.off('SIGINT', interrupt);
    showProgress('');
  }
}

function describeProgress({ time, lastStep, world }: Simulation, wallSeconds: number): string {
  const limit = Number((lastStep / world.rate).toFixed(1));
  return `${time.toFixed(1)} s of ${limit} s, at ${Number((time / wallSeconds).toPrecision(2))}× real time`;
}
