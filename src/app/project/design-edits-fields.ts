import type { DesignDraft } from '../../scene/design-merge.ts';
import { textOf } from '../../scene/tree.ts';
import { type Data, isData, isSame, valueAt } from './data.ts';
import { chassisRivals, type DesignEdit, type Meaning } from './design-edits-meaning.ts';
import type { Documents } from './documents.ts';
import { layoutOf, type Written, writtenOf } from './outline.ts';

/** The design's own words, what it inherits, and what it means before and after the edit. */
export interface Rewrite {
  readonly own: Data;
  readonly base?: DesignDraft;
  readonly before: Meaning;
  readonly after: Meaning;
  readonly documents: Documents;
}

export function put(target: Data, key: string, value: unknown): void {
  if (value === undefined) delete target[key];
  else target[key] = value;
}

/** Nothing, in place of an empty list or object. */
export const unlessEmpty = <Value extends object>(value: Value) => (Object.keys(value).length > 0 ? value : undefined);

export function copyOf(value: unknown, documents: Documents): Data {
  const opened = documents.open(value);
  return isData(opened) ? { ...opened } : {};
}

/** Writes the fields that changed. One that is as inherited goes unsaid, and `null` takes an inherited one away. */
function patch(own: Data, inherited: Written, before: Written, after: Written): Data {
  for (const name of new Set([...Object.keys(after), ...Object.keys(before), ...Object.keys(inherited)])) {
    const isSaid = name in own || isSame(after[name], inherited[name]);
    if (isSaid && isSame(before[name], after[name])) continue;
    put(own, name, isSame(after[name], inherited[name]) ? undefined : (after[name] ?? null));
  }
  return own;
}

export function rewriteParts({ own, base, before, after, documents }: Rewrite, edit: DesignEdit): void {
  const parts = copyOf(own.parts, documents);
  const old = { ...parts };
  for (const id of new Set([...before.parts.keys(), ...after.parts.keys()])) {
    const [was, is] = [before.parts.get(id), after.parts.get(id)];
    const node = base?.parts.get(id);
    if (isSame(was, is)) continue;
    if (!is) {
      put(parts, id, node ? null : undefined);
      continue;
    }
    const inherited = node && writtenOf(node).type === is.type ? writtenOf(node) : undefined;
    // A renamed part keeps its own words, and so its variables.
    const source = edit.type === 'rename' && edit.to === id ? edit.id : id;
    const said = patch(copyOf(valueAt(old, [source]), documents), inherited ?? {}, before.parts.get(source) ?? {}, is);
    put(parts, id, inherited ? unlessEmpty(said) : { type: is.type, ...said });
  }
  if (!isSame(old, parts)) put(own, 'parts', base ? unlessEmpty(parts) : parts);
}

export function rewriteChassis({ own, base, before, after, documents }: Rewrite): void {
  const { chassis } = after;
  if (isSame(before.chassis, chassis)) return;
  if (!chassis) {
    put(own, 'chassis', base?.chassis ? null : undefined);
    return;
  }
  // Giving one shape clears an inherited one of another kind, with no need of `null`.
  const rivals = Object.keys(chassis).flatMap(chassisRivals);
  const kept = Object.entries(base?.chassis ? writtenOf(base.chassis) : {}).filter(([name]) => !rivals.includes(name));
  const said = patch(copyOf(own.chassis, documents), Object.fromEntries(kept), before.chassis ?? {}, chassis);
  for (const name of rivals) delete said[name];
  put(own, 'chassis', base?.chassis ? unlessEmpty(said) : said);
}

export function rewriteGround({ own, base, before, after }: Rewrite): void {
  if (before.ground === after.ground) return;
  put(own, 'ground', after.ground === textOf(base?.ground) ? undefined : after.ground);
}

export function rewriteLayout({ own, base, before, after, documents }: Rewrite): void {
  if (isSame([...before.layout], [...after.layout])) return;
  const inherited = base && layoutOf(base);
  const layout = copyOf(own.layout, documents);
  for (const id of new Set([...before.layout.keys(), ...after.layout.keys()])) {
    const spot = after.layout.get(id);
    put(layout, id, isSame(spot, inherited?.get(id)) ? undefined : spot);
  }
  put(own, 'layout', unlessEmpty(layout));
}
