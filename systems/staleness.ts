import { Assembly } from '../components/assembly.ts';
import type { World } from '../components/world.ts';
import { inBlocks } from './blocks.ts';

/** With fewer robots, making a view of their bytes costs more than it saves. */
const WORDS_FROM = 256;

/** Every bit of `Stale` that is set for some robot. In most steps that spares a system its look at each one. */
export function staleAnywhere(world: World): number {
  const { columns, count } = world.table(Assembly);
  const { stale } = columns;
  const wordCount = count < WORDS_FROM ? 0 : count >> 2;
  let bits = 0;
  if (wordCount > 0) {
    const words = new Int32Array(stale.buffer, stale.byteOffset, wordCount);
    inBlocks(0, wordCount, (from, to) => {
      bits |= unionOf(words, from, to);
    });
  }
  for (let robot = 4 * wordCount; robot < count; robot++) bits |= stale[robot];
  return (bits | (bits >> 8) | (bits >> 16) | (bits >> 24)) & 0xff;
}

function unionOf(words: Int32Array, from: number, to: number): number {
  let bits = 0;
  for (let at = from; at < to; at++) bits |= words[at];
  return bits;
}
