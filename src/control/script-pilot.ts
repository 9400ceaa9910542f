import { NONE } from '../../components/component.ts';
import type { Hasher } from '../../components/hasher.ts';
import type { World } from '../../components/world.ts';
import type { Member } from '../../systems/plan/roster.ts';
import type { Stores } from '../../systems/stores.ts';
import { ControllerError, describeValue } from './controller-error.ts';
import { isPromised } from './linker-run.ts';
import { Pilot } from './pilot.ts';
import type { Controller, ControllerProgram } from './program.ts';
import type { Wait } from './robot.ts';
import { RobotApi } from './robot-api.ts';

/** Characters of serial input that wait for a controller, from the end. */
const KEPT_INPUT = 65_536;
const UNYIELDED_WAIT = 'wait() waits only when it is yielded: write `yield robot.wait(…)`, in a `function* loop`';

/** Runs a controller that is written in JavaScript or TypeScript. */
export class ScriptPilot extends Pilot {
  private readonly program: ControllerProgram;
  private readonly api = new RobotApi(this);
  private controller: Controller | undefined;
  private ownMemory: Pilot['memory'];
  /** The board's `readyStep` when the controller was made. If that has changed, the board has been reset. */
  private bootStep = 0;
  private lastStep = NONE;
  private routine: Iterator<unknown> | undefined;
  /** The step before which a generator has asked not to be run. */
  private wakeStep = 0;
  private pendingWait: Wait | undefined;
  private serialInput = '';
  private hasReadSerial = false;

  constructor(world: World, member: Member, program: ControllerProgram, params: Pilot['params'], period: number) {
    super(world, member, params, period);
    this.program = program;
  }

  run(stores: Stores): void {
    const { pins, world } = this;
    const board = pins.member.rowOf(pins.harness.board);
    const readyStep = board === NONE ? 0 : stores.board.readyStep[board];
    if (readyStep !== this.bootStep) this.reboot(readyStep);
    if (world.step < readyStep || world.step < this.wakeStep) return;
    pins.stores = stores;
    pins.canDrive = board === NONE || stores.board.isDown[board] === 0;
    if (this.lastStep !== NONE) this.elapsedSteps = world.step - this.lastStep;
    this.lastStep = world.step;
    try {
      this.advance();
    } catch (error) {
      throw new ControllerError(error, this.program, pins.member.id, world.time);
    }
  }

  override prefetch(): number {
    const { first } = this.pins.member;
    return first[0] + first[first.length >> 1] + Number(typeof this.controller?.loop === 'function') + this.wakeStep;
  }

  override get memory(): Pilot['memory'] {
    const { program, controller } = this;
    return controller && program.memoryOf ? program.memoryOf(controller) : this.ownMemory;
  }

  override set memory(memory: Pilot['memory']) {
    this.ownMemory = memory;
  }

  override release(): void {
    if (this.controller) this.program.release?.(this.controller);
    this.controller = undefined;
  }

  retire(reason: string): void {
    if (this.retirement) return;
    this.retirement = { reason, time: this.world.time };
    this.wakeStep = Infinity;
    this.world.emit('finish', { time: this.world.time, robot: this.pins.member.id, finished: false, reason });
  }

  get usesSerial(): boolean {
    return this.hasReadSerial;
  }

  receive(text: string): void {
    this.serialInput = (this.serialInput + text).slice(-KEPT_INPUT);
  }

  readSerial(): string {
    const text = this.serialInput;
    this.hasReadSerial = true;
    this.serialInput = '';
    return text;
  }

  hash(hasher: Hasher): void {
    if (this.memory) hasher.text(`${this.pins.member.id} ${describeValue(this.memory)}`);
    if (this.serialInput) hasher.text(this.serialInput);
  }

  /** A wait that is not yielded would silently do nothing, which is the commonest slip in a first controller. */
  expectYield(wait: Wait): void {
    if (this.pendingWait) throw new Error(UNYIELDED_WAIT);
    this.pendingWait = wait;
  }

  /** For a snapshot. Nothing, if the controller has variables, of its own or on `robot`, or is part way through a generator. */
  save() {
    const { memory, elapsedSteps, retirement, bootStep, lastStep, wakeStep, logText, serialInput, controller } = this;
    const hasVariables = !this.program.isStateless || Reflect.ownKeys(this.api).length > 0;
    if (controller && !retirement && (this.routine || hasVariables)) return undefined;
    const own = { memory, elapsedSteps, retirement, bootStep, lastStep, wakeStep, logText, serialInput };
    return { own, latches: this.pins.latches, hasStarted: controller !== undefined };
  }

  restore({ own, latches, hasStarted }: NonNullable<ReturnType<ScriptPilot['save']>>): void {
    Object.assign(this, own);
    this.pins.latches = latches;
    if (hasStarted && !this.retirement) this.controller = this.instantiate();
  }

  private instantiate(): Controller {
    return this.program.instantiate(
      (...values) => this.log(values),
      () => this.random(),
      this.world,
    );
  }

  private reboot(readyStep: number): void {
    this.bootStep = readyStep;
    this.release();
    this.routine = undefined;
    this.memory = undefined;
    this.lastStep = NONE;
    if (!this.retirement) this.wakeStep = 0;
    this.pins.forget();
  }

  /** Runs `setup` to its end, and then `loop` once or up to its next `yield`. A generator that ends starts again. */
  private advance(): void {
    if (!this.controller) {
      this.controller = this.instantiate();
      this.begin(this.controller.setup?.(this.api));
    }
    if (!this.resume() && !this.retirement) {
      this.begin(this.controller.loop(this.api));
      this.resume();
    }
    if (this.pendingWait) throw new Error(UNYIELDED_WAIT);
  }

  private begin(returned: unknown): void {
    if (typeof returned !== 'object' || returned === null) return;
    if (isPromised(returned)) {
      // Its rejection would otherwise end the process, after this error has already said what matters.
      Promise.resolve(returned).catch(() => undefined);
      throw new Error('a controller cannot be async: make it a generator, and `yield robot.wait(…)`');
    }
    if ('next' in returned) this.routine = returned as Iterator<unknown>;
  }

  /** Returns whether a generator is now waiting. */
  private resume(): boolean {
    if (!this.routine) return false;
    const { done, value } = this.routine.next();
    if (done) {
      this.routine = undefined;
      return false;
    }
    if (value === undefined) return true;
    const seconds = (value as Partial<Wait> | null)?.seconds;
    if (typeof seconds !== 'number') {
      throw new Error(
        `it yielded ${describeValue(value)}: yield robot.wait(…) or nothing, and call another generator with yield*`,
      );
    }
    this.pendingWait = undefined;
    this.wakeStep = Math.max(this.wakeStep, this.world.step + Math.round(seconds * this.world.rate));
    return true;
  }
}
