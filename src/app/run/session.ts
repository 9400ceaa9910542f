import { type Files, type Origin, Project, type Work } from '../project/project.ts';
import type { Command, LoadedScene, Refusal } from '../worker/protocol.ts';
import { type Attempt, type Compiled, Opening } from './opening.ts';
import { Player } from './player.ts';
import { Run } from './run.ts';

export const MODES = ['Watch', 'Code', 'Wiring', 'Design', 'Arena'] as const;
export type Mode = (typeof MODES)[number];

/** Something to tell the user, which stays until it is answered or dismissed. */
export interface Note {
  title: string;
  items?: readonly string[];
  detail?: string;
  isWarning?: boolean;
  actions?: { label: string; act(): void }[];
}

/** ms without an edit before the run is reloaded. */
const RELOAD_DELAY = 250;

/** The project that is open, and when it is run afresh. The panels only read this, and ask it. */
export class Session extends Player {
  /** The open scene's files. Another object for each scene that is opened. */
  project = new Project({ entry: '', files: new Map() });
  /** The same object for as long as one project stays open, through resets and reruns. None if it has never run. */
  scene: { name: string; loaded: LoadedScene } | undefined;
  /** The files that the run was made from. */
  running: Files | undefined = this.project.files;
  mode: Mode = 'Watch';
  /** The id of the robot that the user drives. It takes effect at the next rerun, and ends with the scene. */
  driven: string | undefined;
  opening: Opening | undefined;
  refusal: (Refusal & { name: string; attempt?: Attempt }) | undefined;
  /** By topic, so that a newer one replaces an older. */
  readonly notes = new Map<string, Note>();
  /** Only under `voltarena view`. */
  compile: ((work: Work) => Promise<Compiled>) | undefined;
  private reload: ReturnType<typeof setTimeout> | undefined;

  open(attempt: Attempt): void {
    const origin = this.ifNew(attempt.origin);
    clearTimeout(this.reload);
    this.opening?.cancel();
    const opening: Opening = new Opening(
      { ...attempt, origin },
      {
        drive: origin ? undefined : this.driven,
        progressed: () => this.events.emit('change'),
        compile: (work) => this.compile?.(work),
        amend: (work, built) => this.amend(work, built, origin),
        opened: (loaded) => this.adopt(opening, loaded),
        refused: (refusal) => {
          const { source, work, link } = opening;
          const isRunning = link === this.link;
          if (!isRunning) this.cancelOpening();
          this.refuse(source.name, refusal, isRunning ? undefined : { source, work, origin });
        },
        reply: (reply) => this.events.emit('reply', reply),
        update: (update) => this.apply(update),
        stalled: () => {
          this.stalled = true;
          if (this.resetting) this.reset();
          this.events.emit('change');
        },
      },
    );
    this.opening = opening;
    this.dismissRefusal();
  }

  /** With nothing else to show, the files of a scene that will not run are opened to be mended. */
  cancelOpening(): void {
    const { opening } = this;
    opening?.cancel();
    this.opening = undefined;
    if (opening && this.project.files.size === 0) this.mend(opening);
    this.events.emit('change');
  }

  /** Opens the files of a scene that does not run, in the code editor. */
  mend({ source, work, origin }: Attempt): void {
    if (!work) return;
    if (origin && this.ifNew(origin)) {
      this.stop();
      this.begin(source.name, work, origin);
      this.run = new Run();
    }
    this.setMode('Code');
  }

  refuse(name: string, refusal: Refusal, attempt?: Attempt): void {
    this.refusal = { ...refusal, name, attempt };
    this.events.emit('change');
  }

  dismissRefusal(): void {
    this.refusal = undefined;
    this.events.emit('change');
  }

  tell(topic: string, note?: Note): void {
    if (note) this.notes.set(topic, note);
    else if (!this.notes.delete(topic)) return;
    this.events.emit('change');
  }

  setMode(mode: Mode): void {
    this.mode = mode;
    this.events.emit('change');
  }

  /** Whether the files have changed since the run began. */
  get isStale(): boolean {
    return this.running !== this.project.files;
  }

  /** Runs the project as it now is, wiring faults and all. If it is refused, the present run goes on. */
  rerun({ paused = false } = {}): void {
    const { name, work, files } = this.project;
    if (files.size > 0) this.open({ source: { kind: 'work', name, work, force: true }, paused });
  }

  /** Ends the worker and any scene on its way in, whatever they are doing. The picture and the log stay. */
  stop(): void {
    clearTimeout(this.reload);
    this.detach();
    this.cancelOpening();
  }

  get stopped(): boolean {
    return this.scene !== undefined && !this.link;
  }

  /** Whether the run can go no further without a reset. */
  get over(): boolean {
    return this.stopped || (!this.resetting && Boolean(this.run.status.ended ?? this.run.status.failure));
  }

  /** Plays a run that is over again from its start. From its start, it plays the files as they now are. */
  togglePlaying(): void {
    const startsAgain = this.over || (this.isStale && !this.playing && this.run.status.steps === 0);
    if (startsAgain && !this.opening) this.reset();
    this.command({ type: this.playing ? 'pause' : 'play' });
  }

  step(): void {
    const startsAgain = this.stopped || (this.isStale && this.run.status.steps === 0);
    if (startsAgain && !this.opening) this.reset();
    if (!this.over || this.opening) this.command({ type: 'step' });
  }

  /** Leaves the run paused at its start, with any edits. A worker that does not answer is replaced. */
  reset(): void {
    if (!this.scene) return;
    this.send({ type: 'reset' });
    const { name, loaded } = this.scene;
    if (this.isStale) this.rerun({ paused: true });
    else if (this.stalled || !this.link) this.open({ source: { kind: 'loaded', name, scene: loaded }, paused: true });
  }

  /** The open project keeps what was built from its files, and that is no edit. */
  private amend(work: Work, built: Files, origin: Origin | undefined): Work {
    const { project } = this;
    const isPresent = !origin && work.files === project.files;
    if (!origin) project.amend(built);
    clearTimeout(this.reload);
    return { ...work, files: isPresent ? project.files : new Map([...work.files, ...built]) };
  }

  /** A refused scene may have become the open project since, to be mended. */
  private ifNew(origin: Origin | undefined): Origin | undefined {
    return origin === this.project.origin ? undefined : origin;
  }

  private begin(name: string, work: Work, origin: Origin): void {
    this.project = new Project(work, { name, origin, onChange: () => this.edited() });
    this.scene = this.running = this.driven = undefined;
    for (const [topic, { isWarning }] of this.notes) if (!isWarning) this.notes.delete(topic);
  }

  private edited(): void {
    const { mode, run, opening } = this;
    clearTimeout(this.reload);
    const reloads = mode === 'Design' || mode === 'Arena' || (mode === 'Wiring' && run.status.steps === 0);
    if (reloads && !opening?.origin) this.reload = setTimeout(() => this.rerun({ paused: true }), RELOAD_DELAY);
    this.events.emit('change');
  }

  private adopt({ source, work, origin, paused, link, queued }: Opening, loaded: LoadedScene): void {
    this.opening = undefined;
    if (work && origin) this.begin(source.name, work, origin);
    if (work) this.running = work.files;
    this.scene = Object.assign(this.scene ?? { name: source.name }, { loaded });
    this.attach(link, origin ? undefined : this.run.selected);
    this.send({ type: paused ? 'pause' : 'play' });
    for (const command of queued) this.send(command);
  }

  /** While the project starts again, what the user asks is meant for the run that is coming. */
  private command(command: Command): void {
    if (this.opening && !this.opening.origin) this.opening.queued.push(command);
    else this.send(command);
  }
}
