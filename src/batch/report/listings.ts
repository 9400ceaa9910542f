import { groupBy } from '../../../systems/plan/groups.ts';
import type { Plan } from '../plan.ts';
import { columnsOf, type FinishedRow, valueAt } from '../table.ts';
import { labelOf } from '../values.ts';
import { counted, figure, html, type Markup } from './markup.ts';

const MOST_LISTED = 500;
const FEW = 4;

const leftOut = (count: number, where: string) =>
  count > MOST_LISTED &&
  html`<p class="note">These are the first ${MOST_LISTED} of ${count}. ${where} has them all.</p>`;

const badge = (status: string) => html`<span class="badge ${status === 'ok' ? 'ok' : 'bad'}">${status}</span>`;

/** The first few of a list, each once. */
function few(items: readonly (string | number)[]): string {
  const distinct = [...new Set(items)];
  return distinct.slice(0, FEW).join(', ') + (distinct.length > FEW ? ` and ${distinct.length - FEW} more` : '');
}

/** The rows that are not ok, gathered by their reason. */
export function troubles(plan: Plan, rows: readonly FinishedRow[]): Markup | false {
  const failed = rows.filter(({ outcome }) => outcome.status !== 'ok');
  const paths = plan.axes.flat();
  const groups = [...groupBy(failed, ({ outcome }) => outcome.reason).values()];
  const lines = groups.slice(0, MOST_LISTED).map((own) => {
    const { status, reason } = own[0].outcome;
    const lists = [own.map(({ row }) => row), ...paths.map((path) => own.map((row) => labelOf(valueAt(row, path))))];
    return html`<tr>${lists.map((list) => html`<td class="wrap">${few(list)}</td>`)}<td class="text">${badge(status)}</td><td class="reason">${reason}</td></tr>`;
  });
  const headings = ['rows', ...paths, 'status', 'reason'].map((path) => html`<th class="text">${path}</th>`);
  return (
    failed.length > 0 &&
    html`<section id="trouble"><h2>${counted(failed.length, 'row')} did not run to the end</h2><p class="note">They count against every rate, and are left out of every mean.</p>
<div class="card scroll short"><table><thead><tr>${headings}</tr></thead><tbody>${lines}</tbody></table></div>${leftOut(groups.length, 'results.csv')}</section>`
  );
}

export function allRows(plan: Plan, rows: readonly FinishedRow[], folder: string): Markup {
  const columns = columnsOf(plan, rows).filter(({ name }) => name !== 'reason');
  const listed = rows.slice(0, MOST_LISTED);
  const lines = listed.map((row) => {
    const cells = columns.map(({ name, cell }) => {
      const value = cell(row);
      if (name === 'status')
        return html`<td class="text" title="${row.outcome.reason}">${badge(row.outcome.status)}</td>`;
      if (typeof value !== 'number') return html`<td class="text">${String(value ?? '')}</td>`;
      return html`<td>${name === 'row' || name === 'seed' ? value : figure(value)}</td>`;
    });
    return html`<tr>${cells}</tr>`;
  });
  const headings = columns.map(
    ({ name, cell }) =>
      html`<th${listed.some((row) => typeof cell(row) === 'string') && html` class="text"`}>${name}</th>`,
  );
  const place = /^[\w./-]+$/.test(folder) ? folder : 'FOLDER';
  return html`<section id="rows"><h2>Rows</h2><p class="note">To watch one: <code>voltarena view ${place} --row N</code>. To run it again: <code>voltarena run ${place} --row N</code>.</p>
<div class="card scroll tall"><table><thead><tr>${headings}</tr></thead><tbody>${lines}</tbody></table></div>${leftOut(rows.length, 'results.csv')}</section>`;
}

export function inputs({ engine, variants, axes }: Plan): Markup {
  const { options, force, mms } = variants[0].run;
  const { set, ...flags } = options;
  const varied = axes.flat();
  const shared = [
    ...Object.entries(flags).flatMap(([flag, value]) => (value === undefined ? [] : `--${flag} ${value}`)),
    ...set.flatMap(([path, value]) => (varied.includes(path) ? [] : `--set ${path}=${labelOf(value)}`)),
    ...(mms && !varied.includes('mms') ? [`--mms ${mms.command}`] : []),
    ...(force ? ['--force'] : []),
  ];
  const files = [...new Map(variants.flatMap(({ run }) => Object.entries(run.files)))];
  const lines = files
    .slice(0, MOST_LISTED)
    .map(
      ([path, record]) =>
        html`<tr><td class="text">${path}</td><td class="text quiet">${'digest' in record ? html`<code>files/${record.digest}</code>` : record.fault}</td></tr>`,
    );
  return html`<section id="inputs"><h2>Inputs</h2><p class="note">Engine <code>${engine}</code>${shared.map((flag) => html`, <code>${flag}</code>`)}</p>
<details><summary>${counted(files.length, 'file')}, kept in this folder</summary><div class="card scroll"><table><tbody>${lines}</tbody></table></div>${leftOut(files.length, 'sweep.json')}</details></section>`;
}
