import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { loadScene } from '../node.ts';
import type { SceneBundle } from '../scene/bundle.ts';
import type { FileReader } from '../scene/file-loader.ts';
import { parseSetting } from '../scene/settings.ts';
import { refusal } from './exit.ts';
import { collect } from './flag-values.ts';

export interface SceneOptions {
  seconds?: number | string;
  seed?: number;
  set?: string[];
  controller?: string;
  design?: string;
  force?: boolean;
  sandbox?: boolean;
  /** With --row, that row's scene, which the other flags have changed already. */
  bundle?: SceneBundle;
}

/** How `--help` describes the file of a command that reads a scene. */
export const SCENE_FILE = 'a scene (JSON or YAML), a replay, or a bare maze, track, map, sketch or .hex';

/** The flags of every command that reads a scene. */
export function addSceneOptions(command: Command): Command {
  return command
    .option('--seconds <s>', 'how long to run, in simulated time', numberOrText)
    .option('--seed <n>', 'the seed of all noise and scatter', parseSeed)
    .option('--set <path=value>', 'replace a value of the scene, as in robots.0.count=50 (repeatable)', collect)
    .option('--controller <file>', "replace every robot's controller")
    .option('--design <name|file>', "replace every robot's design")
    .option('--force', 'run in spite of wiring errors, and act them out')
    .option('--sandbox', "run the scene's code with no access to this computer, and with limits on time and memory");
}

/** Lets the command's file be a sweep's folder. The row supplies the scene, and any flag that is not given. */
export function addRowOption(command: Command): Command {
  const description = "take this row of a sweep, whose folder is given in the file's place";
  return command.option('--row <n>', description, parseRow).hook('preAction', async () => {
    const { row, ...flags } = command.opts<SceneOptions & { row?: number }>();
    const [path = '.'] = command.args;
    if (row === undefined) {
      if (command.args.length === 0 || !existsSync(join(path, 'sweep.json'))) return;
      throw refusal('usage', "is a sweep's folder: add --row N, with a number from its results.csv", path);
    }
    const supplied = await (await import('./row.ts')).loadRow(path, row, flags);
    for (const [name, value] of Object.entries(supplied)) {
      command.setOptionValue(name, command.getOptionValue(name) ?? value);
    }
  });
}

export async function loadFromOptions(
  file: string,
  { seconds, seed, set = [], controller, design, sandbox, bundle }: SceneOptions,
  read?: FileReader,
): Promise<SceneBundle> {
  if (bundle) return loadScene(bundle, { sandbox });
  return loadScene(file, { seconds, seed, controller, design, sandbox, read, set: set.map(parseSetting) });
}

/** Text is left for the scene's reader, which knows units. */
const numberOrText = (text: string) => (text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text);

function parseRow(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number from the column "row" of results.csv.');
}

function parseSeed(text: string): number {
  if (/^-?\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}
