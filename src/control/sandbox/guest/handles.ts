import { pack, unpack } from '../codec.ts';
import type { Exits, Member, Reply, Word } from '../protocol.ts';

// Taken before any of the user's code has run.
const { parse, stringify } = JSON;

type Callback = (...args: unknown[]) => unknown;

/** A function that reads a slot, or calls it. It remembers the handles that it is given, by their first argument. */
export function connectSlot(exits: Exits, slot: number): Callback {
  const { ask, tell, put, take } = exits;
  let handles: Map<unknown, object> | undefined;
  let last: unknown;

  function open(word: string, args: unknown[], lent: Callback[]): unknown {
    const reply: Reply = parse(word);
    if ('isSame' in reply) return last;
    if ('thrown' in reply) throw unpack(reply.thrown, exits);
    if ('handle' in reply) {
      const handle = makeHandle(exits, reply.handle);
      handles ??= new Map();
      handles.set(args[0], handle);
      return handle;
    }
    const value = unpack(reply.value, exits);
    last = value;
    if (!reply.visits) return value;
    for (const [id, ...given] of unpack(reply.visits, { take }) as [number, ...unknown[]][]) lent[id](...given);
    return value;
  }

  return (...args) => {
    const first = args[0];
    const known = handles?.get(first);
    if (known) return known;
    let word: Word;
    let lent: Callback[] | undefined;
    if (args.length === 0) word = ask(slot);
    else if (args.length === 1 && typeof first === 'number') word = ask(slot, first);
    else {
      const callbacks: Callback[] = [];
      word = tell(slot, stringify(pack(args, { put, lend: (callback) => callbacks.push(callback) - 1 })));
      lent = callbacks;
    }
    return typeof word === 'string' ? open(word, args, lent ?? []) : word;
  };
}

function makeHandle(exits: Exits, members: Member[]): object {
  const handle = {};
  for (const [name, slot, isMethod, enumerable] of members) {
    const reach = connectSlot(exits, slot);
    const member = isMethod ? { value: reach, writable: true } : { get: reach };
    Object.defineProperty(handle, name, { ...member, enumerable, configurable: true });
  }
  return handle;
}
