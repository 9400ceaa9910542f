import type { SketchBoard, SketchOpener } from '../arduino/sketch.ts';
import { isPng, parsePng } from '../formats/image.ts';
import { formatPgm } from '../formats/pgm.ts';
import { rewardModules } from '../learning/read.ts';
import { wantArenaFiles } from './arena-files.ts';
import type { BundledFile, Override, SceneBundle, SceneEntry } from './bundle.ts';
import { draftScene, type SceneDraft } from './draft.ts';
import type { FileLoader } from './file-loader.ts';
import { codeOf } from './modules.ts';
import { messageOf, Problems } from './problems.ts';
import { SceneFiles } from './scene-files.ts';
import { loadSketch, possibleSketches } from './sketches.ts';
import { get, type Node, textOf } from './tree.ts';

/** Loads each file that the scene names, and those that they name. */
export async function gather(
  entry: SceneEntry,
  overrides: Override[],
  loader: FileLoader,
  openSketch: SketchOpener,
): Promise<SceneBundle> {
  for (;;) {
    const bundle: SceneBundle = { format: 'voltarena-bundle', entry, files: loader.files, overrides };
    const [wanted, boards] = findWanted(bundle);
    if (wanted.size === 0) return bundle;
    for (const [path, use] of wanted) {
      const board = use === 'module' ? boards?.get(path) : undefined;
      if (board && (await loadSketch(path, { board }, openSketch, loader))) continue;
      await loader.load(path, use);
      if (use === 'content') await unpackImage(await loader.peek(path));
    }
  }
}

/** The files that the scene names and the bundle lacks. Those that it has may name more. */
function findWanted({
  entry,
  overrides,
  files: loaded,
}: SceneBundle): [SceneFiles['wanted'], Map<string, SketchBoard>?] {
  const problems = new Problems();
  const files = new SceneFiles(loaded, problems);
  let draft: SceneDraft | undefined;
  try {
    draft = draftScene(entry, overrides, files, problems);
  } catch (error) {
    // Drafting gives up after too many problems, and each file that is still to come counts as one.
    if (files.wanted.size === 0) throw error;
  }
  if (!draft) return files.wanted.size > 0 ? [files.wanted] : problems.throwAll();
  // A sketch is compiled for its robot's board, which a design that is still to come may name.
  if (files.wanted.size > 0) return [files.wanted];
  const isPath = (node: Node | undefined): node is Node => textOf(node) !== undefined;
  for (const node of [...codeOf(draft), ...rewardModules(draft.root)].filter(isPath)) files.want(node, 'module');
  wantArenaFiles(get(draft.root, 'arena'), files);
  return [files.wanted, possibleSketches(draft)];
}

/** A bundle holds a PNG as the PGM of its greys, so that resolving a scene needs no decoder and need not wait. */
async function unpackImage(file: BundledFile): Promise<void> {
  if (file.content === undefined || !isPng(file.content)) return;
  try {
    file.content = formatPgm(await parsePng(file.content));
  } catch (error) {
    file.fault = messageOf(error);
  }
}
