import type { FinishedRow } from '../batch/table.ts';
import { say, showProgress } from './output.ts';

const BAR_WIDTH = 24;
/** Each is printed once. The rest are in the report. */
const MOST_REASONS = 10;

function describeDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A bar on a terminal. A log gets a line for each tenth of a long sweep. */
export class Progress {
  private readonly total: number;
  private readonly start = performance.now();
  private readonly timer = setInterval(() => showProgress(this.describe()), 250).unref();
  private loggedAt = this.start;
  private loggedRan = 0;
  private readonly reasons = new Set<string>();
  private troubles = 0;
  /** Rows that were finished before this start. */
  kept = 0;
  ran = 0;

  constructor(total: number) {
    this.total = total;
  }

  finish({ row, outcome: { status, reason } }: FinishedRow): void {
    this.ran++;
    if (status !== 'ok') this.troubles++;
    if (status !== 'ok' && this.reasons.size < MOST_REASONS && !this.reasons.has(reason)) {
      this.reasons.add(reason);
      say(`row ${row}: ${status}: ${reason}`);
    }
    const isDue = this.ran - this.loggedRan >= this.total / 10 && performance.now() - this.loggedAt > 5000;
    if (process.stderr.isTTY || !isDue || this.kept + this.ran === this.total) return;
    [this.loggedAt, this.loggedRan] = [performance.now(), this.ran];
    say(this.describe());
  }

  stop(): void {
    clearInterval(this.timer);
    showProgress('');
  }

  private describe(): string {
    const done = this.kept + this.ran;
    const bar = '█'.repeat(Math.floor((BAR_WIDTH * done) / this.total)).padEnd(BAR_WIDTH, '░');
    const left = (((performance.now() - this.start) / 1000) * (this.total - done)) / this.ran;
    const troubles = this.troubles > 0 ? `, ${this.troubles} not ok` : '';
    return `${bar} ${done} of ${this.total} rows${troubles}${this.ran > 0 ? `, ${describeDuration(left)} left` : ''}`;
  }
}
