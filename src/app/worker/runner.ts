import { ControllerError, type Simulation } from '../../index.ts';
import { messageOf } from '../../scene/problems.ts';
import type { Attendant } from '../instruments/attendant.ts';
import type { InstrumentRequest } from '../instruments/messages.ts';
import { noEvents, Outbox } from './outbox.ts';
import { Past } from './past.ts';
import type { ClothChange, Command, FromWorker, RobotRequest, Seek, Status } from './protocol.ts';

/** Real seconds between ticks, and so between updates. A tick that has worked this long stops to hear commands. */
const TICK = 1 / 60;
/** Real seconds that a slow simulation may owe. Beyond that it runs slower than asked, and never races to catch up. */
const MAX_DEBT = 0.1;
/** Simulated seconds between looks at the clock. */
const SLICE = 1 / 100;
/** Real seconds over which the speed reached is measured. */
const WINDOW = 0.5;

/** Real seconds. A run that can be made again in less goes by itself to where the user has rested for `REST`. */
const [CHEAP_REPLAY, REST] = [3, 0.15];

/** A seek that has yet to arrive, and what is to be done once it has. */
type Journey = Omit<Seek, 'type'> & { errands: (() => void)[] };

const now = () => performance.now() / 1000;

/** Plays a simulation against the clock, in slices short enough that the page's commands are heard between them. */
export class Runner {
  private readonly sim: Simulation;
  private readonly outbox: Outbox;
  private readonly past: Past;
  private readonly post: (message: FromWorker, transfer?: Transferable[]) => void;
  private attendant: Promise<Attendant> | undefined;
  /** While the page shows another step than the simulation is at. */
  private journey: Journey | undefined;
  private arrived: number | undefined;
  private commands = 0;
  private playing = false;
  private failure: Status['failure'];
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** The real time up to which the simulation has run. */
  private paidUntil = 0;
  private window = { real: 0, simulated: 0 };
  private reached: number | undefined;
  private pageIsReady = true;
  private updateIsDue = false;

  /** `create` makes another simulation of the same scene. */
  constructor(sim: Simulation, post: Runner['post'], create: () => Simulation) {
    this.sim = sim;
    this.post = post;
    this.past = new Past(sim, create);
    this.outbox = new Outbox(sim, this.past);
    this.report();
  }

  obey(command: Command): void {
    this.commands++;
    if (command.type === 'speed') this.sim.speed = command.speed;
    else this.playing = command.type === 'play';
    if (command.type === 'seek') this.setOut(command);
    if (command.type === 'step') this.whenThere(() => this.attempt(() => this.sim.step()));
    if (command.type === 'reset') {
      this.failure = this.journey = undefined;
      this.outbox.sampler.mute(false);
      this.attempt(() => this.past.restart());
    }
    if (command.type === 'play') this.paidUntil = now();
    this.window = { real: now(), simulated: this.sim.time };
    this.reached = undefined;
    this.schedule(command.type === 'seek' ? REST : 0);
    this.report();
  }

  changeCloth(change: ClothChange): void {
    this.whenThere(() => {
      this.attempt(() => {
        if (change.type === 'cloth') this.sim.command(change.command);
        else this.sim.set(`cloths.${change.cloth}.wind`, change.wind);
        this.past.fork();
        this.outbox.marker.input(change.type === 'cloth' ? change.command : 'wind');
      });
      this.outbox.sampler.touch();
    });
    if (!this.playing) this.report();
  }

  serve(request: RobotRequest): void {
    if (request.type === 'inspect') this.outbox.inspect(request.robot);
    this.whenThere(() => {
      if (request.type === 'inspect' || !this.outbox.operate(request.command)) return;
      this.past.fork();
      this.outbox.marker.input(request.command);
    });
    this.report();
  }

  attend(request: InstrumentRequest): void {
    this.attendant ??= import('../instruments/attendant.ts').then(
      ({ Attendant }) => new Attendant(this.sim, this.past, (reply) => this.post({ type: 'reply', reply })),
    );
    void this.attendant.then((attendant) => attendant.serve(request, this.failure !== undefined));
  }

  received(): void {
    this.pageIsReady = true;
    if (this.updateIsDue) this.report();
  }

