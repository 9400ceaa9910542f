import type { Files, Origin, Work } from '../project/project.ts';
import type { Command, Refusal, Source } from '../worker/protocol.ts';
import { Link, type LinkHandlers } from './link.ts';

/** A scene to open. */
export interface Attempt {
  source: Source;
  /** Its files, once they have been read. */
  work?: Work;
  /** Makes it a project of its own. Without one, it is the open project over again. */
  origin?: Origin;
  paused?: boolean;
}

/** The files that a compiler made of a scene's sketches, or else what is wrong with them. */
export interface Compiled {
  built: Files;
  problems: Refusal['problems'];
}

/** The link's handlers go on hearing it once the scene has opened. */
interface Host extends Omit<LinkHandlers, 'read'> {
  /** The id of the robot that the user drives. */
  drive: string | undefined;
  /** It has read its files, or begun to compile. */
  progressed(): void;
  /** Gives nothing where there is no compiler. */
  compile(work: Work): Promise<Compiled> | undefined;
  /** Gives the work with what was built from it. */
  amend(work: Work, built: Files): Work;
}

/** A scene on its way in. It is loaded in a worker of its own, so that the present run is not at risk. */
export class Opening implements Attempt {
  source: Source;
  work: Work | undefined;
  readonly origin: Origin | undefined;
  readonly paused: boolean | undefined;
  /** What the user has asked of its run meanwhile. */
  readonly queued: Command[] = [];
  link: Link;
  private readonly host: Host;
  private compiling: 'not yet' | 'now' | 'done' = 'not yet';
  private isCancelled = false;

  constructor({ source, work, origin, paused }: Attempt, host: Host) {
    this.source = source;
    this.work = source.kind === 'work' ? source.work : work;
    this.origin = origin;
    this.paused = paused;
    this.host = host;
    this.link = this.connect();
  }

  get isCompiling(): boolean {
    return this.compiling === 'now';
  }

  cancel(): void {
    this.isCancelled = true;
    this.link.close();
  }

  private connect(): Link {
    const { host } = this;
    const read = (work: Work) => {
      this.work = work;
      host.progressed();
    };
    return new Link({ ...this.source, drive: host.drive }, { ...host, read, refused: (why) => this.refused(why) });
  }

  /** A scene that is refused for want of a compiler has its sketches compiled, and is tried once more. */
  private async refused(refusal: Refusal): Promise<void> {
    const { host, source, work } = this;
    const needsCompiler = this.compiling === 'not yet' && refusal.problems.some(({ code }) => code === 'no-compiler');
    const pending = needsCompiler && work && host.compile(work);
    if (!pending) return host.refused(refusal);
    this.compiling = 'now';
    host.progressed();
    const { built, problems } = await pending.catch((error: Error): Compiled => {
      return { built: new Map(), problems: [{ severity: 'error', code: 'no-compiler', message: error.message }] };
    });
    if (this.isCancelled) return;
    this.compiling = 'done';
    if (problems.length > 0) return host.refused({ problems });
    this.work = host.amend(work, built);
    this.source = { kind: 'work', name: source.name, work: this.work, force: source.kind === 'work' && source.force };
    this.link.close();
    this.link = this.connect();
  }
}
