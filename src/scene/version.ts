import type { Problems } from './problems.ts';
import { get, type Node } from './tree.ts';

/** The newest version of the scene format that this engine reads. */
const SCENE_VERSION = 1;

/** A file from a newer engine is refused whole, since its other keys may mean something else. */
export function isReadableVersion(document: Node, problems: Problems): boolean {
  const version = get(document, 'version');
  if (typeof version?.value !== 'number' || version.value <= SCENE_VERSION) return true;
  const message = `version ${version.value} is newer than this Voltarena reads (${SCENE_VERSION}): update Voltarena`;
  problems.error('newer-version', version, message);
  return false;
}
