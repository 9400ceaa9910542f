import type { Origin, Work } from '../project/project.ts';

export const STORAGE_VERSION = 1;

/** A piece of work as the browser stores it. */
export interface StoredWork {
  version: number;
  /** Changes with every save, so that a tab can tell when another has saved over what it opened. */
  revision: string;
  /** ms since 1970. */
  savedAt: number;
  name: string;
  work: Work;
  origin: Pick<Origin, 'shipped' | 'served' | 'replay'>;
}

/** Throws an error that says why, unless this page can open what was stored. */
export function checkStored(stored: StoredWork | undefined): StoredWork {
  if (!stored) {
    throw new Error(
      'It names work that is not stored in this browser. To take work to another browser or computer, use Share or Save.',
    );
  }
  if (stored.version > STORAGE_VERSION) {
    throw new Error('A newer Voltarena stored this work. It has been left as it is: open it with that one.');
  }
  if (!(stored.work?.files instanceof Map)) throw new Error('What this browser has stored for it is damaged.');
  return stored;
}
