import { Robot as RobotComponent } from '../../components/assembly.ts';
import type { Hasher } from '../../components/hasher.ts';
import type { World } from '../../components/world.ts';
import { nextUniform } from '../../systems/math/index.ts';
import type { Member } from '../../systems/plan/roster.ts';
import { type Stores, storesOf } from '../../systems/stores.ts';
import { BoardPins } from './board-pins.ts';
import { describeValue } from './controller-error.ts';

/** Characters of a robot's log that its result keeps, from the end. Listeners hear every line. */
const KEPT_LOG = 65_536;

/** Runs one robot's program on its board: a script, or firmware. */
export abstract class Pilot {
  readonly world: World;
  readonly pins: BoardPins;
  params: Readonly<Record<string, unknown>>;
  /** Steps since the controller last ran. */
  elapsedSteps: number;
  /** Why it gave up, if it has. */
  retirement: { readonly reason: string; readonly time: number } | undefined;
  protected logText = '';

  constructor(world: World, member: Member, params: Pilot['params'], period: number) {
    this.world = world;
    this.pins = new BoardPins(member, storesOf(world));
    this.params = params;
    this.elapsedSteps = period;
  }

  get isFirmware(): boolean {
    return false;
  }

  /** Whether it has any use for text that is sent to it. */
  abstract get usesSerial(): boolean;

  /** What it has printed of a line that has no end yet. */
  get unfinished(): string {
    return '';
  }

  abstract run(stores: Stores): void;
  /** Takes text that is sent to the board's serial port. */
  abstract receive(text: string): void;
  abstract hash(hasher: Hasher): void;

  /** Reads the objects that `run` starts with, so that they are in the processor's cache. The result means nothing. */
  prefetch(): number {
    return 0;
  }

  /** Called when the run has ended. */
  finish(): void {}

  /** Called when its robot leaves the world. */
  release(): void {}

  /** Its program's `robot.memory`, if it has used it. */
  get memory(): Record<string, unknown> | undefined {
    return undefined;
  }

  get text(): string {
    return this.logText.length > KEPT_LOG ? `…${this.logText.slice(-KEPT_LOG)}` : this.logText;
  }

  log(values: readonly unknown[]): void {
    const text = values.map(describeValue).join(' ');
    this.logText = `${this.logText.length > 2 * KEPT_LOG ? this.text : this.logText}${text}\n`;
    this.world.emit('log', { time: this.world.time, robot: this.pins.member.id, text });
  }

  random(): number {
    const robots = this.world.table(RobotComponent);
    return nextUniform(robots.columns, robots.rowOf(this.pins.member.entity));
  }
}
