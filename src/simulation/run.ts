import type { Diagnostic, QueuedEvent } from '../../components/events.ts';
import type { World } from '../../components/world.ts';
import { Raised } from '../../systems/diagnostics.ts';
import { type Member, Roster } from '../../systems/plan/roster.ts';
import { scheduleWith } from '../../systems/schedule.ts';
import { pinStores } from '../../systems/stores.ts';
import type { System } from '../../systems/system.ts';
import type { Outcome } from '../challenges/challenge.ts';
import { clothResults } from '../cloth/index.ts';
import { ControllerError } from '../control/controller-error.ts';
import { Pilots } from '../control/run-controllers.ts';
import { integrationWarning } from '../measures/integration-warning.ts';
import { Judge } from '../measures/judge.ts';
import { InputError } from '../scene/problem.ts';
import { messageOf } from '../scene/problems.ts';
import type { ResolvedCommand } from '../scene/resolved.ts';
import { VERSION } from '../version.ts';
import { captureScenery } from './capture.ts';
import { editRobots } from './edit-robots.ts';
import type { Scenery } from './frame.ts';
import { populate } from './populate.ts';
import { type Ending, motionOf, outcomeOf, type Result, robotResultOf } from './result.ts';
import type { Stage } from './stage.ts';

/** s for which a scene that has no end of its own is run. */
export const DEFAULT_SECONDS = 10;

/** The first step that starts at or after a time. The slack keeps 0.1 × 120 from becoming step 13. */
export const stepAt = (seconds: number, rate: number) => Math.ceil(seconds * rate - 1e-6);

export type Progress = Pick<Result, 'measures' | 'goals'> & { outcome?: Outcome };

/** One world, from its first step to its last. A reset makes a new run. */
export class Run {
  readonly world: World;
  stage: Stage;
  ended: Ending | undefined;
  /** What a step threw. The world is then part way through that step, and cannot go on. */
  failure: { readonly error: unknown } | undefined;
  private readonly systems: readonly System[];
  private readonly timings: Map<string, number> | undefined;
  private readonly judge: Judge;
  // Like any resource with state, these must exist before the first step, for a snapshot to be copied into them.
  private readonly roster: ReturnType<typeof Roster.create>;
  private readonly pilots: ReturnType<typeof Pilots.create>;
  private readonly raised: ReturnType<typeof Raised.create>;
  private nextEvent = 0;
  private cachedScenery: Scenery | undefined;

  /** `timings` gathers the milliseconds that each system takes. */
  constructor(stage: Stage, timings?: Map<string, number>) {
    this.stage = stage;
    this.timings = timings;
    this.systems = scheduleWith(stage.systems);
    this.world = populate(stage);
    this.roster = this.world.get(Roster);
    this.pilots = this.world.get(Pilots);
    this.raised = this.world.get(Raised);
    for (const plugin of stage.scene.plugins) plugin.setup?.(this.world);
    this.applyDueEvents();
    pinStores(this.world);
    for (const system of this.systems) system.start?.(this.world);
    this.judge = new Judge(this.world, stage);
    this.checkTime();
  }

  get gauges(): Judge['gauges'] {
    return this.judge.gauges;
  }

  /** Takes one step, and returns the events that it queued. */
  step(): QueuedEvent[] | undefined {
    const { world, timings } = this;
    if (this.failure) throw this.failure.error;
    try {
      this.applyDueEvents();
      for (const system of this.systems) {
        const start = timings ? performance.now() : 0;
        system.run(world);
        timings?.set(system.name, (timings.get(system.name) ?? 0) + performance.now() - start);
      }
      world.step++;
      this.checkTime();
      if (world.events.some(({ type }) => type === 'finish')) this.checkFinished();
      if (this.judge.afterStep(this.ended !== undefined)) this.ended ??= 'until';
      if (this.ended) for (const pilot of this.pilots.list) pilot.finish();
    } catch (error) {
      this.failure = { error };
      throw error;
    }
    return world.events.length === 0 ? undefined : world.events.splice(0);
  }

