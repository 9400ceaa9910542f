import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../systems/plan/groups.ts';
import { writeWhole } from './files.ts';
import type { SweepFolder } from './folder.ts';
import type { Snapshot } from './inputs.ts';
import { type Job, type Limits, type Outcome, refusal } from './job.ts';
import type { Journal } from './journal.ts';
import { type Plan, type Row, rowsOf } from './plan.ts';
import type { Pool } from './pool.ts';
import { renderReport } from './report/report.ts';
import { type FinishedRow, resultLines, seriesLines } from './table.ts';

export interface Task {
  readonly key: string;
  /** Two lines of a table of cases may be the same run, so one task may finish several rows. */
  readonly rowCount: number;
  readonly hasCommand: boolean;
  /** Made only when it is needed, since it carries files. */
  job(): Job;
  /** Once this returns, the row is on the disk. */
  finish(outcome: Outcome): void;
}

/** Gets tasks run: here, or on a queue. */
export type Executor = (tasks: readonly Task[]) => Promise<void>;

export function inPool(pool: Pool, workers: number): Executor {
  return async (tasks) => {
    const waiting = tasks.values();
    const work = async () => {
      for (const task of waiting) task.finish(await pool.run(task.job()));
    };
    await Promise.all(Array.from({ length: Math.min(workers, tasks.length) }, work));
  };
}

/** A plan in its folder, part way or whole. */
export class Sweep {
  readonly plan: Plan;
  readonly rows: readonly Row[];
  private readonly folder: SweepFolder;
  private readonly snapshot: Snapshot;
  private readonly journal: Journal;

  constructor(plan: Plan, snapshot: Snapshot, folder: SweepFolder, isFresh: boolean) {
    this.plan = plan;
    this.rows = rowsOf(plan);
    this.folder = folder;
    this.snapshot = snapshot;
    this.journal = folder.begin(plan, snapshot.contents.values(), isFresh);
  }

  /** The rows that have not been run, or were stopped by a lower limit. With `retry`, all that are not ok. */
  missing(limits: Limits, retry: boolean, onFinish: (row: FinishedRow) => void): Task[] {
    const isMissing = ({ key }: Row) => {
      const entry = this.journal.get(key);
      if (!entry || (retry && entry.outcome.status !== 'ok')) return true;
      if (entry.outcome.status === 'timeout') return entry.limits.seconds < limits.seconds;
      return entry.outcome.status === 'out-of-memory' && entry.limits.megabytes < limits.megabytes;
    };
    return Array.from(
      groupBy(this.rows.filter(isMissing), ({ key }) => key),
      ([key, rows]) => ({
        key,
        rowCount: rows.length,
        hasCommand: rows[0].variant.run.mms !== undefined,
        job: () => this.jobOf(rows[0], limits),
        finish: (outcome) => {
          const recordings = outcome.recordings?.map((text) => this.folder.store(Buffer.from(text, 'base64')));
          this.journal.add({ key, limits, outcome: { ...outcome, recordings } });
          for (const row of rows) onFinish({ ...row, outcome });
        },
      }),
    );
  }

  /** Writes the tables and the report. If every row was refused, the input is: it then leaves nothing, and throws. */
  conclude(): FinishedRow[] {
    const { plan, folder, journal } = this;
    const rows = this.rows.flatMap((row) => {
      const outcome = journal.get(row.key)?.outcome;
      return outcome ? [{ ...row, outcome }] : [];
    });
    if (rows.every(({ outcome }) => outcome.status === 'refused')) {
      journal.close();
      folder.discard();
      throw refusal(`every row was refused: ${rows[0].outcome.reason}`);
    }
    const seriesOf = ({ key }: Row) => journal.seriesOf(key);
    for (const row of rows) this.writeRecordings(row);
    writeWhole(folder.pathOf('series'), seriesLines(plan, rows, seriesOf));
    writeWhole(folder.pathOf('report'), [renderReport(plan, rows, seriesOf, folder.path)]);
    // Last, so that whoever finds it finds the rest.
    writeWhole(folder.pathOf('results'), resultLines(plan, rows));
    journal.close();
    return rows;
  }

  private jobOf({ variant: { run, values }, seed }: Row, limits: Limits): Job {
    const digests = Object.values(run.files).flatMap((record) => ('digest' in record ? [record.digest] : []));
    const encode = (digest: string) => [digest, this.snapshot.contents.get(digest)?.toString('base64')];
    const contents = Object.fromEntries(digests.map(encode));
    return { engine: this.plan.engine, variant: run, seed, varied: values.map(([path]) => path), contents, limits };
  }

  private writeRecordings({ row, variant, outcome }: FinishedRow): void {
    for (const [index, name] of (variant.run.watch.record ?? []).entries()) {
      const digest = outcome.recordings?.[index];
      if (digest === undefined) continue;
      mkdirSync(this.folder.pathOf('recordings'), { recursive: true });
      writeWhole(join(this.folder.pathOf('recordings'), `${row}-${name}`), this.folder.fetch(digest));
    }
  }
}
