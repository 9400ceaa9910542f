import { get, toData, toTree, without } from '../../../scene/tree.ts';
import { Vars } from '../../../scene/vars.ts';
import { isData, type Path, valueAt } from '../../project/data.ts';
import { Documents } from '../../project/documents.ts';
import { editDocument, readDocument } from '../../project/edit-document.ts';
import { errorsOf } from '../../project/outline.ts';
import type { Change, Content, EditOptions, Project } from '../../project/project.ts';
import type { Values } from '../../ui/fields/values.ts';

/** A project's scene as its file has it at one moment. Reading it takes no other file, so it is quick. */
export class SceneFile {
  readonly documents: Documents;
  private filled: unknown;

  constructor(readonly project: Project) {
    const { entry } = project;
    const document = { data: readDocument(project.text(entry) ?? '', entry), positions: {}, problems: [] };
    this.documents = new Documents({
      format: 'voltarena-bundle',
      entry,
      files: { [entry]: { document } },
      overrides: [],
    });
    // What is wrong with the variables is the survey's to say.
    errorsOf((problems) => {
      const root = toTree(document.data, { file: entry });
      if (root.entries) this.filled = toData(new Vars(get(root, 'vars'), problems).fill(without(root, 'vars')));
    });
  }

  get isReadable(): boolean {
    return this.filled !== undefined;
  }

  get vars(): Values {
    return this.written(['vars']);
  }

  /** A value with its variables filled in. */
  value(path: Path): unknown {
    return valueAt(this.filled, path);
  }

  list(path: Path): readonly unknown[] {
    const value = this.value(path);
    return Array.isArray(value) ? value : [];
  }

  /** An object's fields as they are written, with `$name` for each variable. */
  written(path: Path): Values {
    const value = this.documents.at(this.project.entry, this.placeOf(path));
    return isData(value) ? value : {};
  }

  /** The changes that give an object these fields, and remove those that are `undefined`. */
  setting(path: Path, fields: Values): Change[] {
    const at = this.placeOf(path);
    return Object.entries(fields).map(([name, value]) => ({ at: [...at, name], value: value ?? undefined }));
  }

  appending(list: Path, value: unknown): Change[] {
    return [{ at: [...this.placeOf(list), -1], value }];
  }

  /** A list goes with its last item. */
  removing(list: Path, index: number): Change[] {
    const at = this.list(list).length > 1 ? [...this.placeOf(list), index] : [...this.documents.trace(list)];
    return [{ at, value: undefined }];
  }

  /** One step of undo, which may write other files too. */
  save(changes: readonly Change[], options: EditOptions, others: Record<string, Content> = {}): void {
    const { entry } = this.project;
    const scene = changes.length > 0 && { [entry]: editDocument(this.project.text(entry) ?? '', entry, changes) };
    this.project.write({ ...others, ...scene }, options);
  }

  set(path: Path, fields: Values, options: EditOptions, others?: Record<string, Content>): void {
    this.save(this.setting(path, fields), options, others);
  }

  /** Where an object or a list is really written: in `vars`, if the scene names it by a variable. */
  private placeOf(path: Path): Path {
    return this.documents.past(this.documents.trace(path));
  }
}
