import { parse, stringify } from 'devalue';
import { applyClothCommand, type ClothCommand } from '../cloth/index.ts';
import { areRecorded, Comparison } from '../replay/recorded.ts';
import { resolveCommand } from '../scene/commands.ts';
import type { CommandInput } from '../scene/input.ts';
import { InputError } from '../scene/problem.ts';
import type { Setting } from '../scene/settings.ts';
import { addRobots, type MoreRobots, removeRobots } from './add-robots.ts';
import { findRobot } from './edit-robots.ts';
import { applyLive } from './live-settings.ts';
import type { Origin, Variant } from './origin.ts';
import type { Run } from './run.ts';

type Action =
  | { readonly command: CommandInput | ClothCommand }
  | { readonly set: Setting }
  | { readonly addRobots: MoreRobots }
  | { readonly removeRobots: readonly string[] };

/** A call that changed a running simulation, under the method's name, and the count of steps that came before it. */
export type LiveInput = { readonly step: number } & Action;

/** A page may push a cloth about all day, and must not fill its memory with the record of it. */
export const MAX_INPUTS = 250_000;

/** Does live inputs to one run, and keeps them, so that the run can be made again. */
export class Journal {
  readonly origin: Origin;
  readonly run: Run;
  /** The scene as the run began, and as `set` has left it. */
  readonly first: Variant;
  latest: Variant;
  readonly done: LiveInput[] = [];
  /** False once there have been too many inputs to keep. */
  isComplete = true;
  /** Those still to be done, the next one last. */
  private upcoming: LiveInput[];
  private comparison: Comparison | undefined;
  /** The input that is being done again, which is kept as it is. */
  private redoing: LiveInput | undefined;

  /** Starts a run. If its inputs are those of the origin's recording, and `step` lies within that, it is held against it. */
  constructor(origin: Origin, first: Variant, upcoming: readonly LiveInput[], step = 0) {
    const { recorded } = origin;
    this.origin = origin;
    this.run = origin.createRun(first);
    this.first = this.latest = first;
    if (recorded && step <= recorded.lastStep && areRecorded(upcoming, recorded))
      this.comparison = new Comparison(recorded, this.run);
    this.upcoming = [...upcoming].sort((a, b) => a.step - b.step).reverse();
  }

  /** Those that are done, and those to come. */
  get all(): LiveInput[] {
    return [...this.done, ...[...this.upcoming].reverse()];
  }

  command(command: CommandInput | ClothCommand): void {
    const { run } = this;
    if ('cloth' in command) applyClothCommand(run.world, command);
    else {
      const { id, plan } = findRobot(run.world, command.robot);
      run.edit(resolveCommand(command, id, plan.design, run.stage.scene.kinds));
    }
    this.keep(copyOf({ command }));
  }

  /** If the change needs a fresh start, it does nothing and returns the scene to start with. */
  set(given: Setting): Variant | undefined {
    const setting = copyOf(given);
    const next = this.origin.compile(withSetting(this.latest.settings, setting));
    if (!applyLive(this.run, next.stage)) return next;
    this.latest = next;
    this.keep({ set: setting });
    return undefined;
  }

  addRobots(robots: MoreRobots): string[] {
    this.run.redraw();
    const ids = addRobots(this.run.world, this.run.stage, robots);
    this.keep(copyOf({ addRobots: robots }));
    return ids;
  }

  removeRobots(ids: readonly string[]): void {
    this.run.redraw();
    removeRobots(this.run.world, ids);
    this.keep({ removeRobots: [...ids] });
  }

  /** Does the inputs whose step has come, until `most` are done. */
  catchUp(most = Infinity): void {
    const { upcoming, run, done } = this;
    this.comparison?.look(done.length);
    while (upcoming.length > 0 && upcoming[upcoming.length - 1].step <= run.world.step && done.length < most) {
      this.redoNext();
      this.comparison?.look(done.length);
    }
  }

  /** Does so many inputs, each with the clock at its step, but takes no step. The state must then be put in. */
  skipThrough(count: number): void {
    while (this.done.length < count) {
      this.run.skipTo(this.upcoming[this.upcoming.length - 1].step);
      this.redoNext();
    }
  }

  private redoNext(): void {
    this.redoing = this.upcoming.pop() as LiveInput;
    try {
      this.redo(this.redoing);
    } catch (error) {
      throw this.comparison?.locate(error, this.done.length) ?? error;
    } finally {
      this.redoing = undefined;
    }
  }

  private redo(input: LiveInput): void {
    if ('command' in input) this.command(input.command);
    else if ('addRobots' in input) this.addRobots(input.addRobots);
    else if ('removeRobots' in input) this.removeRobots(input.removeRobots);
    else if (!('set' in input) || this.set(input.set)) {
      const message = `the input at step ${input.step} cannot be done to a running scene: give only what "inputs" gave for it`;
      throw new InputError([{ severity: 'error', code: 'invalid-input', message }]);
    }
  }

  /** A new input makes another future, so those that were to come no longer belong. */
  private keep(action: Action): void {
    if (!this.redoing) [this.upcoming, this.comparison] = [[], undefined];
    if (this.done.length < MAX_INPUTS) this.done.push(this.redoing ?? { step: this.run.world.step, ...action });
    else this.isComplete = false;
  }
}

/** Drops those that the new one replaces, so that a slider does not pile them up. `null` needs something to remove. */
function withSetting(settings: readonly Setting[], setting: Setting): Setting[] {
  const [path, value] = setting;
  const isReplaced = ([earlier, was]: Setting) =>
    (value ?? null) === null ? earlier === path && (was ?? null) === null : `${earlier}.`.startsWith(`${path}.`);
  return [...settings.filter((earlier) => !isReplaced(earlier)), setting];
}

/** The caller may go on to change what it passed. What holds a function or an instance of a class is kept as it is. */
function copyOf<Value>(value: Value): Value {
  try {
    return parse(stringify(value));
  } catch {
    return value;
  }
}
