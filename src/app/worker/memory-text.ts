import { clipped } from '../../scene/wording.ts';

/** What is shown of a memory, which may be huge or hold itself: keys, items of a collection, levels and characters. */
const [MAX_KEYS, MAX_ITEMS, MAX_DEPTH, MAX_TEXT] = [100, 40, 3, 2000];

/** Each key of a controller's memory, with its value as text that a person can read. */
export function describeMemory(memory: Readonly<Record<string, unknown>>): [key: string, text: string][] {
  return Object.keys(memory)
    .slice(0, MAX_KEYS)
    .map((key) => {
      try {
        return [key, clipped(describe(memory[key], 0), MAX_TEXT)];
      } catch {
        return [key, '(reading it throws)'];
      }
    });
}

function describe(value: unknown, depth: number): string {
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));
  if (typeof value === 'function') return 'function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (depth === MAX_DEPTH) return '…';
  // Any other iterable may be a generator, which reading would use up.
  const isList = Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set || value instanceof Map;
  const items: string[] = [];
  for (const item of isList ? (value as Iterable<unknown>) : Object.keys(value)) {
    const isFull = items.length === MAX_ITEMS;
    if (isFull) items.push('…');
    else if (isList) items.push(describe(item, depth + 1));
    else items.push(`${item}: ${describe(Reflect.get(value, String(item)), depth + 1)}`);
    if (isFull) break;
  }
  // A list of lines is most likely a map, and an object's own fields read best as a column.
  const isColumn =
    depth === 0 && items.length > 0 && (!isList || (Array.isArray(value) && typeof value[0] === 'string'));
  if (isColumn) return items.join('\n');
  return isList ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
}
