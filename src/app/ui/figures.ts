import type { Reading } from '../worker/inspection.ts';

const [DEGREES, TURN] = [180 / Math.PI, 2 * Math.PI];
/** Units that read better in thousandths while they are small. */
const TAKES_MILLI = new Set(['A', 'W', 'J', 'm', 'N*m']);
/** Readings that are a share of a whole. */
const SHARES = new Set(['soc', 'brightness', 'heat', 'duty']);

/** Three significant figures or so, with no exponent and no "−0". */
export function formatNumber(value: number, finest = 3): string {
  const size = Math.abs(value);
  const decimals = Math.min(size >= 99.95 ? 0 : size >= 9.995 ? 1 : size >= 0.9995 ? 2 : 3, finest);
  const text = size.toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  return value < 0 && /[1-9∞]/.test(text) ? `−${text}` : text;
}

export const formatUnit = (unit = '') => unit.replaceAll('*', '·').replace('^2', '²');
const formatShare = (share: number) => `${formatNumber(100 * share, 1)}%`;
export const formatDegrees = (radians: number) => `${formatNumber(radians * DEGREES, 1)}°`;
export const formatRpm = (speed: number) => `${formatNumber((speed * DEGREES) / 6, 0)} rpm`;

/** A value in SI, as a person would write it. */
export function formatQuantity(value: number | null, unit?: string): string {
  if (value === null || Number.isNaN(value)) return '–';
  if (!unit) return formatNumber(value, Number.isInteger(value) ? 0 : 3);
  if (unit === 'rad')
    return Math.abs(value) > 2 * TURN ? `${formatNumber(value / TURN, 1)} turns` : formatDegrees(value);
  const shown = formatUnit(unit);
  if (Math.abs(value) < 5e-5) return `0 ${shown}`;
  if (TAKES_MILLI.has(unit) && Math.abs(value) < 0.9995) return `${formatNumber(1000 * value, 1)} m${shown}`;
  return `${formatNumber(value, 2)} ${shown}`;
}

/** One of a part's readings. */
export function formatReading({ name, value, unit }: Reading, type: string): string {
  if (value === null) return '–';
  if (SHARES.has(name) || (type === 'potentiometer' && name === 'position')) return formatShare(value);
  // A shaft's speed. Only a shooter's ball has one along a line, and signals do not know its unit.
  if (name === 'speed' && (unit === 'rad/s' || type === 'shooter')) return formatRpm(value);
  return formatQuantity(value, name === 'exitSpeed' ? 'm/s' : unit);
}

/** Seconds as a stopwatch shows them. */
export function formatLapTime(seconds: number | null): string {
  if (seconds === null) return '–';
  const hundredths = Math.round(Math.max(seconds, 0) * 100);
  const rest = ((hundredths % 6000) / 100).toFixed(2);
  return hundredths < 6000 ? rest : `${Math.floor(hundredths / 6000)}:${rest.padStart(5, '0')}`;
}

/** `lowestVoltage` as "lowest voltage". */
export const wordsOf = (name: string) => (name === 'soc' ? 'charge' : name.replace(/[A-Z]/g, ' $&').toLowerCase());
