import mitt from 'mitt';
import type { Diagnostic, WorldEvents } from '../../components/events.ts';
import type { World } from '../../components/world.ts';
import { Roster } from '../../systems/plan/roster.ts';
import { type ClothCommand, type ClothHandle, clothHandle } from '../cloth/index.ts';
import type { SceneBundle } from '../scene/bundle.ts';
import type { CommandInput, SceneInput } from '../scene/input.ts';
import { findSignal, findSignals, type SignalHandle } from '../signals/signal.ts';
import type { MoreRobots } from './add-robots.ts';
import { captureFrame } from './capture.ts';
import { findRobot } from './edit-robots.ts';
import type { Frame, Scenery } from './frame.ts';
import { Journal, type LiveInput } from './journal.ts';
import { Origin, type SimulationOptions, type Variant } from './origin.ts';
import { Pacer } from './pacer.ts';
import type { Ending, Result } from './result.ts';
import { type RobotHandle, robotHandle } from './robot-handle.ts';
import { DEFAULT_SECONDS, type Progress, type Run, stepAt } from './run.ts';
import { restoreSnapshot, type Snapshot, takeSnapshot } from './snapshot.ts';

export type SimulationEvents = { [Type in keyof WorldEvents]: WorldEvents[Type] } & {
  /** After each step, once its other events have gone out. */
  step: { time: number };
  end: { time: number; ended: Ending };
  reset: undefined;
  /** `pause()` was called, or the run ended, whether or not it was playing. */
  pause: undefined;
  /** What a step threw during `play()`, which has then paused. Without a listener it is thrown. */
  error: unknown;
};

/** Makes a simulation at time 0. Throws an `InputError` with every problem if the scene or its wiring is refused. */
export function createSimulation(scene: SceneBundle | SceneInput, options: SimulationOptions = {}): Simulation {
  return new Simulation(scene, options);
}

export class Simulation {
  /** With `profile`, the milliseconds that each system has taken. Clear it to start again. */
  readonly timings = new Map<string, number>();
  readonly #origin: Origin;
  readonly #emitter = mitt<SimulationEvents>();
  readonly #pacer = new Pacer();
  #current: Journal | undefined;
  #sceneryVersion = 0;

  /** @internal */
  constructor(source: SceneBundle | SceneInput, options: SimulationOptions) {
    this.#origin = new Origin(source, options, this.timings);
    this.#start(this.#origin.compile([]), this.#origin.recorded?.inputs);
  }

  /** The present world. A reset makes a new one. */
  get world(): World {
    return this.#run.world;
  }

  /** Simulated seconds. */
  get time(): number {
    return this.world.time;
  }

  get steps(): number {
    return this.world.step;
  }

  /** Set once the scene's time is up or its challenge is over. Steps then do nothing. */
  get ended(): Ending | undefined {
    return this.#run.ended;
  }

  /** The count of steps at which `run()` stops, unless the scene ends sooner. */
  get lastStep(): number {
    const { recorded } = this.#origin;
    const { timeLimit = recorded ? Infinity : DEFAULT_SECONDS } = this.#run.stage;
    return Math.min(stepAt(timeLimit, this.world.rate), recorded?.lastStep ?? Infinity);
  }

  get diagnostics(): Diagnostic[] {
    return this.#run.diagnostics();
  }

  get playing(): boolean {
    return this.#pacer.isPlaying;
  }

  /** Simulated seconds for each real one, kept from 0.1 to 10. It never changes a result. */
  get speed(): number {
    return this.#pacer.speed;
  }

  set speed(speed: number) {
    this.#pacer.speed = speed;
  }

  /** Returns a function that stops listening. */
  on<Type extends keyof SimulationEvents>(type: Type, listener: (event: SimulationEvents[Type]) => void): () => void {
    this.#emitter.on(type, listener);
    return () => this.off(type, listener);
  }

  off<Type extends keyof SimulationEvents>(type: Type, listener: (event: SimulationEvents[Type]) => void): void {
    this.#emitter.off(type, listener);
  }

