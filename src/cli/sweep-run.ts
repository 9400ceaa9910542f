import { availableParallelism, hostname } from 'node:os';
import { resolve } from 'node:path';
import { identifyEngine } from '../batch/engine.ts';
import { SweepFolder } from '../batch/folder.ts';
import { Snapshot } from '../batch/inputs.ts';
import { refusal, STATUSES } from '../batch/job.ts';
import { makePlan } from '../batch/plan.ts';
import { Pool } from '../batch/pool.ts';
import { inPool, Sweep } from '../batch/sweep.ts';
import type { FinishedRow } from '../batch/table.ts';
import { loadScene } from '../node.ts';
import { normalisePath, stemOf } from '../scene/paths.ts';
import { VERSION } from '../version.ts';
import { ExitStatus, STOP_SIGNALS } from './exit.ts';
import { plain, printJson, say } from './output.ts';
import type { SweepOptions } from './sweep.ts';
import { Progress } from './sweep-progress.ts';
import { requestOf } from './sweep-request.ts';

/** Whether the work was done before a signal came. */
async function finishes(work: Promise<void>): Promise<boolean> {
  let stop = () => {};
  const stopped = new Promise<boolean>((resolve) => {
    stop = () => resolve(false);
  });
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    return await Promise.race([work.then(() => true), stopped]);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}

export async function sweep(file: string, flags: SweepOptions): Promise<void> {
  const folder = new SweepFolder(flags.out ?? `${stemOf(normalisePath(file))}-sweep`);
  const request = await requestOf(file, flags, folder);
  const engine = identifyEngine();
  const count = request.axes.reduce((product, { levels }) => product * levels.length, request.seeds?.length ?? 1);
  const workers = Math.min(flags.workers ?? availableParallelism(), count);
  const pool = new Pool(workers);
  const cleanUps: (() => unknown)[] = [() => pool.close()];
  let isWhole = true;
  try {
    if (flags.redis === undefined) pool.warm(workers, flags.memory);
    const snapshot = new Snapshot();
    const plan = await makePlan(request, engine, snapshot);
    // A scene that cannot be read at all is refused in the words that `run` would use.
    if (Object.keys(plan.variants[0].run.files).length <= 1) await loadScene(file);

    let execute = inPool(pool, workers);
    if (flags.redis !== undefined) {
      const { openQueue } = await import('../batch/queue.ts');
      const queue = await openQueue(flags.redis, engine, `${hostname()} ${resolve(folder.path)}`, say);
      cleanUps.push(queue.close);
      execute = queue.execute;
    }
    cleanUps.push(folder.lock());
    const sweep = new Sweep(plan, snapshot, folder, flags.fresh ?? false);
    const progress = new Progress(count);
    cleanUps.unshift(() => progress.stop());
    const limits = { seconds: flags.timeout, megabytes: flags.memory };
    const tasks = sweep.missing(limits, flags.retry ?? false, (row) => progress.finish(row));
    progress.kept = tasks.reduce((kept, { rowCount }) => kept - rowCount, count);
    if (progress.kept > 0) say(`${progress.kept} of ${count} rows are done already.`);

    isWhole = await finishes(execute(tasks));
    progress.stop();
    if (isWhole) summarise(sweep.conclude(), progress, folder, flags);
    else reportInterruption(count, progress, flags);
  } catch (error) {
    const { syscall, message } = Object(error);
    throw syscall ? refusal(`cannot be written (${message}): choose another folder with --out`, folder.path) : error;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
  // Work that was cut off may still be waiting for something.
  if (!isWhole) process.stdout.write('', () => process.exit());
}

function reportInterruption(rows: number, { kept, ran }: Progress, { json }: SweepOptions): void {
  say(`Interrupted with ${kept + ran} of ${rows} rows done. The same command will run the rest.`);
  if (json) printJson({ engine: VERSION, ended: 'interrupted', rows, ran, kept });
  process.exitCode = ExitStatus.interrupted;
}

function summarise(rows: readonly FinishedRow[], { kept, ran }: Progress, folder: SweepFolder, flags: SweepOptions) {
  const counts = STATUSES.map(
    (status) => [status, rows.filter((row) => row.outcome.status === status).length] as const,
  );
  const [results, series, report] = (['results', 'series', 'report'] as const).map((name) => folder.pathOf(name));
  if (flags.json) {
    const statuses = Object.fromEntries(counts);
    printJson({ engine: VERSION, ended: 'finished', rows: rows.length, ran, kept, statuses, results, series, report });
    return;
  }
  const tally = counts.flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : [])).join(', ');
  console.log(
    plain([`${rows.length} ${rows.length === 1 ? 'row' : 'rows'}: ${tally}`, results, series, report].join('\n')),
  );
}
