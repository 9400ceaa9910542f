import type { Diagnostic } from '../../components/events.ts';
import { clipped } from './wording.ts';

const LONGEST_KEY = 200;

/** `file:line:column: key: message`, with as much of the place as is known. */
export function formatDiagnostic({ file, line, column, key, robot, message }: Diagnostic): string {
  const position = [file, line, line === undefined ? undefined : column].filter((part) => part !== undefined).join(':');
  return [position, robot === undefined ? clipped(key ?? '', LONGEST_KEY) : `robot ${robot}`, message]
    .filter(Boolean)
    .join(': ');
}

/** Input that was refused. It carries every problem that was found, not only the first. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(formatDiagnostic).join('\n'));
    this.diagnostics = diagnostics;
  }
}
