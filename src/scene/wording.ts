const LONGEST_QUOTE = 60;
const LONGEST_LIST = 24;
const LONGEST_MESSAGE = 2000;

/** The user's text, which may be of any length, cut to `longest` characters: by default, what a diagnostic can carry. */
export const clipped = (text: string, longest = LONGEST_MESSAGE): string =>
  text.length > longest ? `${text.slice(0, longest)}…` : text;

/** A value as a message shows it: short, and on one line. */
export function show(value: unknown): string {
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : `a list of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(clipped(value, LONGEST_QUOTE));
}

/** `a, b or c`. */
export function listOf(names: readonly string[], conjunction = 'or'): string {
  if (names.length > LONGEST_LIST) return `${names.slice(0, LONGEST_LIST).join(', ')}, …`;
  return names.length < 2 ? names.join('') : `${names.slice(0, -1).join(', ')} ${conjunction} ${names.at(-1)}`;
}

/** Edit distance, in which swapping two neighbours counts as one slip. */
function distance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], beforeLast[j - 2] + 1);
      }
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length];
}

/** The known name that was most likely meant, if any is close. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  if (name.length > LONGEST_QUOTE) return undefined;
  const typed = name.toLowerCase();
  let best: string | undefined;
  let bestScore = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const candidate of known) {
    const plain = candidate.toLowerCase();
    const shorter = Math.min(typed.length, plain.length);
    const slips = distance(typed, plain);
    const overlaps = shorter >= 3 && (plain.includes(typed) || typed.includes(plain));
    const score = overlaps ? Math.min(slips, 1.5) : slips;
    if (score < bestScore && slips < Math.max(typed.length, plain.length)) [best, bestScore] = [candidate, score];
  }
  return best;
}

/** The cure for a name that is not known: the nearest one, or else all of them. */
export function suggest(name: string, known: Iterable<string>, whenNone = 'there are none'): string {
  const names = [...known];
  const close = nearest(name, names);
  if (close !== undefined) return `did you mean "${close}"?`;
  return names.length === 0 ? whenNone : `use ${listOf(names)}`;
}