  /** Moves the clock on without stepping, and does the scene's events before then. The state must then be put in. */
  skipTo(step: number): void {
    const { world } = this;
    const { events } = this.stage.scene;
    const dueStep = () => stepAt(events[this.nextEvent]?.time ?? Infinity, world.rate);
    for (let due = dueStep(); due < step; due = dueStep()) {
      world.step = due;
      this.applyDueEvents();
    }
    world.step = step;
  }

  edit(commands: readonly ResolvedCommand[]): void {
    editRobots(this.world, this.stage, commands);
    if (commands.some(({ type }) => type !== 'gamepad' && type !== 'serial')) this.redraw();
  }

  /** Call after a change that views must hear of. */
  redraw(): void {
    this.cachedScenery = undefined;
  }

  scenery(nextVersion: () => number): Scenery {
    this.cachedScenery ??= captureScenery(this.world, this.stage, nextVersion());
    return this.cachedScenery;
  }

  diagnostics(): Diagnostic[] {
    const error = this.failure?.error;
    const message = messageOf(error);
    const failed: Diagnostic =
      error instanceof ControllerError ? error.diagnostic : { severity: 'error', code: 'engine-failed', message };
    const failures = error instanceof InputError ? error.diagnostics : [failed];
    return [...this.stage.diagnostics, ...this.raised.list, ...(this.failure ? failures : [])];
  }

  progress(robot = ''): Progress {
    const member = this.roster.byId.get(robot);
    return { ...this.judge.result(), outcome: member && outcomeOf(this.world, member, this.stage.challenge) };
  }

  result(): Result {
    const { world, stage, ended } = this;
    const result: Result = {
      engine: VERSION,
      time: world.time,
      steps: world.step,
      ended: this.failure ? 'error' : (ended ?? null),
      hash: world.hash(),
      ...this.judge.result(),
      diagnostics: [...this.diagnostics(), ...(this.failure ? [] : integrationWarning(world))],
      arena: { ...stage.summary },
      robots: {},
      objects: {},
      cloths: clothResults(world),
    };
    // A replay also ends with `time`, where its recording was stopped.
    const ranOut = ended === 'time' && this.isOutOfTime;
    for (const member of this.roster.members) {
      if (member.isRobot) result.robots[member.id] = robotResultOf(world, member, stage.challenge, ranOut);
      else result.objects[member.id] = motionOf(world, member);
    }
    return result;
  }

  private applyDueEvents(): void {
    const { events } = this.stage.scene;
    const first = this.nextEvent;
    while (this.nextEvent < events.length && stepAt(events[this.nextEvent].time, this.world.rate) <= this.world.step)
      this.nextEvent++;
    if (this.nextEvent > first) {
      const commands = events.slice(first, this.nextEvent).map(({ command }) => command);
      // A robot may have been removed since the scene was written.
      this.edit(commands.filter(({ robot }) => this.roster.byId.has(robot)));
    }
  }

  /** Call too when the scene's `seconds` has changed. */
  checkTime(): void {
    if (this.ended === undefined || this.ended === 'time') this.ended = this.isOutOfTime ? 'time' : undefined;
  }

  private get isOutOfTime(): boolean {
    return this.world.step >= stepAt(this.stage.timeLimit ?? Infinity, this.world.rate);
  }

  private checkFinished(): void {
    const { world } = this;
    const { challenge } = this.stage;
    const pilots = this.pilots.of;
    const robots = this.roster.members.filter(({ isRobot }) => isRobot);
    const outcomes = robots.map((robot) => outcomeOf(world, robot, challenge));
    const isRacing = (robot: Member) => challenge?.isStillGoing?.(world, robot) && !pilots.get(robot)?.retirement;
    if (robots.some(isRacing) || !outcomes.every((outcome) => outcome?.finished || outcome?.reason !== undefined))
      return;
    this.ended = outcomes.every((outcome) => outcome?.finished) ? 'finished' : 'retired';
  }
}
