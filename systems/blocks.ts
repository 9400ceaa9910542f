const BLOCK_ROWS = 256;

/**
 * Does the work for the rows from `first` up to `end`, a block at a time and in order.
 *
 * One call over ten thousand rows would be compiled from the middle of its loop, before V8 had seen the lines round
 * it run. V8 can then stay with that code for good, and it is up to twice as slow. Take columns from the stores inside
 * `work`, where the compiler can treat them as constants.
 */
export function inBlocks(first: number, end: number, work: (from: number, to: number) => void): void {
  for (let from = first; from < end; from += BLOCK_ROWS) work(from, Math.min(end, from + BLOCK_ROWS));
}
