import { writeWhole } from '../batch/files.ts';
import { readFromDisk } from '../scene/disk.node.ts';
import { messageOf } from '../scene/problems.ts';
import { refusal } from './exit.ts';

export const missingFile = (file: string) =>
  refusal('unreadable-file', 'does not exist: check the path, which is relative to the working folder', file);

export async function readInput(file: string): Promise<Uint8Array> {
  const content = await readFromDisk(file).catch((error) => {
    throw refusal('unreadable-file', `cannot be read: ${messageOf(error)}`, file);
  });
  if (!content) throw missingFile(file);
  return content;
}

export function writeOutput(file: string, text: string): void {
  try {
    writeWhole(file, [text]);
  } catch (error) {
    const cure = 'check that its folder exists, is yours and has room';
    throw refusal('unwritable-file', `cannot be written (${Object(error).code}): ${cure}`, file);
  }
}

/** A path as the user would type it in the command that we suggest next. */
export const asArgument = (path: string) => (/^[\w./\\:-]+$/.test(path) ? path : `"${path}"`);
