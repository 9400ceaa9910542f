import mitt from 'mitt';
import type { CommandInput } from '../../scene/input.ts';
import type { Frame } from '../../simulation/frame.ts';
import type { InstrumentReply, InstrumentRequest } from '../instruments/messages.ts';
import type { Moment } from '../instruments/timeline/history.ts';
import type { ClothChange, Command, Update } from '../worker/protocol.ts';
import type { Link } from './link.ts';
import { Run } from './run.ts';

type PlayerEvents = {
  /** Something that the user should see at once. */
  change: undefined;
  /** Of `run`. These come at the screen's rate. */
  frames: readonly Frame[];
  reply: InstrumentReply;
};

/** Works the run in a worker, and keeps `run` up to date with it. It knows nothing of files. */
export class Player {
  readonly events = mitt<PlayerEvents>();
  run = new Run();
  playing = false;
  speed = 1;
  /** The worker does not answer: as a rule, a controller is in an endless loop. */
  stalled = false;
  protected link: Link | undefined;
  /** The worker has been told to reset, and has yet to say that it has. */
  protected resetting = false;

  setSpeed(speed: number): void {
    this.speed = speed;
    this.send({ type: 'speed', speed });
  }

  handleCloth(change: ClothChange): void {
    this.link?.post(change);
  }

  select(robot: string): void {
    this.run.select(robot);
    this.link?.post({ type: 'inspect', robot });
    this.events.emit('change');
  }

  /** Does to a robot what one of a scene's events could. */
  operate(command: CommandInput): void {
    this.link?.post({ type: 'operate', command });
  }

  /** Pauses, and shows one of the run's kept moments. Playing or stepping then goes on from there. */
  visit(moment: Moment): void {
    this.send(this.run.visit(moment));
    this.events.emit('frames', [moment.frame]);
  }

  /** The answer comes as a `reply`. */
  ask(request: InstrumentRequest): void {
    this.link?.post(request);
  }

  /** Ends the present worker, and goes on with another, whose run is at its start. */
  protected attach(link: Link, selected: string | undefined): void {
    this.link?.close();
    this.link = link;
    this.run = new Run(selected);
    this.stalled = false;
    if (selected !== undefined) link.post({ type: 'inspect', robot: selected });
    this.setSpeed(this.speed);
  }

  protected detach(): void {
    this.link?.close();
    this.link = undefined;
    this.playing = this.stalled = this.resetting = false;
  }

  protected send(command: Command): void {
    if (this.link && command.type !== 'speed') this.playing = command.type === 'play';
    if (this.link && command.type === 'reset') this.resetting = true;
    this.link?.send(command);
    this.events.emit('change');
  }

  protected apply(update: Update): void {
    const notable = update.restarted || !update.status.playing || this.stalled;
    if (update.restarted) {
      this.run = new Run(this.run.selected);
      this.resetting = false;
    }
    const frames = this.run.apply(update);
    this.stalled = false;
    // An update that crossed a command on its way must not undo what the user just asked for.
    if (this.link?.settled) this.playing = update.status.playing;
    this.events.emit('frames', frames);
    if (notable) this.events.emit('change');
  }
}