  /** Takes steps, or fewer if the run ends. Throws a `ControllerError` or an `EngineError`, and then needs a reset. */
  step(count = 1): void {
    if (!Number.isInteger(count) || count < 0)
      throw new RangeError(`step() takes a whole number of steps, not ${count}`);
    const journal = this.journal;
    const { run } = journal;
    const emitter = this.#emitter;
    // A listener may reset or destroy the simulation, which ends these steps.
    for (let taken = 0; taken < count && !run.ended && journal === this.#current; taken++) {
      try {
        for (const { type, event } of run.step() ?? []) emitter.emit(type, event);
      } catch (error) {
        // What a controller logged just before it threw is the best clue to why.
        this.#emitQueued(run);
        throw error;
      }
      if (emitter.all.has('step')) emitter.emit('step', { time: run.world.time });
      if (journal !== this.#current) return;
      journal.catchUp();
      if (!run.ended) continue;
      this.#emitQueued(run);
      this.pause();
      emitter.emit('end', { time: run.world.time, ended: run.ended });
    }
  }

  /** Steps to the end, or to 10 s if the scene has none, and returns the result. */
  run(): Result {
    const { journal } = this;
    // An input on the way may put the end off.
    while (journal === this.#current && !this.ended && this.steps < this.lastStep)
      this.step(this.lastStep - this.steps);
    const result = this.result();
    return { ...result, ended: result.ended ?? 'time' };
  }

  /** Takes the whole steps that fit in this much real time at `speed`, for a loop of your own. */
  advance(wallSeconds: number): void {
    this.step(this.#pacer.stepsIn(wallSeconds, this.world.rate));
  }

  /** Runs against the clock, until `pause()` or the end. */
  play(): void {
    if (this.ended) return;
    this.#pacer.play((wallSeconds) => {
      try {
        // One at a time, so that a listener that pauses stops the run at the step that it heard of.
        for (let owed = this.#pacer.stepsIn(wallSeconds, this.world.rate); owed > 0 && this.playing; owed--)
          this.step();
      } catch (error) {
        this.pause();
        if (!this.#emitter.all.get('error')?.length) throw error;
        this.#emitter.emit('error', error);
      }
    });
  }

  pause(): void {
    this.#pacer.pause();
    this.#emitter.emit('pause');
  }

  /** Starts afresh, bit for bit. It keeps listeners and what `set` has changed, and undoes commands. A replay file plays again. */
  reset(): void {
    const { recorded } = this.#origin;
    if (recorded) this.replay(recorded.inputs);
    else this.#start(this.journal.latest);
  }

  /** This run's live inputs, each with its step: those that are done, and those that `replay` has still to do. */
  get inputs(): LiveInput[] {
    return this.journal.all;
  }

  /** Starts as this run did, and does the inputs again as their steps come. A new input drops those still to come. */
  replay(inputs: readonly LiveInput[] = this.inputs): void {
    this.#start(this.journal.first, inputs);
  }

  /** This moment, as plain data. */
  snapshot(): Snapshot {
    return takeSnapshot(this.journal);
  }

  /**
   * Goes to a snapshot of the same scene, from this simulation or another. Listeners hear only `reset`. Throws an
   * `InputError` that says why if it cannot, and then leaves the run as it was.
   */
  restore(snapshot: Snapshot): void {
    this.#adopt(restoreSnapshot(snapshot, this.journal));
  }

  /**
   * Changes a value of the scene, by the dotted path that `--set` takes. A part's field, `params`, `seconds` and a
   * cloth's forces and material change while it runs. Anything else resets it.
   */
  set(path: string, value: unknown): void {
    const afresh = this.journal.set([path, value]);
    if (afresh) this.#start(afresh);
  }

  /** Does now what one of a scene's `events` does, or handles a cloth. */
  command(command: CommandInput | ClothCommand): void {
    this.journal.command(command);
  }

  /** Adds robots like those of one of the scene's entries, and returns their ids. A reset removes them. */
  addRobots(robots: MoreRobots = {}): string[] {
    return this.journal.addRobots(robots);
  }

  /** It takes as long for one as for many, so pass all that go at once. A reset brings back the scene's own. */
  removeRobots(ids: readonly string[]): void {
    this.journal.removeRobots(ids);
  }

  /** The robot with this id, which a scene of one robot does not need. */
  robot(id?: string): RobotHandle {
    return robotHandle(() => this.world, findRobot(this.world, id).id);
  }

  get robotIds(): string[] {
    return this.world.get(Roster).members.flatMap(({ id, isRobot }) => (isRobot ? [id] : []));
  }

  cloth(id: string): ClothHandle {
    return clothHandle(
      () => this.world,
      id,
      (command) => this.command(command),
    );
  }

  /** One number, by its path in a result (`robots.a.speed`) or a short form (`a.speed`). Throws if there is none. */
  signal(path: string): SignalHandle {
    return findSignal(() => this.#run, path);
  }

  /** The signals that paths or patterns such as `*.pack.soc` match now. Left out, all of them. */
  signals(patterns: string | readonly string[] = '*'): SignalHandle[] {
    return findSignals(() => this.#run, typeof patterns === 'string' ? [patterns] : patterns);
  }

  /** Equal for equal states, on any machine, within one version of the engine. */
  hash(): string {
    return this.world.hash();
  }

  result(): Result {
    return this.#run.result();
  }

  /** What a view draws once. It is the same object until something in it changes. */
  scenery(): Scenery {
    return this.#run.scenery(() => ++this.#sceneryVersion);
  }

  /** What a view draws of this moment. In a crowd, only the robot named by `focus` has rays and details. */
  frame(focus?: string): Frame {
    return captureFrame(this.world, this.scenery(), focus);
  }

  /** The measures and goals so far, and one robot's outcome, without the cost of a whole result. */
  progress(robot?: string): Progress {
    return this.#run.progress(robot);
  }

  /** Stops playing, and lets go of the world and all listeners. */
  destroy(): void {
    this.pause();
    this.#emitter.all.clear();
    this.#current = undefined;
  }

  /** The present run, with its inputs. @internal */
  get journal(): Journal {
    if (!this.#current) throw new Error('this simulation has been destroyed: create another');
    return this.#current;
  }

  get #run(): Run {
    return this.journal.run;
  }

  #emitQueued({ world }: Run): void {
    for (const { type, event } of world.events.splice(0)) this.#emitter.emit(type, event);
  }

  #start(variant: Variant, inputs: readonly LiveInput[] = []): void {
    const journal = new Journal(this.#origin, variant, inputs);
    journal.catchUp();
    this.#adopt(journal);
  }

  #adopt(journal: Journal): void {
    this.#current = journal;
    this.#pacer.forget();
    this.#emitter.emit('reset');
  }
}
