import type { Linker } from '../linker.ts';
import { FIXED_GLOBALS, type Log } from '../linker-globals.ts';
import { wrapBody } from '../linker-run.ts';
import { Breach, REASONS } from './limits.ts';
import { Machine } from './machine.ts';
import { markLoops } from './mark-loops.ts';
import type { Order, Services } from './protocol.ts';
import { Realm, Thrown } from './realm.ts';

/** A frame of a user's file in QuickJS's trace. Only the start of a trace is read, since the code can forge one. */
const [FRAME, LONGEST_TRACE] = [/^ +at (?:[^\n(]*\()?file:(\d+)(?::(\d+))?/m, 4000];

/** One run of a program. */
export interface Process {
  /** It throws a copy of what the code threw, or an error that says which limit it passed. */
  order(order: Order): unknown;
  /** Whether it, or another on its heap, has passed a limit. */
  isDead(): boolean;
  close(): void;
}

/** A user's file with all that it imports, ready to run in the sandbox. */
export class SandboxedProgram {
  private readonly quickJs: WebAssembly.Module;
  private readonly files: string[];
  private readonly sources: string[];
  private readonly imports: Services['imports'];
  private readonly machines = new WeakMap<object, Machine>();
  private readonly traces = new WeakMap<object, string>();

  constructor(quickJs: WebAssembly.Module, linker: Linker, entry: string) {
    const modules = linker.reach(entry);
    this.quickJs = quickJs;
    this.files = [...modules.keys()];
    const globals = Object.keys(FIXED_GLOBALS).join();
    this.sources = [...modules.values()].map(
      (module) => `(function (${globals}) { ${wrapBody(markLoops(module?.code ?? ''))} })`,
    );
    this.imports = [...modules.values()].map((module) => {
      const found = (module?.imports ?? []).filter(({ path }) => path !== undefined);
      return Object.fromEntries(found.map(({ specifier, path = '' }) => [specifier, this.files.indexOf(path)]));
    });
  }

  /** The runs that have one `owner` share a heap, which lasts as long as the owner does. */
  start(log: Log, random: () => number, subject: () => object, owner: object = {}): Process {
    const machine = this.machines.get(owner) ?? new Machine(this.quickJs);
    this.machines.set(owner, machine);
    const services: Services = {
      imports: this.imports,
      get subject() {
        return subject();
      },
      log,
      random,
    };
    const realm = new Realm(machine, this.sources, services);
    return {
      order: (order) => {
        try {
          return realm.order(order);
        } catch (error) {
          throw this.unwrap(error);
        }
      },
      isDead: () => machine.breach !== undefined,
      close: () => realm.close(),
    };
  }

  locate(error: unknown): { file: string; line?: number } {
    const [, index, line] = FRAME.exec(this.traces.get(Object(error))?.slice(0, LONGEST_TRACE) ?? '') ?? [];
    const file = this.files[Number(index)];
    return file === undefined ? { file: this.files[0] } : { file, line: Number(line ?? 1) };
  }

  private unwrap(error: unknown): unknown {
    if (!(error instanceof Thrown || error instanceof Breach)) return new Breach('garbled');
    const thrown = error instanceof Thrown ? reword(error.value) : error;
    this.traces.set(Object(thrown), error.trace);
    return thrown;
  }
}

/** QuickJS has its own errors for two limits, which code may catch. */
function reword(thrown: unknown): unknown {
  if (!(thrown instanceof Error)) return thrown;
  if (thrown.message === 'stack overflow') return new Error(REASONS.stack);
  return thrown.message === 'out of memory' || thrown.message === 'string too long'
    ? new Error(REASONS.memory)
    : thrown;
}
