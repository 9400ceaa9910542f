import { type ChildProcess, fork } from 'node:child_process';
import { RUNNER } from './engine.ts';
import { failure, type Job, type Outcome, refusal } from './job.ts';
import { killTree } from './processes.ts';

export type RunnerMessage = { engine: string } | { children: number[] } | { outcome: Outcome; isReusable: boolean };

/** The watchdog's words are V8's own for a full heap. */
export const MEMORY_ALARM = 'out of memory';
/** The heap's share of the memory limit, which makes V8 collect garbage before the limit is reached. */
const HEAP_SHARE = 0.7;
const KEPT_STDERR = 8192;
/** ms. A longer delay overflows Node's timers. */
const LONGEST_DELAY = 2 ** 31 - 1;

/** A child process that runs one job at a time. It leads a process group, so that all it starts can be ended. */
export class Runner {
  readonly megabytes: number;
  isReusable = true;
  private readonly child: ChildProcess;
  private readonly engine: Promise<string | undefined>;
  private readonly closed: Promise<Outcome>;
  private children: number[] = [];
  private hasExited = false;
  private settle: (outcome: Outcome) => void = () => {};

  constructor(megabytes: number, hasSpareCores: boolean) {
    this.megabytes = megabytes;
    const execArgv = [`--max-old-space-size=${Math.ceil(HEAP_SHARE * megabytes)}`];
    // With no core to themselves, the collector's threads only take turns with the rows, which costs those 6%.
    if (!hasSpareCores) execArgv.push('--single-threaded-gc');
    this.child = fork(RUNNER, [String(megabytes), String(process.pid)], {
      execArgv,
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let stderr = '';
    this.child.stderr?.on('data', (chunk) => {
      stderr = (stderr + chunk).slice(-KEPT_STDERR);
    });
    this.closed = new Promise((resolve) => {
      this.child.on('error', (error) => resolve(failure('crashed', `its process failed: ${error.message}`)));
      this.child.on('exit', () => this.kill());
      this.child.on('close', (code, signal) => resolve(this.explain(stderr, signal ?? `status ${code}`)));
    });
    this.closed.then((outcome) => this.settle(outcome));
    this.engine = new Promise((resolve) => {
      this.closed.then(() => resolve(undefined));
      this.child.on('message', (received) => {
        const message: RunnerMessage = Object(received);
        if ('engine' in message) resolve(message.engine);
        else if ('children' in message) this.children = message.children;
        else if ('outcome' in message) {
          this.isReusable &&= message.isReusable;
          this.settle(message.outcome);
        }
      });
    });
  }

  async run(job: Job): Promise<Outcome> {
    const engine = await this.engine;
    if (engine === undefined || !this.isReusable) return this.closed;
    if (engine !== job.engine) throw refusal(`the engine has changed from ${job.engine} to ${engine}: start again`);
    const { seconds } = job.limits;
    const late = failure(
      'timeout',
      `it was still running after ${seconds} s: look for an endless loop, or raise --timeout`,
    );
    let timer: NodeJS.Timeout | undefined;
    const outcome = await new Promise<Outcome>((resolve) => {
      this.settle = resolve;
      // An outcome that came while this process was suspended is read first.
      timer = setTimeout(() => setImmediate(resolve, late), Math.min(1000 * seconds, LONGEST_DELAY));
      // If the process has gone, its closing says why.
      this.child.send(job, () => {});
    });
    clearTimeout(timer);
    if (outcome === late || outcome.status === 'out-of-memory') this.isReusable = false;
    return outcome;
  }

  /** Resolves once the process has gone. */
  kill(): Promise<unknown> {
    this.isReusable = false;
    if (this.hasExited) return this.closed;
    this.hasExited = this.child.exitCode !== null || this.child.signalCode !== null;
    for (const pid of [...this.children, this.child.pid]) if (pid !== undefined) killTree(pid);
    // A stray process that holds the pipe open must not hold up the sweep.
    if (this.hasExited) setTimeout(() => this.child.stderr?.destroy(), 1000).unref();
    return this.closed;
  }

  private explain(stderr: string, ending: string): Outcome {
    if (stderr.includes(MEMORY_ALARM) || /invalid (array|table) (length|size)/.test(stderr))
      return outOfMemory(this.megabytes);
    const cause = /^\w*Error\b.*/m.exec(stderr)?.[0];
    return failure('crashed', `its process ended with ${ending}${cause ? `: ${cause}` : ''}`);
  }
}

export const outOfMemory = (megabytes: number) =>
  failure('out-of-memory', `it needed more than ${megabytes} MB: look for data that only grows, or raise --memory`);
