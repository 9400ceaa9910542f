import type { Place } from '../../systems/design.ts';
import { LIMITS } from './limits.ts';
import { InputError } from './problem.ts';

/** Where each value of a file starts, and where its key does. Indexed by dotted path with a leading dot. */
export type Positions = Record<string, readonly [line: number, column: number, keyLine?: number, keyColumn?: number]>;

/** A value that remembers where it was written, through variables, `extends` and settings. Never changed in place. */
export interface Node {
  readonly place: Place;
  /** Where its key stands. */
  readonly keyPlace?: Place;
  /** Ends messages about it, where the place does not say enough: `from --set`. */
  readonly origin?: string;
  /** Set once it has been reported, so that it causes no further messages. */
  readonly broken?: boolean;
  /** A node is a list, an object or else a single value. */
  readonly items?: readonly Node[];
  readonly entries?: ReadonlyMap<string, Node>;
  readonly value?: unknown;
}

/** Objects from code that must be passed on as they are. */
const OPAQUE = /^(plugins\.\d+|robots\.[^.]+\.controller)$/;

export const joinKey = (key: string | undefined, name: string | number): string => (key ? `${key}.${name}` : `${name}`);

/** Whether it is an object literal, of this realm or another. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A value without a position of its own takes that of what holds it. */
export function toTree(data: unknown, root: Place, origin?: string, positions: Positions = {}): Node {
  let count = 0;
  const build = (value: unknown, outer: Place, path: string, depth: number): Node => {
    const [line = outer.line, column = outer.column, keyLine, keyColumn] = positions[path] ?? [];
    const key = path === '' ? root.key : joinKey(root.key, path.slice(1));
    const place = { file: root.file, line, column, key };
    if (depth > LIMITS.nesting || ++count > LIMITS.values) {
      const message =
        depth > LIMITS.nesting
          ? `is nested more than ${LIMITS.nesting} deep, or contains itself: flatten it`
          : `has more than ${LIMITS.values} values: use "count" for many robots`;
      const short = key?.split('.', 4).join('.');
      throw new InputError([{ severity: 'error', code: 'too-large', message, ...place, key: short }]);
    }
    const keyPlace = keyLine === undefined ? undefined : { ...place, line: keyLine, column: keyColumn };
    const child = (inner: unknown, name: string | number) => build(inner, place, `${path}.${name}`, depth + 1);
    if (Array.isArray(value)) return { place, keyPlace, origin, items: Array.from(value, child) };
    if (!isPlain(value) || OPAQUE.test(key ?? '')) return { place, keyPlace, origin, value };
    const present = Object.entries(value).filter(([, inner]) => inner !== undefined);
    return { place, keyPlace, origin, entries: new Map(present.map(([name, inner]) => [name, child(inner, name)])) };
  };
  return build(data, root, '', 0);
}

/** Fresh plain data. `finish` sees each list and object that is made. */
export function toData(node: Node, finish = (made: object): object => made): unknown {
  if (node.items) return finish(node.items.map((item) => toData(item, finish)));
  if (!node.entries) return node.value;
  return finish(Object.fromEntries([...node.entries].map(([name, entry]) => [name, toData(entry, finish)])));
}

export const get = (node: Node | undefined, name: string): Node | undefined => node?.entries?.get(name);

export const itemsOf = (node: Node | undefined): readonly Node[] => node?.items ?? [];

export const entriesOf = (node: Node | undefined): ReadonlyMap<string, Node> => node?.entries ?? new Map();

export const textOf = (node: Node | undefined): string | undefined =>
  typeof node?.value === 'string' && !node.broken ? node.value : undefined;

/** The node, for a message about its key and not its value. */
export const atKey = (node: Node): Node => ({ ...node, place: node.keyPlace ?? node.place, broken: false });

/** An object's key as a value in its own right. */
export const keyAsValue = (name: string, node: Node): Node => ({
  place: node.keyPlace ?? node.place,
  origin: node.origin,
  value: name,
});

export function without(node: Node, ...names: string[]): Node {
  return { ...node, entries: new Map([...entriesOf(node)].filter(([name]) => !names.includes(name))) };
}

/** `over`'s fields on top of `base`'s, where `null` takes a field away. */
export function overlay(base: Node | undefined, over: Node): Node {
  if (!over.entries) return over;
  const merged = [...new Map([...entriesOf(base), ...over.entries])];
  return { ...over, entries: new Map(merged.filter(([, entry]) => entry.value !== null)) };
}
