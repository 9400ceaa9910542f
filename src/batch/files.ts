import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';

type Content = Uint8Array | Iterable<string>;

/** Characters gathered before a write. */
const CHUNK = 1 << 20;

function writeDraft(path: string, content: Content, mode?: number): void {
  const descriptor = openSync(path, 'w', mode);
  try {
    let waiting = '';
    for (const piece of content instanceof Uint8Array ? [] : content) {
      waiting += piece;
      if (waiting.length < CHUNK) continue;
      writeFileSync(descriptor, waiting);
      waiting = '';
    }
    writeFileSync(descriptor, content instanceof Uint8Array ? content : waiting);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Writes beside the file and then renames, so that a kill or a full disk leaves the old file or the new one, and
 * never a part. A link stays a link, and a private file private.
 */
export function writeWhole(path: string, content: Content): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) {
    // Renaming would put a plain file in the place of a pipe or a device, such as /dev/null.
    writeFileSync(path, content instanceof Uint8Array ? content : [...content].join(''));
    return;
  }
  const target = old ? realpathSync(path) : path;
  const draft = `${target}.part`;
  try {
    writeDraft(draft, content, old?.mode);
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw error;
  }
}
