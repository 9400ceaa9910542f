import type { Diagnostic } from '../../components/events.ts';
import { formatDiagnostic } from '../scene/problem.ts';
import { clipped } from '../scene/wording.ts';
import type { ControllerProgram } from './program.ts';

/** A controller threw. The message names its file and line, the robot and the simulated time; `cause` is what it threw. */
export class ControllerError extends Error {
  override readonly name = 'ControllerError';
  readonly diagnostic: Diagnostic;

  /** @internal */
  constructor(cause: unknown, program: ControllerProgram, robot: string, time: number) {
    const diagnostic: Diagnostic = {
      severity: 'error',
      code: 'controller-failed',
      robot,
      time,
      file: program.file,
      ...program.locate(cause),
      message: `the controller failed at ${Number(time.toFixed(6))} s: ${clipped(describeThrown(cause))}`,
    };
    super(formatDiagnostic(diagnostic), { cause });
    this.diagnostic = diagnostic;
  }
}

/** What V8 says when a method that uses a private field has no `this`. */
const DETACHED = /^Cannot read properties of undefined \(reading '#/;

function describeThrown(thrown: unknown): string {
  if (!(thrown instanceof Error)) return describeValue(thrown);
  if (DETACHED.test(thrown.message)) return 'a method was called apart from its object: write robot.log(…), not log(…)';
  return thrown.name === 'Error' ? thrown.message : `${thrown.name}: ${thrown.message}`;
}

/** Any value as text, for a log or a message. */
export function describeValue(value: unknown): string {
  // Its source is the compiler's by now, and does not cross the sandbox.
  if (typeof value === 'function') return '[a function]';
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value, (_, item: unknown) => {
      if (typeof item === 'bigint') return String(item);
      const isCollection = item instanceof Map || item instanceof Set || ArrayBuffer.isView(item);
      return isCollection ? Array.from(item as Iterable<unknown>) : item;
    });
  } catch {
    return '[an object that holds itself]';
  }
}
