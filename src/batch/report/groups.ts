import { groupBy } from '../../../systems/plan/groups.ts';
import type { Plan } from '../plan.ts';
import { type FinishedRow, goalOf, measureOf, namesOf, valueAt } from '../table.ts';
import { labelOf, toSI } from '../values.ts';

/** Something that each row may have a value of. A rate's values are 0 and 1. */
export interface Metric {
  readonly name: string;
  readonly unit?: string;
  readonly isRate: boolean;
  read(row: FinishedRow): number | undefined;
}

export interface Group {
  readonly label: string;
  readonly rows: readonly FinishedRow[];
  /** In SI, if what sets it apart is one number. */
  readonly position?: number;
}

/** The rows, split by some of the axes. */
export interface Split {
  readonly title: string;
  readonly axes: readonly number[];
  readonly groups: readonly Group[];
}

/** A row that did not run to its end has neither finished nor passed. */
export function metricsOf(rows: readonly FinishedRow[]): Metric[] {
  const rate = (name: string, holds: (row: FinishedRow) => unknown): Metric => ({
    name,
    isRate: true,
    read: (row) => Number(Boolean(holds(row))),
  });
  const isChallenge = rows.some(({ outcome }) => outcome.finished !== undefined);
  const hasTrouble = rows.some(({ outcome }) => outcome.status !== 'ok');
  const measures = namesOf(rows, 'measures').filter((name) => !(isChallenge && name === 'finished'));
  return [
    ...(isChallenge ? [rate('Finish rate', ({ outcome }) => outcome.finished)] : []),
    ...(hasTrouble && !isChallenge ? [rate('Ran to the end', ({ outcome }) => outcome.status === 'ok')] : []),
    ...namesOf(rows, 'goals').map((name) => rate(`Goal: ${name}`, (row) => goalOf(row, name)?.passed)),
    ...measures.map((name) => ({
      name,
      unit: rows.map((row) => measureOf(row, name)).find(Boolean)?.unit || undefined,
      isRate: false,
      read: (row: FinishedRow) => measureOf(row, name)?.value ?? undefined,
    })),
  ];
}

export const valuesOf = (rows: readonly FinishedRow[], metric: Metric) => rows.flatMap((row) => metric.read(row) ?? []);

/** Leaves out the folders that all of a path's values start with. */
function labeller({ variants }: Plan, path: string): (row: FinishedRow) => string {
  const labels = variants.map((variant) => valueAt({ variant }, path)).filter((value) => value !== undefined);
  let shared = labels.every((label) => typeof label === 'string' && toSI(label) === undefined) ? `${labels[0]}` : '';
  while (shared && !(shared.endsWith('/') && labels.every((label) => `${label}`.startsWith(shared)))) {
    shared = shared.slice(0, -1);
  }
  return (row) => {
    const value = valueAt(row, path);
    return value === undefined ? 'as in the scene' : labelOf(value).slice(shared.length);
  };
}

export function splitBy(plan: Plan, rows: readonly FinishedRow[], axes: readonly number[]): Split {
  const paths = axes.flatMap((axis) => plan.axes[axis]);
  const labellers = paths.map((path) => labeller(plan, path));
  const byLevels = groupBy(rows, ({ variant }) => axes.map((axis) => variant.levels[axis]).join());
  const groups = [...byLevels.values()].map((own) => ({
    label: labellers.map((label) => label(own[0])).join(' · ') || 'all rows',
    rows: own,
    position: paths.length === 1 ? toSI(valueAt(own[0], paths[0])) : undefined,
  }));
  return { title: paths.join(' · '), axes, groups };
}

/** A group's values less the baseline's, for the rows that differ only in the split's axes and both have a value. */
export function differences(group: Group, baseline: Group, { axes }: Split, metric: Metric): number[] {
  const partnerOf = ({ seed, variant }: FinishedRow) =>
    [seed, ...variant.levels.filter((_, axis) => !axes.includes(axis))].join();
  const base = new Map(baseline.rows.map((row) => [partnerOf(row), metric.read(row)]));
  return group.rows.flatMap((row) => {
    const [own, other] = [metric.read(row), base.get(partnerOf(row))];
    return own === undefined || other === undefined ? [] : own - other;
  });
}
