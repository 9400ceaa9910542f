import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_BUDGET } from '../control/mms/budget.ts';
import { refuseMms } from '../control/mms/rules.ts';
import type { MmsOptions } from '../control/mms/run.node.ts';
import { isReplayName } from '../scene/paths.ts';
import { parseDuration, wholeNumber } from './flag-values.ts';

export interface MmsFlags {
  mmsDir?: string;
  mmsStopAtGoal?: boolean;
  mmsPhysical?: boolean;
  mmsResets?: number;
  mmsCommands?: number;
  mmsSilence?: number;
  mmsTimeout?: number;
  mmsOutput?: number;
}

/** `--mms` and the flags that go with it, for a command that runs one mouse. */
export function addMmsOptions(command: Command): Command {
  const description = 'run a mouse written for the mms simulator, as in "python3 Main.py"';
  return addMmsSettings(command.option('--mms <command>', description, parseOnce));
}

/** The flags that go with `--mms`. */
export function addMmsSettings(command: Command): Command {
  const { commands, silence, timeout, output } = DEFAULT_BUDGET;
  return command
    .option('--mms-dir <folder>', 'where to run that command (default: here)')
    .option('--mms-stop-at-goal', 'stop when the mouse first reaches the centre')
    .option('--mms-physical', 'have the wired robot drive the moves, for real time and energy')
    .option('--mms-resets <n>', 'press the reset button when the mouse waits for it, up to n times', wholeNumber())
    .option('--mms-commands <n>', `the most commands that get a reply (default: ${commands})`, wholeNumber())
    .option('--mms-silence <s>', `the longest wait for such a command (default: ${silence})`, parseDuration)
    .option('--mms-timeout <s>', `the most real time that the program may take (default: ${timeout})`, parseDuration)
    .option('--mms-output <mb>', `the most that it may write (default: ${output})`, parseMegabytes);
}

/** Refuses a flag that would do nothing for want of `--mms`. */
export function mmsOptionsOf(flags: MmsFlags & { mms?: unknown; force?: boolean }): MmsOptions {
  const given = Object.keys(flags).find((name) => /^mms[A-Z]/.test(name));
  if (given && flags.mms === undefined) {
    const flag = given.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    refuseMms(`--${flag} is for an mms mouse: add --mms "COMMAND"`);
  }
  return {
    folder: flags.mmsDir,
    stopAtGoal: flags.mmsStopAtGoal,
    physical: flags.mmsPhysical,
    resets: flags.mmsResets,
    commands: flags.mmsCommands,
    silence: flags.mmsSilence,
    timeout: flags.mmsTimeout,
    output: flags.mmsOutput,
    force: flags.force,
  };
}

/** A replay holds the mouse's moves in place of its program. */
export const needsTape = (recordings: readonly string[] = []) => recordings.some(isReplayName);

function parseOnce(text: string, earlier?: string): string {
  if (earlier === undefined) return text;
  throw new InvalidArgumentError('Give one mouse at a time.');
}

function parseMegabytes(text: string): number {
  const value = Number(text.replace(/\s*MB$/i, ''));
  // A sixteenth of it has to fit in one string.
  if (value > 0 && value <= 4000) return value;
  throw new InvalidArgumentError('Give a number of megabytes above 0, and at most 4000.');
}
