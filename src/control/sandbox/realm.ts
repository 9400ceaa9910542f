import { unpack } from './codec.ts';
import { Breach, FUEL, MEMORY } from './limits.ts';
import type { Machine, Tenant } from './machine.ts';
import { GUEST } from './payload.generated.js';
import { EXITS, Order, type Outcome, type Services, type Word } from './protocol.ts';
import type { Pointer, QuickJs } from './quickjs.ts';
import { Switchboard } from './switchboard.ts';

/** quickjs-emscripten's flags for objects, eval, normalize, RegExp, JSON, Proxy, Map, typed arrays and Promise. No Date. */
const INTRINSICS = 1 | 4 | 8 | 16 | 64 | 128 | 256 | 512 | 1024;
const [LETTER_N, LETTER_S] = [110, 115];

/** What the user's code threw, copied out, with QuickJS's stack trace. */
export class Thrown {
  readonly value: unknown;
  readonly trace: string;

  constructor(value: unknown, trace: string) {
    this.value = value;
    this.trace = trace;
  }
}

/** One run of a program, with globals and built-ins of its own. Its files are named `file:INDEX` in traces. */
export class Realm implements Tenant {
  private readonly machine: Machine;
  private readonly quickJs: QuickJs;
  private readonly sources: readonly string[];
  private readonly switchboard: Switchboard;
  private context: Pointer = 0;
  /** The guest's function that takes orders, and the one that gives a trace. */
  private obey: Pointer = 0;
  private locate: Pointer = 0;
  /** The bytes of typed arrays that are on their way in or out. */
  private parcels: ArrayBuffer[] = [];
  private readonly mail = {
    put: (buffer: ArrayBuffer) => void this.parcels.push(buffer),
    take: () => this.parcels.shift() ?? new ArrayBuffer(0),
  };

  /** `sources` are scripts, each of whose values makes the body of a file. */
  constructor(machine: Machine, sources: readonly string[], services: Services) {
    this.machine = machine;
    this.quickJs = machine.quickJs;
    this.sources = sources;
    this.switchboard = new Switchboard(services, this.mail, (fuel) => machine.charge(fuel));
    machine.realms++;
    machine.run(this, () => this.boot());
  }

  /** Has the guest do something, and gives a copy of the result. It throws a `Thrown` or a `Breach`. */
  order(order: Order): unknown {
    const { machine } = this;
    this.parcels = [];
    this.switchboard.open(order === Order.memory);
    const word = machine.run(this, () => {
      const word = this.takeWord(this.call(this.obey, [this.quickJs.newFloat64(this.context, order)]));
      if (machine.isOverdue) throw new Breach('time');
      return word;
    });
    if (typeof word !== 'string') return word;
    const outcome: Outcome = JSON.parse(word);
    if ('value' in outcome) return unpack(outcome.value, this.mail);
    throw new Thrown(unpack(outcome.thrown, this.mail), String(outcome.trace));
  }

  close(): void {
    const { machine, quickJs, context } = this;
    if (machine.breach) return;
    machine.run(this, () => {
      for (const value of [this.obey, this.locate]) quickJs.freeValue(context, value);
      quickJs.freeContext(context);
    });
    machine.realms--;
  }

  trace(): string {
    return String(this.takeWord(this.quickJs.call(this.context, this.locate, this.quickJs.getUndefined(), 0, 0)));
  }

  callFunction(id: number, count: number, args: Pointer): Pointer {
    const { machine, quickJs, context } = this;
    const [exit, first] = [EXITS[id - 1], quickJs.getArgument(args, 0)];
    if (exit === 'put') return this.receiveParcel(first);
    if (exit === 'take') {
      const bytes = new Uint8Array(this.mail.take());
      machine.charge(bytes.length * FUEL.eachByte);
      return quickJs.newArrayBuffer(context, machine.write(bytes), bytes.length);
    }
    const index = quickJs.getFloat64(context, first);
    if (exit === 'compile') return this.evaluate(this.sources[index], `file:${index}`);
    const second = count > 1 ? quickJs.getArgument(args, 1) : 0;
    const given = exit === 'tell' ? this.textOf(second) : second ? quickJs.getFloat64(context, second) : undefined;
    let size = typeof given === 'string' ? given.length : 0;
    for (const parcel of this.parcels) size += parcel.byteLength;
    if (size > MEMORY.request) throw new Breach('request');
    const word = this.switchboard.answer(index, given, size);
    if (typeof word !== 'string') return word === undefined ? 0 : quickJs.newFloat64(context, word);
    return this.newText(word);
  }

  private boot(): void {
    const { machine, quickJs } = this;
    const context = quickJs.newContext(machine.runtime, INTRINSICS);
    this.context = context;
    const guest = this.checked(this.evaluate(GUEST, 'guest'));
    const exits = EXITS.map((name, index) =>
      machine.withText(name, (text) => quickJs.newFunction(context, text, 2, 0, index + 1)),
    );
    const connect = this.property(guest, 'connect');
    this.locate = this.property(guest, 'locate');
    this.obey = this.call(connect, exits);
    for (const value of [guest, connect]) quickJs.freeValue(context, value);
  }

  /** The value may be an exception, which a function from the host can return in order to throw it. */
  private evaluate(source: string, name: string): Pointer {
    const { machine, quickJs, context } = this;
    return machine.withText(name, (file) =>
      machine.withText(source, (text, length) => quickJs.evaluate(context, text, length, file, 0, 0)),
    );
  }

  /** It frees the arguments. */
  private call(callee: Pointer, args: Pointer[]): Pointer {
    const { machine, quickJs, context } = this;
    const list = machine.writeWords(args);
    const result = quickJs.call(context, callee, quickJs.getUndefined(), args.length, list);
    quickJs.free(list);
    for (const value of args) quickJs.freeValue(context, value);
    return this.checked(result);
  }

  /** The guest catches all that it can, so an exception is an interruption, or came while it was telling of another. */
  private checked(result: Pointer): Pointer {
    const error = this.quickJs.resolveException(this.context, result);
    if (error === 0) return result;
    if (!this.machine.isOverdue) throw new Breach('garbled');
    throw Object.assign(new Breach('time'), { trace: String(this.takeWord(this.property(error, 'stack'))) });
  }

  private property(object: Pointer, name: string): Pointer {
    const key = this.newText(name);
    const value = this.quickJs.getProperty(this.context, object, key);
    this.quickJs.freeValue(this.context, key);
    return value;
  }

  private newText(text: string): Pointer {
    return this.machine.withText(text, (pointer) => this.quickJs.newString(this.context, pointer));
  }

  private textOf(value: Pointer): string {
    const pointer = this.quickJs.getString(this.context, value);
    const text = this.machine.readText(pointer);
    this.quickJs.freeString(this.context, pointer);
    return text;
  }

  /** It frees the value. */
  private takeWord(value: Pointer): Word {
    const { quickJs, context } = this;
    const type = quickJs.typeOf(context, value);
    const initial = this.machine.byteAt(type);
    quickJs.free(type);
    const word =
      initial === LETTER_N ? quickJs.getFloat64(context, value) : initial === LETTER_S ? this.textOf(value) : undefined;
    quickJs.freeValue(context, value);
    return word;
  }

  private receiveParcel(buffer: Pointer): Pointer {
    const { machine, quickJs, context } = this;
    const copy = quickJs.getArrayBuffer(context, buffer);
    const length = copy && quickJs.getArrayBufferLength(context, buffer);
    machine.charge(FUEL.request + length * FUEL.eachByte);
    this.mail.put(machine.read(copy, length).buffer);
    quickJs.free(copy);
    return 0;
  }
}
