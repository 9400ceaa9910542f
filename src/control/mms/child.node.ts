import { spawn } from 'node:child_process';
import { closeSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { watchFamily } from '../process-family.node.ts';
import { makePipes } from './pipes.node.ts';
import type { End } from './tape.ts';

/** A running program. */
export interface Child {
  readonly input: Writable;
  readonly output: Readable;
  readonly errors: Readable;
  /** Settles when it has ended, with how. What it wrote last may not have been read yet. */
  readonly ended: Promise<End>;
  /** Ends it and every process that it started. */
  kill(): void;
}

/** Starts a command as the system's shell reads it. */
export function startChild(command: string, folder?: string): Child {
  const pipes = makePipes();
  const child = spawn(command, {
    shell: true,
    cwd: folder,
    // Python otherwise orders a set of strings differently in each run.
    env: { PYTHONHASHSEED: '0', ...process.env },
    stdio: pipes?.theirs ?? 'pipe',
    // A process group on Unix. On Windows it would mean a console of its own, and outliving this process.
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  for (const descriptor of pipes?.theirs ?? []) closeSync(descriptor);
  const kill = watchFamily(child, pipes?.tag);
  const ended = new Promise<End>((resolve) => {
    child.on('error', ({ message }) => resolve(failure(`the program could not be started: ${message}`)));
    child.on('exit', (status, signal) => {
      kill();
      resolve(describeExit(status, signal));
    });
  });
  const sockets = pipes?.ours.map((fd, stream) => new Socket({ fd, readable: stream > 0, writable: stream === 0 }));
  const [input, output, errors] = sockets ?? (child.stdio as unknown as Socket[]);
  // A program may close a stream or die at any time. How it ended says more than a broken pipe does.
  for (const stream of [input, output, errors]) stream.on('error', () => {});
  return { input, output, errors, ended, kill };
}

export const failure = (reason: string): End => ({ type: 'end', reason, failed: true });

/** The statuses with which a shell says that it could not start a command. 9009 is cmd.exe's. */
const NOT_STARTED = new Map([
  [126, 'it is not executable'],
  [127, 'there is no such command'],
  [9009, 'there is no such command'],
]);

function describeExit(status: number | null, signal: string | null): End {
  if (status === 0) return { type: 'end', reason: 'the program ended' };
  const cause = NOT_STARTED.get(status ?? 0);
  if (cause) return failure(`the program could not be started, because ${cause}: try the command in a terminal`);
  // A shell that waited for the program reports its signal as 128 + the number.
  const killer = signal ?? Object.entries(constants.signals).find(([, number]) => 128 + number === status)?.[0];
  return failure(killer ? `the program was killed by ${killer}` : `the program ended with status ${status}`);
}
