import type { Diagnostic } from '../../components/events.ts';
import { formatDiagnostic } from '../scene/problem.ts';

/** Users' text must not steer the terminal, so control characters other than tab and newline are shown by number. */
export function plain(text: string): string {
  return text.replace(/[^\P{Cc}\t\n]/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** ms before a run counts as long, and shows its progress. */
export const PATIENCE = 1000;

let isShowingProgress = false;

/** Rewrites one line of a terminal, or with no text clears it. A file or a pipe gets nothing. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY || (text === '' && !isShowingProgress)) return;
  isShowingProgress = text !== '';
  process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
}

/** A line on standard error, in place of any progress. */
export function say(text: string): void {
  showProgress('');
  console.error(plain(text));
}

export function printDiagnostic(diagnostic: Diagnostic): void {
  const { severity, code, time } = diagnostic;
  const when = time === undefined || code === 'controller-failed' ? '' : ` at ${Number(time.toFixed(3))} s`;
  console.error(plain(`${severity}${when}: ${formatDiagnostic(diagnostic)} [${code}]`));
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, undefined, 2));
}

export const describeLog = ({ time, robot, text }: { time: number; robot: string; text: string }) =>
  `[${time.toFixed(3)} s] ${robot}: ${text}`;

/** Lines with their columns lined up. */
export function tabulate(rows: readonly (readonly string[])[], indent = ''): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  return rows
    .map((row) => (indent + row.map((cell, column) => cell.padEnd(widths[column])).join('  ')).trimEnd())
    .join('\n');
}
