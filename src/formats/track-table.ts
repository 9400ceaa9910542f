import { LIMITS } from '../scene/limits.ts';
import { InputError } from '../scene/problem.ts';
import { show } from '../scene/wording.ts';
import { decodeText } from './text.ts';

/** The columns that track and race line files have. */
export type Column = 'x' | 'y' | 'right' | 'left' | 'speed';

export interface Table {
  /** The values of each column that the file has, in SI. */
  readonly columns: Partial<Record<Column, number[]>>;
  /** The line of each row, counted from 1. */
  readonly lines: readonly number[];
}

/** Headings, in lower case and without punctuation. */
const HEADINGS: Record<Column, RegExp> = {
  x: /^x(ref)?m?$/,
  y: /^y(ref)?m?$/,
  right: /^(wtr|w|width)?right(width)?m?$/,
  left: /^(wtr|w|width)?left(width)?m?$/,
  speed: /^(vx?(racetraj)?|speed|velocity)(mps|ms)?$/,
};
/** What a file without headings holds, by its count of columns. */
const PLAIN: Record<number, (Column | undefined)[]> = {
  2: ['x', 'y'],
  4: ['x', 'y', 'right', 'left'],
  7: [undefined, 'x', 'y', undefined, undefined, 'speed', undefined],
};
const SEPARATORS = [';', '\t', '|', ',', /\s+/];
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** A spreadsheet's errors also start with #, and must not pass for comments. Fences come with text pasted from Markdown. */
const COMMENT = /(^|\s|")#(?!N\/A|DIV\/0|VALUE!|REF!|NAME\?|NUM!|NULL!|#+"?[,;\t]).*|^```.*/;
const UNKNOWN_HEADINGS = 'these headings are not known: use x_m, y_m, w_tr_right_m and w_tr_left_m, in metres';
/** m. Map grids, such as UTM, count that far. */
const FARTHEST = 1e7;
/** Characters. A longer line holds no headings. */
const LONGEST_HEADINGS = 1000;

export function refuseTrack(file: string, line: number | undefined, message: string): never {
  throw new InputError([{ severity: 'error', code: 'invalid-track', message, file, line }]);
}

function cellsOf(line: string, separator: string | RegExp): string[] {
  // A separator inside quotes is hidden while the line is split.
  const hidden = line.replace(/"([^"]*)"/g, (_, inner: string) =>
    inner.replaceAll(',', '\u201a').replace(/[;|]/g, ' '),
  );
  const cells = (typeof separator === 'string' ? hidden : hidden.trim()).split(separator);
  const trimmed = cells.map((cell) => cell.replaceAll('\u201a', ',').trim());
  while (trimmed.at(-1) === '') trimmed.pop();
  return trimmed;
}

/** A comma that is left in a cell is a decimal mark. */
function numberOf(cell: string): number {
  const plain = cell.normalize('NFKC').replace(/^'|m$/g, '').trimEnd().replace('\u2212', '-').replace(',', '.');
  return NUMBER.test(plain) ? Number(plain) : Number.NaN;
}

const numbersIn = (cells: readonly string[]) => cells.filter((cell) => !Number.isNaN(numberOf(cell))).length;

/** The one that finds the most numbers. Of equals the earlier wins, as "1,5;2,5" also splits at its commas. */
function separatorOf(lines: readonly string[]): string | RegExp {
  const sample = lines.filter((line) => /\d/.test(line) && !/^\s*#/.test(line)).slice(0, 50);
  const counts = SEPARATORS.map((separator) =>
    sample.reduce((sum, line) => sum + numbersIn(cellsOf(line, separator)), 0),
  );
  return SEPARATORS[counts.indexOf(Math.max(...counts))];
}

/** A heading line may keep its commas when the rows below it were saved with something else. */
function headingsOf(line: string, separator: string | RegExp): (Column | undefined)[] | undefined {
  if (line.length > LONGEST_HEADINGS) return undefined;
  const columns = Object.keys(HEADINGS) as Column[];
  return [separator, ...SEPARATORS]
    .map((tried) =>
      cellsOf(line.replace(/^(\s*"?)#+/, '$1'), tried).map((cell) =>
        columns.find((column) => HEADINGS[column].test(cell.toLowerCase().replace(/[^a-z]/g, ''))),
      ),
    )
    .find((names) => names.includes('x') && names.includes('y'));
}

/** A line that opens a JSON object, perhaps below a comment, or holds a scene's or a design's main key. */
const SCENE_LINE = /^[ \t]*(\{|["']?(arena|robots|designs|cloths|chassis|parts)["']?:)/m;

/** Whether a file is meant to be a table of points: it has their headings, or is mostly rows of numbers. */
export function looksLikeTable(content: Uint8Array | string): boolean {
  const text = decodeText(content.slice(0, 65_536));
  if (/^\s*[{[]/.test(text) || SCENE_LINE.test(text)) return false;
  const lines = text
    .split('\n')
    .filter((line) => /\w/.test(line))
    .slice(0, 50);
  const separator = separatorOf(lines);
  if (lines.some((line) => headingsOf(line, separator))) return true;
  const rows = lines.map((line) => cellsOf(line, separator));
  return rows.filter((cells) => cells.length in PLAIN && numbersIn(cells) === cells.length).length > lines.length / 2;
}

/** Reads rows of numbers, by their headings if they have any. Titles, comments and blank rows are passed over. */
export function parseTable(content: Uint8Array | string, file: string): Table {
  const all = decodeText(content).split('\n');
  const separator = separatorOf(all);
  const headingLine = all.slice(0, 200).findIndex((line) => headingsOf(line, separator));
  let names = headingLine < 0 ? undefined : headingsOf(all[headingLine], separator);
  const repeated = names?.find((name, index) => name && names?.indexOf(name) !== index);
  if (repeated) refuseTrack(file, headingLine + 1, `two columns are headed "${repeated}": remove or rename one`);
  // Headings such as "x_mm" would otherwise be passed over as a comment, and the figures taken for metres.
  const foreign = names ? -1 : all.slice(0, 200).findIndex((line) => /^[#"\s]*x[^,;\t]{0,12}[,;\t]["\s]*y/i.test(line));
  if (foreign >= 0) refuseTrack(file, foreign + 1, UNKNOWN_HEADINGS);
  const columns: Table['columns'] = {};
  const lines: number[] = [];
  for (let index = headingLine + 1; index < all.length; index++) {
    const cells = cellsOf(all[index].replace(COMMENT, ''), separator);
    if (cells.join('').replace('\u001a', '') === '') continue;
    const count = numbersIn(cells);
    if (count === 0 && headingsOf(all[index], separator)) continue;
    if (lines.length === 0 && (count === 0 || (!names && count < 2))) {
      const isHeading =
        !names && cells.length > 1 && numbersIn(cellsOf(all[index + 1] ?? '', separator)) === cells.length;
      if (!isHeading) continue;
      refuseTrack(file, index + 1, UNKNOWN_HEADINGS);
    }
    names ??= PLAIN[cells.length];
    if (!names) {
      const cure = 'add a first line such as "# x_m,y_m,w_tr_right_m,w_tr_left_m"';
      refuseTrack(file, index + 1, `there are ${cells.length} columns, and no headings to say what they are: ${cure}`);
    }
    if (numbersIn(cells.slice(names.length)) > 0) {
      const cure = 'remove the extra ones, and write decimals with a point';
      refuseTrack(file, index + 1, `there are ${cells.length} values, for ${names.length} columns: ${cure}`);
    }
    names.forEach((name, place) => {
      if (!name) return;
      const [cell = '', value] = [cells[place], numberOf(cells[place] ?? '')];
      const what = `${name === 'right' || name === 'left' ? `the ${name} width` : name} (column ${place + 1})`;
      if (cell === '') refuseTrack(file, index + 1, `${what} is missing: fill it in, or remove the row`);
      if (!(Math.abs(value) <= FARTHEST)) {
        const cure = `give a bare number in SI within ±${FARTHEST}, or start the line with "#"`;
        refuseTrack(file, index + 1, `${what} is ${show(cell)}: ${cure}`);
      }
      columns[name] ??= [];
      columns[name].push(value);
    });
    if (lines.push(index + 1) > LIMITS.trackPoints)
      refuseTrack(file, index + 1, `there are more than ${LIMITS.trackPoints} points: keep only every tenth, say`);
  }
  if (lines.length === 0)
    refuseTrack(file, 1, 'there are no points in this file: give a row of "x,y,right,left" in metres for each');
  return { columns, lines };
}
