import { type BundledFiles, fileIn, type SceneBundle } from '../../scene/bundle.ts';
import { LIMITS } from '../../scene/limits.ts';
import { type Path, valueAt } from './data.ts';

/** The scene's files as they are written, with `$name` still standing for each variable. */
export class Documents {
  readonly entry: string;
  private readonly files: BundledFiles;

  constructor({ entry, files }: SceneBundle) {
    this.entry = String(entry);
    this.files = files;
  }

  at(file: string, path: Path): unknown {
    return valueAt(fileIn(this.files, file)?.document?.data, path);
  }

  /** Where the variable is defined that a value names, if it names one. */
  definitionOf(value: unknown): Path | undefined {
    const path = typeof value === 'string' && value.startsWith('$') ? ['vars', value.slice(1)] : undefined;
    return path && this.at(this.entry, path) !== undefined ? path : undefined;
  }

  /** A value with its outermost variable spelt out, so that one thing inside it can change. */
  open(value: unknown): unknown {
    for (let depth = 0; depth < LIMITS.nesting; depth++) {
      const definition = this.definitionOf(value);
      if (!definition) break;
      value = this.at(this.entry, definition);
    }
    return value;
  }

  /** The path at which a value of the scene is really written, past any variables on the way to it. */
  trace(path: Path): Path {
    return path.reduce<Path>((outer, step) => [...this.past(outer), step], []);
  }

  /** A value of the scene, past any variables on the way to it and one that it is itself. */
  read(path: Path): unknown {
    return this.open(this.at(this.entry, this.trace(path)));
  }

  /** The path of the variable that holds a value, or else the value's own. */
  past(path: Path): Path {
    for (let depth = 0; depth < LIMITS.nesting; depth++) path = this.definitionOf(this.at(this.entry, path)) ?? path;
    return path;
  }
}
