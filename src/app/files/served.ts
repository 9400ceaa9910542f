import { parse } from 'devalue';
import { baseName, isBuilt, isSameContent } from '../project/content.ts';
import type { Files, Project, Work } from '../project/project.ts';
import type { Attempt } from '../run/opening.ts';
import type { Session } from '../run/session.ts';
import type { LoadedScene, Refusal } from '../worker/protocol.ts';

/** What `voltarena view` serves. */
export interface ServedScene {
  /** The same for the same file and flags, however often the command is started. */
  id: string;
  name: string;
  work: Work;
  force: boolean;
  /** What to run at first, where that is more than the files: a replay, or the tape of an mms program. */
  loaded?: LoadedScene;
  /** Why the command's flags could not be written into the files. */
  unapplied?: Refusal['problems'];
}

async function fetchScene(url: string): Promise<ServedScene> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error('The scene is no longer being served: run "voltarena view" again.');
  return parse(await response.text());
}

export async function servedScene(url: string, address: string): Promise<Attempt> {
  const { id, name, work, force, loaded } = await fetchScene(url);
  const origin = { address, served: { id, files: work.files } };
  return {
    source: loaded ? { kind: 'loaded', name, scene: loaded } : { kind: 'work', name, work, force },
    work,
    origin,
  };
}

/** Takes the files that have changed on the disk, and asks about those that have also changed in the page. */
function takeChanges(session: Session, project: Project, disk: Files): void {
  const { served } = project.origin;
  if (!served) return;
  const before = served.files;
  const differs = (path: string, a: Files, b: Files) => !isSameContent(a.get(path), b.get(path));
  const changed = [...disk.keys()].filter((path) => differs(path, before, disk));
  const clashing = changed.filter(
    (path) => !isBuilt(path) && differs(path, before, project.files) && differs(path, disk, project.files),
  );

  /** A file that has gone from the disk stays, for it may be in the middle of being saved. */
  function settle(seen: string[], taken: string[]): void {
    if (!served || project !== session.project) return;
    const from = (paths: string[]) => [...disk].filter(([path]) => paths.includes(path));
    served.files = new Map([...served.files, ...from(seen)]);
    if (taken.length === 0) return;
    const written = Object.fromEntries(from(taken));
    project.write(written, { label: 'Reload from the disk' });
    session.rerun();
  }

  const calm = changed.filter((path) => !clashing.includes(path));
  if (calm.length > 0) settle(calm, calm);
  const question = {
    title: `${clashing.map(baseName).join(', ')} changed on the disk`,
    detail: 'You have also edited it here. If you take the disk’s, Undo brings yours back.',
    isWarning: true,
    actions: [
      { label: 'Take the disk’s', act: () => settle(clashing, clashing) },
      { label: 'Keep mine', act: () => settle(clashing, []) },
    ],
  };
  session.tell('disk', clashing.length > 0 ? question : undefined);
}

/** Keeps the served scene, whenever it is the one that is open, in step with the user's own editor. */
export function followDisk(session: Session, url: string): void {
  let latest: ServedScene | undefined;
  let { project } = session;
  let asked = 0;

  function compare(): void {
    const isServed = latest !== undefined && latest.id === project.origin.served?.id;
    const [problem] = (isServed && latest?.unapplied) || [];
    const title = 'The command’s flags are not in effect';
    const detail = `They will be once this is mended on the disk: ${problem?.message}`;
    session.tell('flags', problem && { title, detail, isWarning: true });
    if (latest && isServed) takeChanges(session, project, latest.work.files);
    else session.tell('disk');
  }

  session.compile = async (work) =>
    (await import('./compile-sketches.ts')).compileSketches(work, new URL('compile', url));
  // It speaks on connecting too, so nothing is missed while the command is restarted.
  new EventSource(new URL('changes', url)).onmessage = async () => {
    const turn = ++asked;
    const scene = await fetchScene(url).catch(() => undefined);
    if (turn !== asked || !scene) return;
    latest = scene;
    compare();
  };
  session.events.on('change', () => {
    if (project === session.project) return;
    ({ project } = session);
    queueMicrotask(compare);
  });
}
