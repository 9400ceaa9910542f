import { identifyEngine } from './engine.ts';
import { failure, Job, type Outcome } from './job.ts';
import { Pool } from './pool.ts';
import { connect, queueName } from './redis.ts';

export interface WorkerSettings {
  readonly url: string;
  /** Rows at a time. */
  readonly workers: number;
  readonly allowsCommands: boolean;
  readonly needsSandbox: boolean;
  /** s without word from this worker, after which its rows go to another. */
  readonly lease: number;
  say(text: string): void;
}

/** Workers that may die while they hold a row, before the row is taken to be the cause. */
const MOST_LOSSES = 3;

/** Lets so many actions run at a time. */
function limiter(count: number) {
  let free = count;
  const waiting: (() => void)[] = [];
  return async <Value>(action: () => Promise<Value>): Promise<Value> => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await action();
    } finally {
      if (waiting.length === 0) free++;
      waiting.shift()?.();
    }
  };
}

/** Takes rows from the queue. They run in child processes, so this thread is always free to renew their locks. */
export async function startWorker({ url, workers, allowsCommands, needsSandbox, lease, say }: WorkerSettings) {
  const engine = identifyEngine();
  const { bull, connection } = await connect(url, say);
  const [pool, inTurn] = [new Pool(workers), limiter(workers)];
  const broken = withResolvers();

  async function serve(data: unknown): Promise<Outcome> {
    const job = Job.safeParse(data).data;
    if (job?.engine !== engine) return failure('refused', `this is not a job for engine ${engine}`);
    if (job.variant.mms && !allowsCommands) return failure('refused', 'the worker was started without --allow-mms');
    if (needsSandbox && !job.variant.options.sandbox)
      return failure('refused', 'the worker runs only sandboxed rows: give the sweep --sandbox');
    const name = `${job.variant.file}${job.seed === null ? '' : `, seed ${job.seed}`}`;
    // A fault of this worker's is not the row's: the worker stops, and the row goes to another.
    const outcome = await inTurn(() => pool.run(job)).catch((error) => {
      broken.reject(error);
      return new Promise<never>(() => {});
    });
    say(`${name}: ${outcome.status}`);
    return outcome;
  }

  const options = {
    connection,
    concurrency: workers,
    lockDuration: Math.ceil(1000 * lease),
    stalledInterval: Math.ceil(500 * lease),
    maxStalledCount: MOST_LOSSES,
  };
  const listeners = (allowsCommands ? [false, true] : [false]).map((hasCommand) => {
    const listener = new bull.Worker(queueName(engine, hasCommand), ({ data }) => serve(data), options);
    return listener.on('error', (error) => connection.status === 'ready' && say(error.message));
  });
  await Promise.all(listeners.map((listener) => listener.waitUntilReady()));
  return {
    engine,
    /** Rejects if the worker cannot go on. */
    broken: broken.promise,
    /** Takes no more rows, and resolves when those that it has are done. */
    drain: () => Promise.all(listeners.map((listener) => listener.close())),
    /** Ends any rows that are running. Other workers take them when the lease is up. */
    abandon: () => pool.close(),
  };
}

function withResolvers() {
  let reject: (error: unknown) => void = () => {};
  const promise = new Promise<never>((_, rejectPromise) => {
    reject = rejectPromise;
  });
  return { promise, reject };
}
