import type { SceneBundle } from '../../scene/bundle.ts';
import { type DesignDraft, mergeDesign } from '../../scene/design-merge.ts';
import { draftScene } from '../../scene/draft.ts';
import { readPart } from '../../scene/parts.ts';
import { InputError } from '../../scene/problem.ts';
import { Problems } from '../../scene/problems.ts';
import { SceneFiles } from '../../scene/scene-files.ts';
import { get, textOf, toTree } from '../../scene/tree.ts';
import { Vars } from '../../scene/vars.ts';
import { changesBetween, type Data, isSame } from './data.ts';
import {
  copyOf,
  put,
  type Rewrite,
  rewriteChassis,
  rewriteGround,
  rewriteLayout,
  rewriteParts,
  unlessEmpty,
} from './design-edits-fields.ts';
import { findHome } from './design-edits-home.ts';
import {
  applyToMeaning,
  type Context,
  type DesignEdit,
  type Meaning,
  refuse,
  tableOf,
} from './design-edits-meaning.ts';
import { rewriteWiring, wiresOf } from './design-edits-wires.ts';
import { loadDesigns } from './designs.ts';
import { Documents } from './documents.ts';
import { editDocument, readDocument } from './edit-document.ts';
import { type DesignAddress, kindsFor, layoutOf, readLeniently, writtenOf } from './outline.ts';
import type { Change, EditOptions, Project } from './project.ts';
import { followPartRename } from './renames.ts';

export type { DesignEdit };

const draftOf = ({ entry, overrides, files }: SceneBundle, problems = new Problems()) =>
  draftScene(entry, overrides, new SceneFiles(files, problems), problems);

const merge = (own: Data, base: DesignDraft | undefined, { fill }: Context) =>
  mergeDesign('', base, fill(own), new Problems());

function meaningOf(draft: DesignDraft, { kinds }: Context): Meaning {
  const table = new Map([...draft.parts].map(([id, node]) => [id, readPart(id, node, kinds, new Problems())]));
  return {
    chassis: draft.chassis && writtenOf(draft.chassis),
    ground: textOf(draft.ground) ?? 'common',
    parts: new Map([...draft.parts].map(([id, node]) => [id, writtenOf(node)])),
    wires: wiresOf(draft.wiring, table),
    layout: layoutOf(draft),
  };
}

function rewriteWires({ own, base, after, documents }: Rewrite, context: Context): void {
  const list = (value: unknown) => [documents.open(value) ?? []].flat();
  const targets = Object.entries(copyOf(own.rewire, documents)).map(([pin, to]) => [pin, documents.open(to)]);
  const said = { wires: list(own.wires), unwire: list(own.unwire), rewire: Object.fromEntries(targets) };
  const inherited = base && merge({ parts: own.parts }, base, context).wiring;
  const rewritten = rewriteWiring(said, inherited, after.wires, tableOf(after, context), context);
  for (const key of ['unwire', 'rewire', 'wires'] as const) {
    if (!isSame(said[key], rewritten[key])) put(own, key, unlessEmpty(rewritten[key]));
  }
}

function rewrite(own: Data, base: DesignDraft | undefined, edit: DesignEdit, documents: Documents, context: Context) {
  const before = meaningOf(merge(own, base, context), context);
  const after = { ...before, parts: new Map(before.parts), layout: new Map(before.layout) };
  applyToMeaning(after, edit, context);
  const job = { own, base, before, after, documents };
  rewriteChassis(job);
  rewriteGround(job);
  rewriteParts(job, edit);
  // Even with the same wires, new parts may need new words: one that takes a removed part's id would inherit its wires.
  const isInherited = base && !isSame([...before.parts], [...after.parts]);
  if (isInherited || !isSame(before.wires, after.wires)) rewriteWires(job, context);
  rewriteLayout(job);
}

/** The changes to one file that make these edits. Throws an `InputError` if they would bring the design a new fault. */
function planDesignEdits(
  bundle: SceneBundle,
  address: DesignAddress,
  edits: readonly DesignEdit[],
): { file: string; changes: Change[] } {
  const problems = new Problems();
  const scene = draftOf(bundle, problems);
  const draft =
    address[0] === 'robots'
      ? scene?.robots[address[1]]?.design
      : scene?.declared.find(({ name }) => name === address[1]);
  const documents = new Documents(bundle);
  const home = findHome(documents, address);
  if (!scene || !draft || !home) refuse('this design cannot be read: mend its file under Code first');

  const fill = (value: unknown) => new Vars(get(scene.root, 'vars'), problems).fill(toTree(value, { key: 'design' }));
  const context = { kinds: kindsFor(scene.root), fill };
  const base = home.adoption ? draft : draft.base;
  const own = { ...home.own };
  const errors = () => readLeniently(merge(own, base, context), context.kinds).errors;
  const known = errors();
  const count = problems.count;
  for (const edit of edits) rewrite(own, base, edit, documents, context);
  const found = errors();
  if (found.length > known.length) {
    const fresh = found.filter(({ message }) => !known.some((old) => old.message === message));
    throw new InputError(fresh.map((fault) => ({ ...fault, key: fault.key?.replace('design.', '') })));
  }
  if (count === 0 && problems.count > 0) problems.throwAll();

  if (!home.adoption) return { file: home.file, changes: changesBetween(home.at, home.own, own) };
  return {
    file: home.file,
    changes: isSame(own, home.own) ? [] : [{ at: [...home.at], value: own }, ...home.adoption],
  };
}

/** The changes to the scene that keep its events true of renamed parts, once `file` has the text that renames them. */
function planEventChanges(bundle: SceneBundle, file: string, text: string, edits: readonly DesignEdit[]): Change[] {
  const document = () => ({ data: readDocument(text, file), positions: {}, problems: [] });
  return edits.flatMap((edit) => {
    if (edit.type !== 'rename') return [];
    const edited = { ...bundle, files: { ...bundle.files, [file]: { document: document() } } };
    const [before, after] = [bundle, edited].map((version) => draftOf(version)?.robots ?? []);
    // This also finds a robot whose design extends the edited one, or names the same file.
    const isRenamed = (index: number) =>
      !before[index].design?.parts.has(edit.to) && after[index].design?.parts.has(edit.to) === true;
    const robots = new Map(before.map(({ id }, index) => [id, isRenamed(index)]));
    return followPartRename(new Documents(bundle), robots, edit.id, edit.to);
  });
}

async function editNow(project: Project, address: DesignAddress, edits: readonly DesignEdit[], options: EditOptions) {
  const { entry, files } = project;
  const bundle = await loadDesigns(project);
  // A plan made for other text, as after an undo in the meantime, would change the wrong places.
  if (project.files !== files) return editNow(project, address, edits, options);
  const { file, changes } = planDesignEdits(bundle, address, edits);
  if (changes.length === 0) return;
  const texts = { [file]: editDocument(project.text(file) ?? '', file, changes) };
  const ofEvents = planEventChanges(bundle, file, texts[file], edits);
  if (ofEvents.length > 0) texts[entry] = editDocument(texts[entry] ?? project.text(entry), entry, ofEvents);
  project.write(texts, options);
}

const queues = new WeakMap<Project, Promise<unknown>>();

/** Makes the edits as one step of undo, after any that are under way. Rejects with an `InputError` if they are refused. */
export function editDesign(
  project: Project,
  address: DesignAddress,
  edits: readonly DesignEdit[],
  options: EditOptions,
): Promise<void> {
  const edit = () => editNow(project, address, edits, options);
  const done = (queues.get(project) ?? Promise.resolve()).then(edit, edit);
  queues.set(project, done);
  return done;
}
