import { decodeText } from '../../formats/text.ts';
import { candidatesFor } from '../../scene/file-loader.ts';
import { resolvePath, stemOf } from '../../scene/paths.ts';
import { baseName, isDocument, isScript } from './content.ts';
import { editDocument, readDocument } from './edit-document.ts';
import type { Change, Content, Files, Work } from './project.ts';

/** From each file's present path to its new one. */
export type Moves = ReadonlyMap<string, string>;

const IMPORT = /(\b(?:from|import|require\s*\()\s*)(['"])(\.\.?\/[^'"\n]*)\2/g;

/** How the file `from` names the file `to`. Both are relative to one folder. */
export function relativePath(from: string, to: string): string {
  const [here, there] = [from.split('/').slice(0, -1), to.split('/')];
  let shared = 0;
  while (shared < here.length && shared < there.length - 1 && here[shared] === there[shared]) shared++;
  return [...here.slice(shared).map(() => '..'), ...there.slice(shared)].join('/');
}

function* stringsIn(value: unknown, at: Change['at'] = []): Generator<[Change['at'], string]> {
  if (typeof value === 'string') yield [at, value];
  if (typeof value !== 'object' || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    yield* stringsIn(inner, [...at, Array.isArray(value) ? Number(key) : key]);
  }
}

/** The main file of the sketch that a folder holds, which has the folder's name unless it is the only one. */
function sketchIn(folder: string, files: Files): string | undefined {
  const prefix = folder.replace(/\/?$/, '/');
  const tabs = [...files.keys()].filter(
    (path) => path.startsWith(prefix) && /^[^/]*\.ino$/i.test(path.slice(prefix.length)),
  );
  return tabs.find((path) => stemOf(path) === baseName(prefix.slice(0, -1))) ?? tabs[0];
}

/** The files with their new paths, and with every import and every path in a scene or a design still true. */
export function moveFiles({ entry, files }: Work, moves: Moves): Map<string, Content> {
  const moved = (path: string) => moves.get(path) ?? path;

  function mendImports(path: string, text: string): string {
    return text.replace(IMPORT, (whole, before: string, quote: string, specifier: string) => {
      const find = (from: string) => candidatesFor(resolvePath(specifier, from));
      const target = find(path).find((candidate) => files.has(candidate));
      if (target === undefined || find(moved(path)).includes(moved(target))) return whole;
      return before + quote + relativePath(moved(path), moved(target)).replace(/^(?!\.\.\/)/, './') + quote;
    });
  }

  function mendPaths(path: string, text: string): string {
    const changes = [...stringsIn(readDocument(text, path))].flatMap(([at, written]) => {
      const named = resolvePath(written, path);
      const target = files.has(named) ? named : at.at(-1) === 'controller' ? sketchIn(named, files) : undefined;
      // What `target` adds to `named` is the sketch's file within its folder.
      if (!target || resolvePath(written + target.slice(named.length), moved(path)) === moved(target)) return [];
      return [{ at, value: relativePath(moved(path), moved(target)) }];
    });
    return changes.length > 0 ? editDocument(text, path, changes) : text;
  }

  return new Map(
    [...files].map(([path, content]) => {
      if (isScript(path)) return [moved(path), mendImports(path, decodeText(content))];
      return [moved(path), path === entry || isDocument(path) ? mendPaths(path, decodeText(content)) : content];
    }),
  );
}

/** The sandbox lets a scene reach only what is in its own folder, so one that reaches further moves to the top. */
export function withSceneOnTop(work: Work): Work {
  const folder = work.entry.slice(0, work.entry.lastIndexOf('/') + 1);
  if ([...work.files.keys()].every((path) => path.startsWith(folder))) return work;
  let entry = baseName(work.entry);
  while (work.files.has(entry)) entry = `scene-${entry}`;
  return { ...work, entry, files: moveFiles(work, new Map([[work.entry, entry]])) };
}

const MENTION =
  /(?<=["']|[:-] +)[^\s"':,#{}[\]][^\n"':,{}[\]]*\.(?:[cm]?[jt]s|jsonc?|ya?ml|txt|maz|num|csv|png|pgm|hex|ino)\b/gi;

/** The files that a file seems to name, for one whose syntax is too broken to say for sure. */
export function mentionedIn(path: string, text: string): string[] {
  if (isScript(path)) return [...text.matchAll(IMPORT)].flatMap((match) => candidatesFor(resolvePath(match[3], path)));
  return isDocument(path) ? (text.match(MENTION) ?? []).map((written) => resolvePath(written, path)) : [];
}
