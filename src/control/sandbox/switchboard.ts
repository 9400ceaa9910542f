import { type Packed, type Packer, pack, type Unpacker, unpack } from './codec.ts';
import { Breach, FUEL, LOG, MAX_SLOTS, MEMORY } from './limits.ts';
import type { Member, Reply, Services, Word } from './protocol.ts';

interface Slot {
  readonly name: string;
  readonly isMethod: boolean;
  /** Finds the object afresh, by the way that it was first reached. */
  readonly owner: () => object;
  /** The object that it last gave, and the call in which it did. */
  last?: { readonly value: object; readonly call: number };
}

/** An object's members, and those of its classes. */
function membersOf(object: object): [string, PropertyDescriptor][] {
  if (object === null || object === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object)).filter(([name]) => name !== 'constructor');
  return [...membersOf(Object.getPrototypeOf(object)).filter(([name]) => !Object.hasOwn(object, name)), ...own];
}

function isHandle(value: object): boolean {
  if (Symbol.iterator in value || ArrayBuffer.isView(value)) return false;
  return membersOf(value).some(([, member]) => member.get !== undefined || typeof member.value === 'function');
}

/**
 * Answers the guest's requests. It knows nothing of the Robot API: an object with methods or getters stays outside as
 * a handle, whose members each get a slot, and all else is copied. The guest keeps a handle that it has been given,
 * so a member that returns one must do nothing else.
 */
export class Switchboard {
  private readonly slots: Slot[];
  private readonly mail: Packer & Unpacker;
  private readonly charge: (fuel: number) => void;
  private call = 0;
  /** Bytes of the arguments by which handles are found, which stay out here. */
  private keptBytes = 0;
  private logAllowance: number = LOG.burst;

  constructor(services: Services, mail: Packer & Unpacker, charge: (fuel: number) => void) {
    this.slots = [{ name: 'services', isMethod: false, owner: () => ({ services }) }];
    this.mail = mail;
    this.charge = charge;
  }

  /** Marks the start of a call of the user's code. A look at its memory earns nothing, or watching would change a run. */
  open(isLook: boolean): void {
    this.call++;
    if (!isLook) this.logAllowance = Math.min(LOG.burst, this.logAllowance + LOG.eachCall);
  }

  /** `given` is one number, or the JSON of a packed list. `size` is its bytes, with those of its typed arrays. */
  answer(index: number, given: Word, size: number): Word {
    this.charge(FUEL.request + size * FUEL.eachByte);
    try {
      const slot = this.slots[index];
      if (slot.name === 'log') this.spendLog(size);
      const visits: unknown[][] = [];
      const args = typeof given === 'string' ? this.argumentsIn(given, visits) : given === undefined ? [] : [given];
      const reach = () => {
        const owner = slot.owner();
        const member = Reflect.get(owner, slot.name);
        return slot.isMethod ? member.apply(owner, args) : member;
      };
      const value = reach();
      if (visits.length > 0) return this.send({ value: pack(value, this.mail), visits: pack(visits, this.mail) });
      if (typeof value === 'number' || value === undefined) return value;
      const reply = this.replyWith(value, slot, reach);
      if ('handle' in reply) this.keptBytes += size;
      if (this.keptBytes > MEMORY.request) throw new Breach('slots');
      return this.send(reply);
    } catch (error) {
      if (error instanceof Breach) throw error;
      this.charge(FUEL.refusal);
      return this.send({ thrown: pack(error, this.mail) });
    }
  }

  /** A function among them is not called from here: its calls are noted, for the guest to make afterwards. */
  private argumentsIn(text: string, visits: unknown[][]): unknown[] {
    const borrow =
      (id: number) =>
      (...args: unknown[]) => {
        this.charge(FUEL.request);
        visits.push([id, ...args]);
      };
    return unpack(JSON.parse(text) as Packed, { take: this.mail.take, borrow }) as unknown[];
  }

  private replyWith(value: unknown, slot: Slot, reach: () => object): Reply {
    if (typeof value !== 'object' || value === null) return { value: pack(value, this.mail) };
    const { last } = slot;
    if (last?.value === value && (last.call === this.call || Object.isFrozen(value))) return { isSame: true };
    if (isHandle(value)) return { handle: membersOf(value).map((member) => this.addSlot(member, reach)) };
    if (!slot.isMethod) slot.last = { value, call: this.call };
    return { value: pack(value, this.mail) };
  }

  private addSlot([name, { value, enumerable = false }]: [string, PropertyDescriptor], owner: () => object): Member {
    if (this.slots.length >= MAX_SLOTS) throw new Breach('slots');
    const isMethod = typeof value === 'function';
    return [name, this.slots.push({ name, isMethod, owner }) - 1, isMethod, enumerable];
  }

  private spendLog(size: number): void {
    this.logAllowance -= LOG.line + size;
    if (this.logAllowance < 0) throw new Breach('log');
  }

  private send(reply: Reply): string {
    return JSON.stringify(reply);
  }
}
