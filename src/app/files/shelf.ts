import { createStore, del, entries, get, update } from 'idb-keyval';
import type { Project } from '../project/project.ts';
import { checkStored, STORAGE_VERSION, type StoredWork } from './stored-work.ts';

const newId = () => crypto.getRandomValues(new Uint32Array(2)).reduce((id, word) => id + word.toString(36), '');

/** The user's work in this browser. Nothing leaves it unless they remove it. */
class Shelf {
  /** What the browser would not store. It lasts as long as the page. */
  readonly unstored = new Map<string, StoredWork>();
  private readonly store = createStore('voltarena', 'work');

  /** Newest first. */
  async list(): Promise<[id: string, stored: StoredWork][]> {
    const stored = await this.orElse(() => entries<string, StoredWork>(this.store), []);
    return [...new Map([...stored, ...this.unstored])].sort(([, a], [, b]) => b.savedAt - a.savedAt);
  }

  async take(id: string) {
    const found = this.unstored.get(id) ?? (await this.orElse(() => get<StoredWork>(id, this.store), undefined));
    const { name, work, origin, revision } = checkStored(found);
    return { name, work, origin: { ...origin, stored: { id, revision } } };
  }

  /** Stores a project, and notes in its origin where. If another tab has changed it there, this one becomes a copy. */
  async put(project: Project): Promise<'stored' | 'copied' | 'failed'> {
    const { name, work, origin } = project;
    const { shipped, served, replay } = origin;
    origin.stored ??= { id: newId(), revision: '' };
    const { id, revision: known } = origin.stored;
    const revision = newId();
    const kept = { shipped, served, replay };
    const next = { version: STORAGE_VERSION, revision, savedAt: Date.now(), name, work, origin: kept };
    let isTaken = false;
    try {
      await update<StoredWork>(
        id,
        (old) => {
          isTaken = old !== undefined && old.revision !== known;
          return old && isTaken ? old : next;
        },
        this.store,
      );
    } catch {
      this.unstored.set(id, { ...next, revision: known });
      return 'failed';
    }
    this.unstored.delete(id);
    origin.stored = isTaken ? undefined : { id, revision };
    if (!isTaken) return 'stored';
    return (await this.put(project)) === 'failed' ? 'failed' : 'copied';
  }

  async remove(id: string): Promise<void> {
    this.unstored.delete(id);
    await this.orElse(() => del(id, this.store), undefined);
  }

  /** Where storage is blocked, even asking for it throws. */
  private async orElse<Result>(use: () => Promise<Result>, otherwise: Result): Promise<Result> {
    try {
      return await use();
    } catch {
      return otherwise;
    }
  }
}

export const shelf = new Shelf();
