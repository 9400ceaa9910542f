import type { Session } from '../run/session.ts';
import type { Source } from '../worker/protocol.ts';
import { refuseToOpen } from './refuse.ts';
import { shelf } from './shelf.ts';

/** `?scene=swarm` stands for scenes/swarm.json, and `?work=ID` for work that this browser has stored. */
type Place = { scene?: string; work?: string };

export const LINK_PREFIX = '#link=';

/** This page's address with a shipped scene or stored work in it, or with neither. */
export function addressOf(place: Place = {}): string {
  const url = new URL(location.href);
  url.hash = '';
  for (const key of ['scene', 'work'] as const) {
    if (place[key] === undefined) url.searchParams.delete(key);
    else url.searchParams.set(key, place[key]);
  }
  url.search = url.search.replaceAll('%2F', '/');
  return url.href;
}

function startShipped(session: Session, scene: string): void {
  const source = { kind: 'shipped', name: `scenes/${scene}.json`, entry: `${scene}.json` } as const;
  session.open({ source, origin: { address: location.href, shipped: scene } });
}

/** Opens a link, stored work or a shipped scene, or else what `voltarena view` serves, or else the maze. */
async function openAddress(session: Session): Promise<void> {
  const { href: address, hash, search } = location;
  const { scene, work: id } = Object.fromEntries(new URLSearchParams(search));
  const served = document.querySelector<HTMLLinkElement>('link[rel="voltarena-scene"]');
  // The user may go elsewhere while this waits.
  const open: Session['open'] = (attempt) => location.href === address && session.open(attempt);
  try {
    if (hash.startsWith(LINK_PREFIX)) {
      const { name, work } = await (await import('./share-link.ts')).readLink(hash.slice(LINK_PREFIX.length));
      open({ source: { kind: 'work', name, work, force: true }, origin: { address } });
    } else if (id) {
      const { name, work, origin } = await shelf.take(id);
      const source: Source = origin.replay
        ? { kind: 'files', name, files: new Map([[name, origin.replay]]) }
        : { kind: 'work', name, work, force: true };
      open({ source, origin: { ...origin, address } });
    } else if (served && !scene) open(await (await import('./served.ts')).servedScene(served.href, address));
    else startShipped(session, scene || 'maze');
  } catch (error) {
    if (session.project.files.size === 0 && !served) startShipped(session, 'maze');
    refuseToOpen(session, hash ? 'this link' : 'this address', error);
  }
}

/** Opens what the address names, now and after Back or Forward. */
export function followAddress(session: Session): void {
  void openAddress(session);
  addEventListener('popstate', () => openAddress(session));
  const served = document.querySelector<HTMLLinkElement>('link[rel="voltarena-scene"]');
  if (served) void import('./served.ts').then(({ followDisk }) => followDisk(session, served.href));
}

export function goTo(session: Session, place: Place): void {
  if (location.href !== addressOf(place)) history.pushState(null, '', addressOf(place));
  void openAddress(session);
}
