import { availableParallelism } from 'node:os';
import type { Job, Outcome } from './job.ts';
import { Runner } from './runner-process.ts';

/** Runs each job that it is given at once, in a child process. A process that a job leaves clean takes the next. */
export class Pool {
  private readonly idle: Runner[] = [];
  private readonly all = new Set<Runner>();
  private readonly hasSpareCores: boolean;
  private isClosed = false;

  /** `workers` is how many jobs it will be given at a time. */
  constructor(workers: number) {
    this.hasSpareCores = workers < availableParallelism();
  }

  /** Starts processes ahead of their jobs, which takes as long as some runs do. */
  warm(count: number, megabytes: number): void {
    while (this.all.size < count) this.idle.push(this.start(megabytes));
  }

  /** A job that is cut off by `close` never settles, since nothing is known of it. */
  async run(job: Job): Promise<Outcome> {
    const { megabytes } = job.limits;
    let used = this.idle.pop();
    if (used && (used.megabytes !== megabytes || !used.isReusable)) used = void (await this.retire(used));
    const outcome = await this.runOn(used ?? this.start(megabytes), job);
    // What an earlier row left behind may be to blame, and a row must not depend on which came before it.
    const isInDoubt = used && (outcome.status === 'out-of-memory' || outcome.status === 'crashed');
    return isInDoubt ? this.runOn(this.start(megabytes), job) : outcome;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.all].map((runner) => this.retire(runner)));
  }

  private async runOn(runner: Runner, job: Job): Promise<Outcome> {
    const outcome = this.isClosed ? undefined : await runner.run(job);
    if (runner.isReusable && !this.isClosed) this.idle.push(runner);
    else await this.retire(runner);
    return outcome && !this.isClosed ? outcome : new Promise(() => {});
  }

  private start(megabytes: number): Runner {
    const runner = new Runner(megabytes, this.hasSpareCores);
    this.all.add(runner);
    return runner;
  }

  private async retire(runner: Runner): Promise<void> {
    await runner.kill();
    this.all.delete(runner);
  }
}