  private setOut({ step, id }: Seek): void {
    this.journey = { step: Math.min(step, this.past.furthest), id, errands: [] };
    this.outbox.sampler.mute(true);
    if (this.journey.step === this.sim.steps) this.arrive(this.journey);
  }

  /** Does something to the step that the page shows, which may first have to be reached. */
  private whenThere(errand: () => void): void {
    if (this.journey) {
      this.journey.errands.push(errand);
      this.schedule(0);
    } else errand();
  }

  private travel(journey: Journey): void {
    const { sim } = this;
    const start = now();
    if (sim.steps > journey.step) {
      this.failure = undefined;
      this.attempt(() => this.past.rewind());
    }
    this.attempt(() => {
      while (sim.steps < journey.step && !sim.ended && now() - start < TICK) sim.step();
    });
    this.past.charge(now() - start);
    if (sim.steps === journey.step || sim.ended || this.failure) this.arrive(journey);
    this.schedule(0);
    this.report();
  }

  private arrive({ id, errands }: Journey): void {
    this.journey = undefined;
    this.arrived = id;
    this.outbox.sampler.mute(false);
    for (const errand of errands) errand();
    this.paidUntil = now();
    this.window = { real: now(), simulated: this.sim.time };
  }

  private get isTravelling(): boolean {
    const { journey } = this;
    return journey !== undefined && (this.playing || journey.errands.length > 0 || this.past.cost < CHEAP_REPLAY);
  }

  private tick(): void {
    const start = now();
    this.paidUntil = Math.max(this.paidUntil, start - MAX_DEBT);
    this.attempt(() => {
      while (this.paidUntil < start && now() - start < TICK && !this.sim.ended) {
        const slice = Math.min(start - this.paidUntil, SLICE / this.sim.speed);
        this.sim.advance(slice);
        this.paidUntil = Math.min(this.paidUntil + slice, start);
      }
    });
    this.past.charge(now() - start);
    this.measureSpeed();
    this.schedule(this.paidUntil < start ? 0 : start + TICK - now());
    if (this.outbox.sampler.hasNews || !this.playing) this.report();
  }

  private schedule(delay: number): void {
    clearTimeout(this.timer);
    if (!this.journey && (this.failure || this.sim.ended)) this.playing = false;
    const goOn = () => (this.journey ? this.travel(this.journey) : this.tick());
    if (this.playing || this.isTravelling) this.timer = setTimeout(goOn, delay * 1000);
  }

  private attempt(work: () => void): void {
    if (this.failure) return;
    try {
      work();
    } catch (error) {
      const message = messageOf(error);
      this.failure =
        error instanceof ControllerError
          ? { by: 'controller', message, diagnostic: error.diagnostic }
          : { by: 'engine', message };
    }
  }

  private measureSpeed(): void {
    const elapsed = now() - this.window.real;
    if (elapsed < WINDOW) return;
    this.reached = (this.sim.time - this.window.simulated) / elapsed;
    this.window = { real: now(), simulated: this.sim.time };
  }

  private report(): void {
    this.updateIsDue = !this.pageIsReady;
    if (!this.pageIsReady) return;
    this.pageIsReady = false;
    const { sim, playing, failure, reached, arrived, journey, commands } = this;
    const clock = { playing, time: sim.time, steps: sim.steps, collisions: this.outbox.collisions, arrived };
    if (journey) {
      const seeking = this.isTravelling ? (sim.steps > journey.step ? 0 : sim.steps / journey.step) : undefined;
      const status = { ...clock, seeking };
      this.post({ type: 'update', commands, status, restarted: false, frames: [], ...noEvents() });
      return;
    }
    const news = this.outbox.take(playing);
    const status: Status = {
      ...clock,
      ended: sim.ended,
      failure,
      ...(playing ? { reached } : { hash: failure ? undefined : sim.hash() }),
    };
    const buffers = news.frames.flatMap(({ poses, batteries, rays }) => [poses.buffer, batteries.buffer, rays.buffer]);
    for (const { positions, pinned, intact } of news.frames.flatMap(({ cloths }) => cloths)) {
      buffers.push(positions.buffer, pinned.buffer, intact.buffer);
    }
    this.post({ type: 'update', commands, status, ...news }, [...new Set(buffers)]);
  }
}
