// Readers of flags' values that several commands share. Commander names the flag before each message.
import { InvalidArgumentError } from 'commander';
import { parseQuantity } from '../scene/units.ts';

export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function collectSignals(text: string, earlier: string[] = []): string[] {
  const paths = text
    .split(',')
    .map((path) => path.trim())
    .filter(Boolean);
  if (paths.length === 0) throw new InvalidArgumentError('Name at least one signal.');
  return [...earlier, ...paths];
}

export function wholeNumber(least = 0, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} up` : `${least} to ${most}`;
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${range}.`);
  };
}

export const parseWorkers = wholeNumber(1, 1024);

export function parseRate(text: string): number {
  const { value = 0 } = parseQuantity(text, 'frequency');
  if (value > 0) return value;
  throw new InvalidArgumentError('Give a rate above 0, such as 50 or "1 kHz".');
}

export function parseDuration(text: string): number {
  const { value = 0 } = parseQuantity(text, 'time');
  if (value > 0) return value;
  throw new InvalidArgumentError('Give a time above 0, such as 30 or "5 min".');
}
