import { decodeText } from '../../formats/text.ts';
import type { SceneBundle } from '../../scene/bundle.ts';

export type Content = string | Uint8Array;
export type Files = ReadonlyMap<string, Content>;

/** A scene and its files, by relative paths that stay within one folder. Plain data. */
export interface Work {
  readonly entry: string;
  readonly files: Files;
  /** Its code is a stranger's, and only ever runs in the sandbox. */
  readonly sandbox?: boolean;
}

/** Where a project came from, and where it is kept. */
export interface Origin {
  /** The address that opened it. Dropped files and new scenes have none. */
  address?: string;
  /** The shipped scene that it began as. */
  shipped?: string;
  /** From `voltarena view`, with the files as they were last seen on the disk. */
  served?: { id: string; files: Files };
  /** The replay file that it was taken from, until it is edited. */
  replay?: Blob;
  stored?: { id: string; revision: string };
}

/** `undefined` removes the value, and a last step of -1 appends to a list. */
export interface Change {
  at: (string | number)[];
  value: unknown;
}

export interface EditOptions {
  /** What Undo says that it takes back. */
  label: string;
  /** Edits with the same key in a row, as in a drag, are one step of undo. */
  merge?: string;
}

const MAX_UNDO = 200;

/** The user's files as they would be on disk, with one history for every editor. */
export class Project implements Work {
  /** What the user knows it by. */
  readonly name: string;
  readonly origin: Origin;
  readonly entry: string;
  readonly sandbox: boolean;
  /** A new map after each change. Undo brings back the very map that there was. */
  files: Files;
  /** Whether the last change was an undo or a redo. */
  hasTravelled = false;
  private readonly past: { files: Files; label: string }[] = [];
  private future: typeof this.past = [];
  private merging: string | undefined;
  private loaded: { files: Files; bundle: Promise<SceneBundle> } | undefined;
  private readonly onChange: () => void;

  constructor(
    { entry, files, sandbox = false }: Work,
    { name = entry, origin = {} as Origin, onChange = () => {} } = {},
  ) {
    this.name = name;
    this.origin = origin;
    this.entry = entry;
    this.files = files;
    this.sandbox = sandbox;
    this.onChange = onChange;
  }

  /** As it is now, for a worker or for storage. */
  get work(): Work {
    return { entry: this.entry, files: this.files, sandbox: this.sandbox };
  }

  text(path: string): string | undefined {
    const content = this.files.get(path);
    return content === undefined ? undefined : decodeText(content);
  }

  /** One step of undo. `undefined` deletes a file. */
  write(written: Record<string, Content | undefined>, { label, merge }: EditOptions): void {
    const changed = Object.entries(written).filter(([path, content]) => content !== this.files.get(path));
    if (changed.length === 0) return;
    const files = new Map(this.files);
    for (const [path, content] of changed) {
      if (content === undefined) files.delete(path);
      else files.set(path, content);
    }
    const continues = merge !== undefined && merge === this.merging;
    if (!continues && this.past.push({ files: this.files, label }) > MAX_UNDO) this.past.shift();
    this.future = [];
    this.hasTravelled = false;
    this.become(files, merge);
  }

  /** Adds what was made from the files, such as machine code. It is no step of undo, for the user changed nothing. */
  amend(made: Files): void {
    this.become(new Map([...this.files, ...made]));
  }

  /** Sets values in a JSON or YAML file, keeping its comments and layout. It rejects if the file's syntax is broken. */
  async edit(path: string, changes: Change[], options: EditOptions): Promise<void> {
    const { editDocument } = await import('./edit-document.ts');
    const text = this.text(path);
    if (text === undefined) throw new Error(`There is no file ${path} to edit.`);
    this.write({ [path]: editDocument(text, path, changes) }, options);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  get labels(): { undo?: string; redo?: string } {
    return { undo: this.past.at(-1)?.label, redo: this.future.at(-1)?.label };
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  /** The files through `loadScene`, which runs none of the user's code. The same promise until they change. */
  bundle(): Promise<SceneBundle> {
    if (this.loaded?.files !== this.files) {
      // Nothing runs on this thread, so it has no use for the sandbox.
      const work = { entry: this.entry, files: this.files };
      this.loaded = { files: work.files, bundle: import('./load-work.ts').then(({ loadWork }) => loadWork(work)) };
    }
    return this.loaded.bundle;
  }

  private travel(from: typeof this.past, to: typeof this.past): void {
    const step = from.pop();
    if (!step) return;
    to.push({ files: this.files, label: step.label });
    this.hasTravelled = true;
    this.become(step.files);
  }

  private become(files: Files, merge?: string): void {
    this.files = files;
    this.merging = merge;
    this.onChange();
  }
}
