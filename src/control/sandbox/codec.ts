// Copies values into and out of the sandbox, as JSON with the bytes of typed arrays beside it. Both sides run this.
// The JSON is a flat list and nothing here recurses, since a linked list is easily deeper than QuickJS's stack.

const VIEWS = {
  ...{ Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array },
  ...{ Float32Array, Float64Array, BigInt64Array, BigUint64Array, DataView },
};
const ERRORS = { Error, TypeError, RangeError, SyntaxError, ReferenceError };

/** What JSON holds faithfully is itself. Anything else is a list that starts with its kind. */
type Token = string | number | boolean | null | (string | number | boolean)[];

/** A holder's token is `[kind, count, isFrozen]`, and that many items follow it. Keys and values count one each. */
export type Packed = Token[];

export interface Packer {
  /** Sends bytes on, to be taken in the same order. */
  put(buffer: ArrayBuffer): void;
  /** Gives a function the number by which the other side can call it. */
  lend?(callback: (...args: unknown[]) => unknown): number;
}

export interface Unpacker {
  take(): ArrayBuffer;
  borrow?(id: number): (...args: unknown[]) => void;
}

const isHolder = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);

/**
 * Two paths to one object give two copies, so that a small message is never a huge tree. Only a cycle is kept. A maze
 * of cells that hold their neighbours has far too many paths for that, so after a cycle, a second copy is left out.
 */
export function pack(root: unknown, packer: Packer): Packed {
  const tokens: Packed = [];
  // Most messages are a few plain arguments, which need no record of the path.
  if (Array.isArray(root) && !root.some(isHolder)) {
    for (const item of packHolder(root, tokens)) tokens.push(packLeaf(item, packer));
    return tokens;
  }
  const path: { holder: object; outer: readonly unknown[]; at: number; count: number }[] = [];
  /** The depth of each holder on the path, and -1 for one that must not be copied again. */
  const depths = new Map<object, number>();
  let hasCycle = false;
  let items: readonly unknown[] = [root];
  for (let at = 0, count = 1; ; ) {
    if (at === count) {
      const done = path.pop();
      if (!done) return tokens;
      if (hasCycle) depths.set(done.holder, -1);
      else depths.delete(done.holder);
      ({ outer: items, at, count } = done);
      continue;
    }
    const item = items[at++];
    if (!isHolder(item)) {
      tokens.push(packLeaf(item, packer));
      continue;
    }
    const depth = depths.get(item);
    if (depth !== undefined) {
      hasCycle = true;
      tokens.push(depth < 0 ? '…' : ['holder', depth]);
      continue;
    }
    const data: unknown = 'toJSON' in item && typeof item.toJSON === 'function' ? item.toJSON() : item;
    if (!isHolder(data)) {
      tokens.push(packLeaf(data, packer));
      continue;
    }
    depths.set(item, path.push({ holder: item, outer: items, at, count }) - 1);
    items = packHolder(data, tokens);
    at = 0;
    count = items.length;
  }
}

function packLeaf(value: unknown, packer: Packer): Token {
  switch (typeof value) {
    case 'number':
      if (Object.is(value, -0)) return ['number', '-0'];
      return Number.isFinite(value) ? value : ['number', String(value)];
    case 'string':
    case 'boolean':
      return value;
    case 'bigint':
      return ['bigint', String(value)];
    case 'symbol':
      return ['symbol', value.description ?? ''];
    case 'undefined':
      return ['undefined'];
    case 'function':
      return ['function', packer.lend?.(value as () => unknown) ?? -1];
  }
  if (!ArrayBuffer.isView(value)) return null;
  packer.put(new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice().buffer);
  return ['view', Reflect.get(value, Symbol.toStringTag)];
}

/** Adds its token, and gives the items that must follow. */
function packHolder(holder: object, tokens: Packed): readonly unknown[] {
  let kind = 'array';
  let items: readonly unknown[];
  if (Array.isArray(holder)) items = holder;
  else if (holder instanceof Set) [kind, items] = ['set', [...holder]];
  else if (holder instanceof Map) [kind, items] = ['map', [...holder].flat()];
  else [kind, items] = ['object', Object.entries(holder).flat()];
  const isFrozen = Object.isFrozen(holder);
  if (holder instanceof Error) tokens.push(['error', items.length, isFrozen, `${holder.name}`, `${holder.message}`]);
  else tokens.push([kind, items.length, isFrozen]);
  return items;
}

interface Filling {
  readonly holder: object;
  readonly items: unknown[];
  readonly count: number;
  readonly isFrozen: boolean;
}

/** It may be given anything, since the code inside can forge a message. It then throws, or gives plain data. */
export function unpack(packed: Packed, unpacker: Unpacker): unknown {
  const path: Filling[] = [];
  for (const token of packed) {
    const holder = Array.isArray(token) ? emptyHolder(token) : undefined;
    let value: unknown = holder ?? (Array.isArray(token) ? unpackLeaf(token, unpacker, path) : token);
    if (holder) {
      const [, count, isFrozen] = token as unknown[];
      path.push({ holder, items: Array.isArray(holder) ? holder : [], count: Number(count), isFrozen: !!isFrozen });
    } else path.at(-1)?.items.push(value);
    for (let last = path.at(-1); last && last.items.length === last.count; last = path.at(-1)) {
      path.pop();
      value = fill(last);
      path.at(-1)?.items.push(value);
    }
    if (path.length === 0) return value;
  }
  throw new Error('the message is cut short');
}

function unpackLeaf([kind, first]: unknown[], unpacker: Unpacker, path: readonly Filling[]): unknown {
  switch (kind) {
    case 'number':
      return Number(first);
    case 'bigint':
      return BigInt(String(first));
    case 'symbol':
      return Symbol(String(first));
    case 'function':
      return unpacker.borrow?.(Number(first)) ?? (() => {});
    case 'holder':
      return path[Number(first)].holder;
    case 'view':
      return new (memberOf(VIEWS, first) as new (buffer: ArrayBuffer) => unknown)(unpacker.take());
    default:
      return undefined;
  }
}

function emptyHolder([kind, , , name, message]: unknown[]): object | undefined {
  if (kind === 'array') return [];
  if (kind === 'object') return {};
  if (kind === 'set') return new Set();
  if (kind === 'map') return new Map();
  if (kind !== 'error') return undefined;
  const error = new (memberOf(ERRORS, name) ?? Error)(String(message));
  return Object.defineProperty(error, 'name', { value: String(name), configurable: true });
}

function fill({ holder, items, isFrozen }: Filling): object {
  if (holder instanceof Set) for (const item of items) holder.add(item);
  else if (holder !== items) {
    for (let at = 0; at < items.length; at += 2) {
      const [key, value] = [items[at], items[at + 1]];
      if (holder instanceof Map) holder.set(key, value);
      // Assigning would give `__proto__` its special meaning.
      else Object.defineProperty(holder, String(key), { value, writable: true, enumerable: true, configurable: true });
    }
  }
  return isFrozen ? Object.freeze(holder) : holder;
}

function memberOf<Member>(table: Record<string, Member>, name: unknown): Member | undefined {
  return typeof name === 'string' && Object.hasOwn(table, name) ? table[name] : undefined;
}
