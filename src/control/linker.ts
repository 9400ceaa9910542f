import { suggest } from '../scene/wording.ts';
import { FIXED_GLOBALS, type Log } from './linker-globals.ts';
import { asModule, type Body, LIBRARY_NAME, type Modules, runModule, wrapBody } from './linker-run.ts';

/** A user's file, as a CommonJS body whose lines are those of the source. */
export interface CompiledModule {
  readonly code: string;
  /** `path` is the file that a relative import turned out to mean. */
  readonly imports: readonly { readonly specifier: string; readonly line: number; path?: string }[];
  /** The names that it takes from `voltarena`. */
  readonly uses: readonly { readonly name: string; readonly line: number }[];
  /** Whether it is sure to keep nothing from one call to the next. */
  readonly isStateless?: boolean;
  /** The line of an async function, if it has any. */
  readonly asyncLine?: number;
  /** Why it did not compile. */
  readonly error?: { readonly message: string; readonly line: number; readonly column?: number };
}

export interface LinkFault {
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

type Files = Readonly<Record<string, { readonly module?: CompiledModule; readonly fault?: string }>>;

/** The language has `new Function` put two lines of its own before the body. */
const HEADER_LINES = 2;
/** A frame of ours: V8 writes `at f (URL:3:7)` and Firefox `f@URL:3:7`. */
const FRAME = /(?:^\s+at (?:.*\()?|@)voltarena-module:([^\s:]+):(\d+):\d+\)?$/m;

function importFault(specifier: string): string {
  if (specifier.startsWith('.')) return `cannot find "${specifier}": check the path, which is relative to this file`;
  return `cannot import "${specifier}": only "${LIBRARY_NAME}" and your own files, such as "./helpers.ts", can be imported`;
}

/**
 * A body has no state, so all the simulations of a loaded scene share it. V8 then keeps what it has learnt of a
 * controller from one row of a sweep, or one episode, to the next.
 */
const bodies = new WeakMap<CompiledModule, { file: string; body: Body }>();

/** Runs users' modules. Each is compiled once, and may then be run any number of times with variables of its own. */
export class Linker {
  private readonly files: Files;
  private readonly modules: Modules<string>;

  /** `library` is what `voltarena` exports to them. */
  constructor(files: Files, library: object) {
    this.files = files;
    this.modules = {
      library: asModule(library),
      find: (name, from) => files[from].module?.imports.find(({ specifier }) => specifier === name)?.path,
      bodyOf: (file) => this.bodyOf(file),
    };
  }

  /** A file and all that it imports, itself first. */
  reach(entry: string): Map<string, CompiledModule | undefined> {
    const reached = new Map([[entry, this.files[entry].module]]);
    for (const module of reached.values()) {
      for (const { path } of module?.imports ?? []) if (path !== undefined) reached.set(path, this.files[path].module);
    }
    return reached;
  }

  /** What would keep a module, or any that it imports, from running. */
  check(entry: string): LinkFault[] {
    const faults: LinkFault[] = [];
    for (const [file, module] of this.reach(entry)) {
      const { fault = 'has not been loaded' } = this.files[file];
      if (!module || module.error) faults.push({ file, message: fault, ...module?.error });
      for (const { specifier, line, path } of module?.imports ?? []) {
        if (path === undefined && specifier !== LIBRARY_NAME)
          faults.push({ file, line, message: importFault(specifier) });
      }
      for (const { name, line } of module?.uses ?? []) {
        if (name in this.modules.library) continue;
        const cure = suggest(name, Object.keys(this.modules.library));
        faults.push({ file, line, message: `"${LIBRARY_NAME}" has no "${name}" to import here: ${cure}` });
      }
    }
    return faults;
  }

  /** Whether a module that has passed `check`, and all that it imports, keep nothing from one call to the next. */
  isStateless(entry: string): boolean {
    return [...this.reach(entry).values()].every((module) => module?.isStateless);
  }

  /** Runs a module that has passed `check` afresh, with all that it imports, and gives its exports. */
  run(entry: string, log: Log, random: () => number): unknown {
    return runModule(entry, this.modules, log, random);
  }

  /** The innermost place in the user's files on an error's stack. Compiling moves columns, so it gives none. */
  locate(error: unknown): { file?: string; line?: number } {
    const match = FRAME.exec(String(Object(error).stack));
    return match ? { file: decodeURIComponent(match[1]), line: Number(match[2]) - HEADER_LINES } : {};
  }

  private bodyOf(file: string): Body {
    const { module } = this.files[file];
    const kept = module && bodies.get(module);
    if (kept?.file === file) return kept.body;
    const source = `${wrapBody(module?.code ?? '')}\n//# sourceURL=voltarena-module:${encodeFile(file)}`;
    const make = new Function(...Object.keys(FIXED_GLOBALS), source);
    const body = make(...Object.values(FIXED_GLOBALS)) as Body;
    if (module) bodies.set(module, { file, body });
    return body;
  }
}

/** V8 drops a source URL that holds a space or a quote. */
const encodeFile = (file: string) =>
  encodeURIComponent(file).replace(/['()]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
