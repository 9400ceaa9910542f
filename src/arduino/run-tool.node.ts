import { spawn } from 'node:child_process';
import { watchFamily } from '../control/process-family.node.ts';

export interface ToolRun {
  readonly ok: boolean;
  readonly timedOut: boolean;
  /** Standard output, then standard error, without colours. */
  readonly output: string;
}

/** Characters kept of each stream. The first errors are the ones that matter. */
const MOST_OUTPUT = 4 << 20;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours begin with one.
const COLOUR = /\x1b\[[\d;]*[mK]/g;
/** The messages are read, so they must be in English. */
const PLAIN_ENGLISH = { LC_ALL: 'C', LANGUAGE: 'en', ARDUINO_LOCALE: 'en', NO_COLOR: '1' };

/** Runs a program with no shell. After `seconds` it is ended, with all that it has started. */
export function runTool(program: string, args: readonly string[], seconds: number): Promise<ToolRun> {
  const child = spawn(program, args, {
    env: { ...process.env, ...PLAIN_ENGLISH, ARDUINO_UPDATER_ENABLE_NOTIFICATION: 'false' },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  const end = watchFamily(child);
  const streams = ['', ''];
  for (const [index, stream] of [child.stdout, child.stderr].entries()) {
    stream.setEncoding('utf8').on('data', (text) => {
      if (streams[index].length < MOST_OUTPUT) streams[index] += text;
    });
  }
  return new Promise((resolve) => {
    const finish = (ok: boolean, timedOut = false) => {
      clearTimeout(timer);
      end();
      resolve({ ok, timedOut, output: streams.join('\n').replace(COLOUR, '').replaceAll('\r', '') });
    };
    const timer = setTimeout(() => finish(false, true), seconds * 1000);
    child.on('close', (status) => finish(status === 0));
    child.on('error', (error) => {
      streams.push(error.message);
      finish(false);
    });
  });
}
