import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { LIMITS } from '../scene/limits.ts';
import { DIMENSIONS, type Dimension } from '../scene/unit-table.ts';
import { parseQuantity } from '../scene/units.ts';
import { show } from '../scene/wording.ts';
import { refusal } from './job.ts';

export type PathTest = (path: string) => boolean;

const FIGURE = String.raw`[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?`;
/** `1..30`, `0.5..2:0.25` or `20..40:5 mm`. */
const RANGE = new RegExp(String.raw`^(${FIGURE})\s*\.\.\s*(${FIGURE})(?:\s*:\s*(${FIGURE}))?\s*([\p{L}%°].*)?$`, 'u');

/** JSON if it can be, and otherwise text, as with --set. */
export function parseValue(text: string): unknown {
  try {
    const value = JSON.parse(text);
    // A job is JSON, in which an overflow would become null, and so the scene's default.
    return typeof value === 'number' && !Number.isFinite(value) ? text : value;
  } catch {
    return text;
  }
}

/** A number, or text that is a number with a unit, in SI. */
export function toSI(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  if (typeof value !== 'string' || !/^[+-]?\.?\d/.test(value) || Number.isFinite(Number(value))) return undefined;
  for (const dimension of Object.keys(DIMENSIONS) as Dimension[]) {
    const reading = parseQuantity(value, dimension);
    if (reading.value !== undefined) return reading.value;
  }
  return undefined;
}

export const labelOf = (value: unknown) => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** Splits at the commas that are outside brackets and double quotes. */
function splitList(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"|./gs)) {
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (token === ',' && depth <= 0) items.push('');
    else items[items.length - 1] += token;
  }
  return items.map((item) => item.trim());
}

function expandRange([text, from, to, by = '1', unit]: RegExpExecArray, flag: string): unknown[] {
  const [first, last] = [Number(from), Number(to)];
  const step = Math.abs(Number(by)) * (last < first ? -1 : 1);
  if (!Number.isFinite(last - first + step)) throw refusal(`${flag}: ${show(text)} is too large: give smaller figures`);
  if (step === 0) throw refusal(`${flag}: ${show(text)} has a step of 0: write it like 0..1:0.25`);
  const count = Math.floor((last - first) / step + 1e-9) + 1;
  if (count > LIMITS.sweepRows)
    throw refusal(`${flag}: ${show(text)} is ${count} values: the most is ${LIMITS.sweepRows}`);
  if (count === 1 && first !== last) throw refusal(`${flag}: ${show(text)} needs a smaller step, as in 0..1:0.25`);
  const isWhole = Number.isInteger(first) && Number.isInteger(step);
  // Rounded to 14 digits of the largest figure, so that 0.1 + 0.2 is 0.3 and −0.3 + 0.3 is 0.
  const decimals = Math.min(100, Math.max(0, 13 - Math.floor(Math.log10(Math.max(Math.abs(first), Math.abs(last))))));
  return Array.from({ length: count }, (_, index) => {
    const value = isWhole ? first + index * step : Number((first + index * step).toFixed(decimals)) + 0;
    return unit ? `${value} ${unit}` : value;
  });
}

/** Numbers within names count as numbers, so that maze-2 comes before maze-10, in every locale. */
const sortKeyOf = (path: string) => `${path.replace(/\d+/g, (digits) => digits.padStart(20, '0'))}\0${path}`;

function expandGlob(pattern: string, flag: string, isOutput: PathTest): string[] {
  const slashed = sep === '\\' ? pattern.replaceAll('\\', '/') : pattern;
  const absolute = /^(\/|[a-z]:\/)/i.test(slashed);
  const options = { absolute, onlyFiles: false, onlyDirectories: slashed.endsWith('/'), expandDirectories: false };
  const paths = globSync(slashed, { ...options, caseSensitiveMatch: false })
    .map((path) => path.replace(/(?<=.)\/$/, ''))
    .filter((path) => !isOutput(path));
  if (paths.length > 0) return paths.sort((a, b) => (sortKeyOf(a) < sortKeyOf(b) ? -1 : 1));
  const cure = 'check the path, which is relative to the working folder, or put text in double quotes';
  throw refusal(`${flag}: ${show(pattern)} matches no file or folder: ${cure}`);
}

/** A list whose items are values, ranges and globs, with each value once. No glob gives a sweep's own output. */
export function parseValues(text: string, flag: string, isOutput: PathTest = () => false): unknown[] {
  const values = splitList(text).flatMap((item) => {
    if (item === '') throw refusal(`${flag}: a value is empty: write a list like 1,2,3, or "" for empty text`);
    const range = RANGE.exec(item);
    if (range) return expandRange(range, flag);
    const value = parseValue(item);
    const isGlob = value === item && /[*?[{]/.test(item) && isDynamicPattern(item) && toSI(item) === undefined;
    return isGlob && !existsSync(item) ? expandGlob(item, flag, isOutput) : [value];
  });
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}
