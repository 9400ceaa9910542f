import type { Diagnostic } from '../../components/events.ts';
import { LIMITS } from '../scene/limits.ts';
import { InputError } from '../scene/problem.ts';

/** Counted from 1. A binary file has neither. */
export type Place = Pick<Diagnostic, 'line' | 'column'>;

const MOST_LISTED = 20;

/** Collects what is wrong with one maze file, so that it can all be reported at once. */
export class MazeProblems {
  readonly warnings: Diagnostic[] = [];
  private readonly errors: Diagnostic[] = [];
  private unlisted = 0;
  private readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  error(message: string, place: Place = {}): void {
    if (this.errors.length < MOST_LISTED) this.errors.push(this.describe('error', message, place));
    else this.unlisted++;
  }

  warn(message: string, place: Place = {}): void {
    this.warnings.push(this.describe('warning', message, place));
  }

  /** Refuses the file for a problem that leaves nothing more to check. */
  refuse(message: string, place: Place = {}): never {
    this.error(message, place);
    throw this.toError();
  }

  refuseIfAny(): void {
    if (this.errors.length > 0) throw this.toError();
  }

  refuseIfTooLarge(cols: number, rows: number, place: Place): void {
    if (cols <= LIMITS.mazeSide && rows <= LIMITS.mazeSide) return;
    this.refuse(
      `this makes the maze ${cols} × ${rows} cells: keep it within ${LIMITS.mazeSide} × ${LIMITS.mazeSide}`,
      place,
    );
  }

  private describe(severity: Diagnostic['severity'], message: string, place: Place): Diagnostic {
    return {
      severity,
      code: severity === 'error' ? 'invalid-maze' : 'maze-repaired',
      message,
      file: this.file,
      ...place,
    };
  }

  private toError(): InputError {
    const rest = this.describe('error', `and ${this.unlisted} more: mend the problems above, then try again`, {});
    return new InputError(this.unlisted > 0 ? [...this.errors, rest] : this.errors);
  }
}
