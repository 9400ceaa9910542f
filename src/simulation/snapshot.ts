import { parse, stringify } from 'devalue';
import { restoreWorld, saveWorld, type WorldState } from '../../components/world-state.ts';
import { checkStored } from '../formats/stored.ts';
import { InputError } from '../scene/problem.ts';
import { messageOf } from '../scene/problems.ts';
import type { Setting } from '../scene/settings.ts';
import { VERSION } from '../version.ts';
import { fingerprintOf } from './fingerprint.ts';
import { Journal, type LiveInput, MAX_INPUTS } from './journal.ts';
import type { Variant } from './origin.ts';
import type { Ending } from './result.ts';

const FORMAT = { format: 'voltarena-snapshot', version: 1 } as const;
/** A moment of a run. It is plain data, and can be stored as JSON. */
export interface Snapshot {
  readonly format: 'voltarena-snapshot';
  readonly version: number;
  readonly engine: string;
  readonly steps: number;
  readonly time: number;
  readonly hash: string;
  /** `copy` is at once. `replay` takes the steps again, because some state could not be captured. */
  readonly restoresBy: 'copy' | 'replay';
  /** Opaque. */
  readonly data: string;
}

interface Contents {
  readonly settings: readonly Setting[];
  readonly inputs: readonly LiveInput[];
  /** Those that a replay had still to do. */
  readonly upcoming?: readonly LiveInput[];
  /** Only the engine that made it can read this, so it is a string of its own that others need not parse. */
  readonly state?: string;
  readonly ended?: Ending;
  readonly fingerprint: string;
}

function refuse(message: string): never {
  throw new InputError([{ severity: 'error', code: 'snapshot', message }]);
}

export function takeSnapshot({ run, first, done, all, isComplete }: Journal): Snapshot {
  const { world, ended, failure } = run;
  if (failure) refuse('this run has failed part way through a step: take snapshots before that, or reset');
  if (!isComplete) refuse(`this run has had more than the ${MAX_INPUTS} live inputs that can be kept: reset it first`);
  const state = encode(saveWorld(world));
  const { settings, stage } = first;
  const [upcoming, fingerprint] = [all.slice(done.length), fingerprintOf(stage.scene)];
  const data =
    encode({ settings, inputs: done, upcoming, state, ended, fingerprint } satisfies Contents) ??
    refuse('a function was given to set() or addRobots(), and cannot be stored: put it in the scene itself');
  const restoresBy = state === undefined ? 'replay' : 'copy';
  return { ...FORMAT, engine: VERSION, steps: world.step, time: world.time, hash: world.hash(), restoresBy, data };
}

/** Nothing, if the value holds a function or an instance of a class. */
function encode(value: object | undefined): string | undefined {
  try {
    return value && stringify(value);
  } catch {
    return undefined;
  }
}

/** Makes the snapshot's run again. Another version of the engine always replays, and may arrive at other bits. */
export function restoreSnapshot(snapshot: Snapshot, present: Journal): Journal {
  checkStored(snapshot, FORMAT, 'a snapshot', 'pass what snapshot() gave');
  const contents = decode(snapshot);
  const isSameEngine = snapshot.engine === VERSION;
  const variant = variantOf(contents, present, isSameEngine);
  const inputs = inputsOf(contents, present);
  const begin = () => new Journal(present.origin, variant, inputs, snapshot.steps);
  const arrives = ({ run }: Journal) => !isSameEngine || run.world.hash() === snapshot.hash;

  let journal = isSameEngine && contents.state !== undefined ? begin() : undefined;
  if (!journal || !copyInto(journal, contents) || !arrives(journal)) {
    journal = begin();
    replayInto(journal, snapshot.steps, contents.inputs.length);
  }
  if (!arrives(journal))
    refuse(
      `this snapshot has to be restored by replay, and ${snapshot.steps} steps led to another state. Something changed ` +
        'the run that is neither in the scene nor a live input: an edited controller, a write to sim.world, or code ' +
        'with variables that outlive a reset. Use sim.command() and sim.set(), and give a controller as a file, a class or a factory',
    );
  journal.catchUp();
  return journal;
}

/** The scene with the snapshot's settings. One that it had from loading, this simulation may have from `set`. */
function variantOf({ settings, fingerprint }: Contents, { origin, first }: Journal, isChecked: boolean): Variant {
  const own = settings.length + first.settings.length === 0 ? first : origin.compile(settings);
  return (
    [own, first].find(({ stage }) => !isChecked || fingerprintOf(stage.scene) === fingerprint) ??
    refuse('this snapshot is of another scene: make the simulation from the same files, seed and settings')
  );
}

/** The recording's own, if they are the same, so that the run goes on being held against it. */
function inputsOf({ inputs, upcoming = [] }: Contents, { origin: { recorded } }: Journal): readonly LiveInput[] {
  const all = [...inputs, ...upcoming];
  return recorded && encode(all) === encode(recorded.inputs) ? recorded.inputs : all;
}

function decode({ data, steps }: Snapshot): Contents {
  try {
    const contents: Contents = parse(data);
    if (Number.isInteger(steps) && Array.isArray(contents.settings) && Array.isArray(contents.inputs)) return contents;
    throw new Error('a part is missing');
  } catch (error) {
    return refuse(`this snapshot is damaged (${messageOf(error)}): store it whole, as JSON.stringify writes it`);
  }
}

/** Makes the run's changes of wiring and of robots in their order, but takes no step, and then copies the state in. */
function copyInto(journal: Journal, { inputs, state = '', ended }: Contents): boolean {
  const { run } = journal;
  try {
    const saved: WorldState = parse(state);
    journal.skipThrough(inputs.length);
    run.skipTo(saved.step);
    if (!restoreWorld(run.world, saved)) return false;
  } catch {
    // Robots that were added where there was room by then may find none among those that have not moved.
    return false;
  }
  run.ended = ended;
  run.checkTime();
  return true;
}

function replayInto(journal: Journal, steps: number, inputs: number): void {
  const { run } = journal;
  for (journal.catchUp(inputs); run.world.step < steps && !run.ended; journal.catchUp(inputs)) run.step();
}
