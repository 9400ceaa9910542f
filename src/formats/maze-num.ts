import { blankMaze, cellAt, SIDES } from '../challenges/maze/maze.ts';
import { show } from '../scene/wording.ts';
import type { MazeProblems } from './maze-problems.ts';
import type { RawMaze } from './maze-walls.ts';

const FIELDS = ['x', 'y', 'north', 'east', 'south', 'west'];
const LAYOUT = FIELDS.join(' ');

interface CellLine {
  line: number;
  fields: { text: string; column: number }[];
}

/** The lines that start with two numbers and go on. Titles and comments are not among them. */
function findCellLines(lines: string[]): CellLine[] {
  return lines.flatMap((text, index) => {
    const words = text.split(/#|\/\//, 1)[0].matchAll(/[^\s,;"]+/g);
    const fields = Array.from(words, (word) => ({ text: word[0], column: word.index + 1 }));
    const isCell = fields.length > 2 && fields.slice(0, 2).every((field) => Number.isFinite(Number(field.text)));
    return isCell ? [{ line: index + 1, fields }] : [];
  });
}

function isValidField(text: string, position: number): boolean {
  return (position < 2 ? /^\d+$/ : /^[01]$/).test(text);
}

/** Six good values, and perhaps words after them. A seventh number would make it a race line's. */
function resemblesCell({ fields }: CellLine): boolean {
  const fits = (text: string, position: number) =>
    position < FIELDS.length ? isValidField(text, position) : Number.isNaN(Number(text));
  return fields.length >= FIELDS.length && fields.every(({ text }, position) => fits(text, position));
}

/** Whether these are the lines of a `.num` file, whole or damaged. */
export function isNumMaze(lines: string[]): boolean {
  const cells = findCellLines(lines);
  return cells.length > 0 && cells.filter(resemblesCell).length >= cells.length / 2;
}

function checkFields({ line, fields }: CellLine, problems: MazeProblems): void {
  if (fields.length !== FIELDS.length) {
    const { column } = fields[Math.min(fields.length - 1, FIELDS.length)];
    problems.error(`this line has ${fields.length} values: write the six of "${LAYOUT}"`, { line, column });
    return;
  }
  for (const [position, { text, column }] of fields.entries()) {
    if (isValidField(text, position)) continue;
    const cure = position < 2 ? 'a whole number, counting from 0' : '1 for a wall or 0 for none';
    problems.error(`${FIELDS[position]} is ${show(text)}: write ${cure}`, { line, column });
  }
}

export function readNumMaze(lines: string[], problems: MazeProblems): RawMaze {
  const cellLines = findCellLines(lines);
  const placed = cellLines.filter(({ fields }) => fields.slice(0, 2).every(({ text }, at) => isValidField(text, at)));
  for (const cellLine of cellLines) checkFields(cellLine, problems);

  let cols = 0;
  let rows = 0;
  for (const { line, fields } of placed) {
    cols = Math.max(cols, Number(fields[0].text) + 1);
    rows = Math.max(rows, Number(fields[1].text) + 1);
    problems.refuseIfTooLarge(cols, rows, { line, column: fields[0].column });
  }

  const maze = blankMaze(cols, rows);
  const sources = new Map<number, CellLine>();
  for (const cellLine of placed) {
    const [col, row, ...flags] = cellLine.fields.map(({ text }) => Number(text));
    const index = row * cols + col;
    const walls = SIDES.reduce((bits, side, position) => (flags[position] === 1 ? bits | side : bits), 0);
    const earlier = sources.get(index);
    if (earlier && maze.walls[index] !== walls) {
      const place = { line: cellLine.line, column: cellLine.fields[0].column };
      problems.error(`cell (${col}, ${row}) has other walls on line ${earlier.line}: keep one of the two lines`, place);
    }
    sources.set(index, cellLine);
    maze.walls[index] = walls;
  }
  for (const index of maze.walls.keys()) {
    if (sources.has(index)) continue;
    const [col, row] = cellAt(maze, index);
    const message = `cell (${col}, ${row}) of this ${cols} × ${rows} maze is missing: add a line "${col} ${row} north east south west"`;
    problems.error(message, { line: cellLines[cellLines.length - 1].line, column: 1 });
  }
  problems.refuseIfAny();

  return {
    maze,
    placeOf(index, side) {
      const source = sources.get(index);
      return { line: source?.line, column: source?.fields[2 + SIDES.indexOf(side)].column };
    },
  };
}
