import type { Override } from './bundle.ts';
import { LIMITS } from './limits.ts';
import { InputError } from './problem.ts';
import type { Problems } from './problems.ts';
import { entriesOf, get, joinKey, type Node, textOf, toTree, without } from './tree.ts';
import { show, suggest } from './wording.ts';

export type Setting = readonly [path: string, value: unknown];

/** An override on its way down the tree. `steps` is what is left of its path. */
export interface Edit {
  readonly steps: readonly string[];
  readonly value: Node;
}

/** Keys that say one thing in different ways, by the object that holds them. Setting one way clears the others. */
const RIVALS: readonly [owner: RegExp, ways: string[][]][] = [
  [/^(robots|arena\.(objects|obstacles|patches))\.[^.]+$/, [['yaw'], ['heading']]],
  [/(\.chassis|^arena\.(objects|obstacles|patches)\.[^.]+)$/, [['length', 'width'], ['radius'], ['polygon']]],
  [/^arena$/, [['width', 'height'], ['density'], ['maze', 'cell', 'contest'], ['track'], ['map']]],
  // A floor's image takes its size from `width` or `height`, so those stay.
  [/^arena$/, [['floor'], ['density', 'maze', 'cell', 'contest', 'track', 'map']]],
];

export function rivalsOf(owner: Node, name: string): string[] {
  return RIVALS.filter(([key, ways]) => key.test(owner.place.key ?? '') && ways.flat().includes(name)).flatMap(
    ([, ways]) => ways.filter((way) => !way.includes(name)).flat(),
  );
}

/** Reads `PATH=VALUE`. The value is JSON if it can be, and otherwise text. */
export function parseSetting(text: string): [path: string, value: unknown] {
  const split = text.indexOf('=');
  if (split < 1) {
    const message = `--set ${show(text)} is not PATH=VALUE: write it like robots.0.count=100`;
    throw new InputError([{ severity: 'error', code: 'invalid-setting', message }]);
  }
  const [path, value] = [text.slice(0, split).trim(), text.slice(split + 1).trim()];
  try {
    return [path, JSON.parse(value)];
  } catch {
    return [path, value];
  }
}

export const toOverride = ([path, value]: Setting): Override => ({ path, value, flag: '--set' });

export function toEdit({ path, value, flag }: Override, problems: Problems): Edit | undefined {
  const key = path.replace(/\[(\d+)\]/g, '.$1');
  const edit = { steps: key.split('.'), value: toTree(value ?? null, { key }, `from ${flag}`) };
  if (edit.steps.length <= LIMITS.nesting && !edit.steps.includes('')) return edit;
  return refuse(edit, `${show(path)} is not a path: join names with single dots, as in robots.0.count`, problems);
}

export const below = (edit: Edit, count: number): Edit => ({ ...edit, steps: edit.steps.slice(count) });

export function refuse({ value }: Edit, message: string, problems: Problems): undefined {
  return problems.error('invalid-setting', { place: value.place, origin: value.origin }, message);
}

/** The items that a step picks: by number, by id, or all of them for `*`. */
export function pick(list: Node | undefined, step: string, edit: Edit, problems: Problems): number[] {
  const ids = (list?.items ?? []).map((item) => textOf(get(item, 'id')));
  const isIndex = /^\d+$/.test(step);
  const picked = [...ids.keys()].filter((at) => step === '*' || (isIndex ? at === Number(step) : ids[at] === step));
  if (picked.length === 0) {
    const range = ids.length === 1 ? 'its only item is 0' : `its items are 0 to ${ids.length - 1}`;
    const named = ids.filter((id) => id !== undefined);
    const cure = isIndex ? range : suggest(step, named, range);
    const why = ids.length === 0 ? 'the list is empty' : `there is no item ${show(step)}: ${cure}`;
    refuse(edit, `changes nothing, because ${why}`, problems);
  }
  return picked;
}

/** The tree with one value replaced. Missing objects are made on the way, and `null` takes a key away. */
export function applyEdit(node: Node, edit: Edit, problems: Problems): Node {
  const { steps, value } = edit;
  if (steps.length === 0) return value;
  if (node.broken) return node;
  if (node.items) {
    const items = [...node.items];
    for (const at of pick(node, steps[0], edit, problems)) items[at] = applyEdit(items[at], below(edit, 1), problems);
    return { ...node, items };
  }
  if (!node.entries) {
    const why = `${node.place.key} is ${show(node.value)}, which has no ${show(steps[0])} inside it`;
    refuse(edit, `changes nothing, because ${why}: set ${node.place.key} itself`, problems);
    return node;
  }
  // Some keys hold dots of their own, as `pack.soc` does in an event's `set`.
  const taken = node.entries.has(steps.join('.')) ? steps.length : 1;
  const name = steps.slice(0, taken).join('.');
  const existing = node.entries.get(name);
  if (value.value === null && (taken === steps.length || !existing)) {
    if (!existing) {
      refuse(edit, `there is no ${show(name)} to remove: ${suggest(name, node.entries.keys())}`, problems);
    }
    return without(node, name);
  }
  const fresh = { place: { key: joinKey(node.place.key, name) }, origin: value.origin };
  const inner = existing ?? (/^(\d+|\*)$/.test(steps[1]) ? { ...fresh, items: [] } : { ...fresh, entries: new Map() });
  const kept = entriesOf(without(node, ...rivalsOf(node, name)));
  return { ...node, entries: new Map(kept).set(name, applyEdit(inner, below(edit, taken), problems)) };
}
