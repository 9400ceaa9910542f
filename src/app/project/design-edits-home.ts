import { KITS } from '../../parts/kits/index.ts';
import { LIMITS } from '../../scene/limits.ts';
import { resolvePath } from '../../scene/paths.ts';
import { type Data, freeName, isData, type Path } from './data.ts';
import type { Documents } from './documents.ts';
import type { DesignAddress } from './outline.ts';
import type { Change } from './project.ts';

/** Where a design's edits are written. */
export interface Home {
  readonly file: string;
  readonly at: Path;
  /** The design there. For a kit, it is one that extends the kit, and is not in the file yet. */
  readonly own: Data;
  /** For a kit: what points its robots at the new design. */
  readonly adoption?: readonly Change[];
}

function adoptKit(documents: Documents, at: Path, kit: string): Home {
  const { entry } = documents;
  const own = { extends: documents.at(entry, at) };
  if (at.at(-1) !== 'design' || at.length !== 3) return { file: entry, at, own, adoption: [] };
  const designs = documents.past(['designs']);
  const name = freeName(`my-${kit}`, (key) => documents.at(entry, [...designs, key]) !== undefined);
  const robots = documents.open(documents.at(entry, ['robots']));
  const adoption = (Array.isArray(robots) ? robots : [])
    .map((_, index) => documents.trace(['robots', index, 'design']))
    .filter((path) => documents.open(documents.at(entry, path)) === kit)
    .map((path) => ({ at: [...path], value: name }));
  return { file: entry, at: [...designs, name], own, adoption };
}

/** Follows a design's name through keys, variables and files, as the engine does, to where it is written out. */
export function findHome(documents: Documents, address: DesignAddress): Home | undefined {
  const { entry } = documents;
  let at = documents.trace(address);
  let key = address[0] === 'designs' ? address[1] : undefined;
  for (let depth = 0; depth <= LIMITS.extendsDepth; depth++) {
    const value = documents.open(documents.at(entry, at));
    if (isData(value)) return { file: entry, at: documents.past(at), own: value };
    if (typeof value !== 'string') return undefined;
    const declared = documents.trace(['designs', value]);
    if (value !== key && documents.at(entry, declared) !== undefined) [at, key] = [declared, value];
    else if (Object.hasOwn(KITS, value)) return adoptKit(documents, at, value);
    else {
      const file = resolvePath(value, entry);
      const own = documents.at(file, []);
      return isData(own) ? { file, at: [], own } : undefined;
    }
  }
  return undefined;
}
