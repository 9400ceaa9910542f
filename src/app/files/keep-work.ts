import { isSameContent } from '../project/content.ts';
import type { Files, Project } from '../project/project.ts';
import type { Mode, Session } from '../run/session.ts';
import { saveFiles } from './actions.ts';
import { addressOf } from './address.ts';
import { shelf } from './shelf.ts';
import { STORAGE_VERSION } from './stored-work.ts';

const isSameFiles = (a: Files, b: Files) =>
  a.size === b.size && [...a].every(([path, content]) => isSameContent(content, b.get(path)));

/** Opening the same files again and again should not fill the list of work with copies. */
async function findTwin(project: Project): Promise<void> {
  const { name, files, sandbox, origin } = project;
  const twin = (await shelf.list()).find(
    ([, stored]) =>
      stored.version === STORAGE_VERSION &&
      stored.name === name &&
      stored.origin.replay?.size === origin.replay?.size &&
      stored.work.sandbox === sandbox &&
      isSameFiles(stored.work.files, files),
  );
  if (twin) origin.stored = { id: twin[0], revision: twin[1].revision };
}

/** Stores each project that has no other home, after every change, and keeps the address pointing at it. */
export function keepWork(session: Session): void {
  let { project } = session;
  let seen = project.files;
  /** Projects with changes that are still to be stored. One is written at a time. */
  const due = new Set<Project>();
  const warned = new WeakSet<Project>();
  let writing = false;

  async function write(): Promise<void> {
    writing = true;
    for (const next of due) {
      due.delete(next);
      if (!next.origin.stored && !next.origin.address) await findTwin(next);
      report(next, await shelf.put(next));
    }
    writing = false;
  }

  function report(stored: Project, outcome: 'stored' | 'copied' | 'failed'): void {
    const isShown = stored === session.project && !session.opening?.origin;
    if (isShown) history.replaceState(history.state, '', addressOf({ work: stored.origin.stored?.id }));
    if (outcome === 'copied') {
      const detail = 'So this tab goes on with a copy. Both are under Scene, with the rest of your work.';
      session.tell('copy', { title: 'Another tab has changed this work', detail });
    }
    if (shelf.unstored.size === 0) session.tell('storage');
    else if (outcome === 'failed' && !warned.has(stored)) {
      warned.add(stored);
      session.tell('storage', {
        title: 'This browser is not storing your work',
        detail: 'Its storage is full or blocked. Your work lasts only while this tab is open, so save it as files.',
        isWarning: true,
        actions: [{ label: 'Save as files', act: () => saveFiles(session, stored) }],
      });
    }
  }

  session.mode = (history.state?.mode as Mode | undefined) ?? session.mode;
  session.events.on('change', () => {
    const isNew = project !== session.project;
    ({ project } = session);
    const { files, origin } = project;
    // Dropped files have no address, and the last scene's would now mislead.
    if (isNew && !origin.address) history.pushState(null, '', addressOf());
    if (session.mode !== history.state?.mode) history.replaceState({ mode: session.mode }, '');
    if (!isNew && files !== seen) origin.replay = undefined;
    const isOnDisk = () => !origin.stored && origin.served && isSameFiles(origin.served.files, files);
    if (isNew ? !origin.address : files !== seen && !isOnDisk()) due.add(project);
    seen = files;
    if (due.size > 0 && !writing) void write();
  });
  addEventListener('beforeunload', (event) => {
    if (writing || shelf.unstored.size > 0) event.preventDefault();
  });
}
