import { decodeText } from '../../formats/text.ts';
import type { SceneBundle } from '../../scene/bundle.ts';
import type { FileReader } from '../../scene/file-loader.ts';
import { isReplayName, resolvePath, stemOf } from '../../scene/paths.ts';
import { bakeOverrides } from './bake.ts';
import { editDocument } from './edit-document.ts';
import { formatJson } from './edit-json.ts';
import type { Change, Files, Work } from './project.ts';
import { addUnread } from './recording-reader.ts';
import { type Moves, mentionedIn, moveFiles, relativePath, withSceneOnTop } from './references.ts';

/** Both are absolute, and end in a slash. */
export interface Folders {
  /** What relative paths start from. */
  working: string;
  stock: string;
}

/** Whether a file that would not load is text that can be mended in the page, where the same error will meet it. */
export const isMendable = (path: string, files: Files) => typeof files.get(path) === 'string' && !isReplayName(path);

/** A file with a mistake in its syntax names no others, but once it is mended they will be needed. */
export async function readPastMistakes(files: Files, bundle: SceneBundle | undefined, read: FileReader): Promise<void> {
  if (bundle?.recorded || bundle?.sandbox) return;
  const isBroken = (path: string) => {
    const file = bundle?.files[path];
    return !file || Boolean(file.module?.error) || (file.document !== undefined && file.document.data === undefined);
  };
  // `read` adds to the files, and so to this loop.
  for (const [path, content] of files) {
    if (!isBroken(path)) continue;
    for (const named of mentionedIn(path, decodeText(content))) {
      if (!files.has(named)) await read(named).catch(() => undefined);
    }
  }
}

/** Puts the user's files into one folder, as they lie to each other, and the stock's among them. */
function movesOf(paths: string[], { working, stock }: Folders): Moves {
  const absolute = paths.map((path) => [path, resolvePath(path, working)] as const);
  const own = absolute.filter(([, full]) => !full.startsWith(stock));
  let shared = own[0]?.[1].replace(/[^/]*$/, '') ?? '';
  while (!own.every(([, full]) => full.startsWith(shared))) shared = shared.replace(/[^/]*\/$/, '');
  const inner = (full: string) => full.slice(shared.length).replace(/^\/+/, '').replaceAll(':', '');
  const moves = new Map(own.map(([path, full]) => [path, inner(full)]));
  const stocked = absolute.filter(([path]) => !moves.has(path));
  const taken = new Set([...moves.values()].map((path) => path.toLowerCase()));
  const folder = stocked.some(([, full]) => taken.has(full.slice(stock.length))) ? 'stock/' : '';
  for (const [path, full] of stocked) moves.set(path, folder + full.slice(stock.length));
  return moves;
}

/**
 * Makes a scene stand alone: its files in one folder, and its overrides written into it, so that a bare maze gets a
 * scene of its own. `read` has the files that were read for the bundle, which is missing if the scene would not parse.
 */
export function gatherWork(opened: string, read: Files, bundle: SceneBundle | undefined, folders: Folders): Work {
  // A replay is only the wrapping of its files.
  const files = new Map(bundle?.recorded ? [] : read);
  addUnread(files, bundle);
  let oldEntry = bundle?.entry ?? opened;
  if (typeof oldEntry !== 'string') {
    const text = `${formatJson(oldEntry)}\n`;
    oldEntry = `${stemOf(opened)}.json`;
    files.set(oldEntry, text);
  }
  const moves = movesOf([...files.keys()], folders);
  const entry = moves.get(oldEntry) ?? oldEntry;
  const work = { entry, files: moveFiles({ entry: oldEntry, files }, moves), sandbox: Boolean(bundle?.sandbox) };
  if (!bundle?.overrides.length) return work;

  const changes: Change[] = bakeOverrides(bundle, (path) => {
    // A sketch may be named by its folder, which is none of the files.
    const target = moves.get(path) ?? moves.get(bundle.files[path]?.sketch?.main ?? '');
    return target && relativePath(entry, target);
  });
  // What the stock scene says of itself does not fit the user's maze or track.
  const isBare = bundle.overrides[0].flag === 'the file to run';
  const notes = [
    { at: ['title'], value: stemOf(opened).replace(/^\$/, '$$$$') },
    { at: ['description'], value: undefined },
  ];
  const text = editDocument(decodeText(work.files.get(entry) ?? ''), entry, [...(isBare ? notes : []), ...changes]);
  work.files.set(entry, text);
  return withSceneOnTop(work);
}
