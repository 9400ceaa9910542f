// What the header's buttons do. Each fetches its code when it is first used.

import type { Session } from '../run/session.ts';
import { download } from './download.ts';
import { refuseToOpen } from './refuse.ts';

export async function openFiles(session: Session, pending: Map<string, Blob> | Promise<Map<string, Blob>>) {
  try {
    const [files, { openAny }] = await Promise.all([pending, import('./open-files.ts')]);
    await openAny(session, files);
  } catch (error) {
    refuseToOpen(session, 'that', error);
  }
}

export async function saveFiles(session: Session, project = session.project) {
  if (project.files.size === 0) return;
  try {
    const { name, bytes } = (await import('./archive.ts')).packWork(project.work);
    download(new Blob([bytes as BlobPart]), name);
    const path = /^[\w./-]+$/.test(project.entry) ? project.entry : `"${project.entry}"`;
    const command = `voltarena run ${path}${project.sandbox ? ' --sandbox' : ''}`;
    const detail = `Open it here again, or ${name.endsWith('.zip') ? 'unzip it and ' : ''}run: ${command}`;
    session.tell('saved', { title: `Saved as ${name}`, detail });
  } catch {
    const detail = 'The page could not fetch the code that saves. Check the connection, and try again.';
    session.tell('saved', { title: 'Not saved', detail, isWarning: true });
  }
}
