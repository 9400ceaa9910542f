import { PART_KINDS } from '../../parts/catalogue.ts';
import { splitMemberId } from '../../scene/ids.ts';
import { splitDotted } from '../../scene/wires.ts';
import { changesBetween, isData, isSame, type Path } from './data.ts';
import type { Documents } from './documents.ts';
import type { Change } from './project.ts';

// What else in a scene changes with an id. Signals are left to the user, because a short one can have two meanings:
// `a.power.driver` is not about the part `power`. The run refuses one that names nothing, and says where it is.

type Mend = (value: unknown) => unknown;

/** The fields in which one part names another. */
const LINK_FIELDS = new Set(PART_KINDS.flatMap(({ links = [] }) => links.map(({ field }) => field)));

function itemPaths(documents: Documents, list: Path): Path[] {
  const items = documents.read(list);
  return Array.isArray(items) ? items.map((_, index) => [...list, index]) : [];
}

function mending(documents: Documents, path: Path, mend: Mend): Change[] {
  const at = documents.trace(path);
  const written = documents.at(documents.entry, at);
  return changesBetween(at, written, mend(written));
}

/** For the events and the cloths' springs that name a robot or an object. `ids` are those of every such body. */
export function followBodyRename(documents: Documents, ids: readonly string[], from: string, to: string): Change[] {
  const springs = itemPaths(documents, ['cloths']).flatMap((cloth) => itemPaths(documents, [...cloth, 'springs']));
  return [...itemPaths(documents, ['events']), ...springs].flatMap((holder) =>
    mending(documents, [...holder, 'robot'], (written) => {
      const name = documents.open(written);
      return typeof name === 'string' && entryOf(name, ids) === from ? to + name.slice(from.length) : written;
    }),
  );
}

/** The id of the entry that makes a robot, which is `car` for `car-12` unless that has an entry of its own. */
const entryOf = (name: string, ids: readonly string[]) => (ids.includes(name) ? name : splitMemberId(name)?.[0]);

/** For the events that name a part. `robots` says, for each entry's id, whether its design is one that has changed. */
export function followPartRename(
  documents: Documents,
  robots: ReadonlyMap<string, boolean>,
  from: string,
  to: string,
): Change[] {
  const ids = [...robots.keys()];
  const menders = Object.entries(actionMenders(documents, from, to));
  return itemPaths(documents, ['events']).flatMap((event) => {
    const name = String(documents.read([...event, 'robot']) ?? ids[0]);
    if (!robots.get(entryOf(name, ids) ?? '')) return [];
    return menders.flatMap(([action, mend]) => mending(documents, [...event, action], mend));
  });
}

/** For each action that can name a part, its value with the new id. A variable is spelt out only if it must change. */
function actionMenders(documents: Documents, from: string, to: string): Record<string, Mend> {
  const opening =
    (mend: Mend): Mend =>
    (written) => {
      const value = documents.open(written);
      const mended = mend(value);
      return isSame(value, mended) ? written : mended;
    };
  const eachEntry = (mend: (key: string, value: unknown) => [key: unknown, value: unknown]) =>
    opening((value) =>
      isData(value) ? Object.fromEntries(Object.entries(value).map((entry) => mend(...entry))) : value,
    );
  const dotted = (text: string) => (splitDotted(text)[0] === from ? to + text.slice(from.length) : text);
  /** An id or a pin, or a list of either. */
  const names: Mend = opening((value) =>
    Array.isArray(value) ? value.map(names) : typeof value === 'string' ? dotted(value) : value,
  );
  const ends = eachEntry((key, value) => [key, key === 'from' || key === 'to' ? names(value) : value]);
  const wire: Mend = (value) => ends(names(value));
  const field = (name: string, value: unknown) => (LINK_FIELDS.has(name) ? names(value) : value);
  const part = eachEntry((name, value) => [name, field(name, value)]);
  return {
    cut: wire,
    connect: wire,
    add: eachEntry((id, fields) => [dotted(id), part(fields)]),
    set: eachEntry((path, value) => [dotted(path), field(splitDotted(path)[1], value)]),
    remove: names,
    press: names,
    release: names,
    flip: names,
  };
}
