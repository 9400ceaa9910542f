import {
  blankMaze,
  type Cell,
  cellAt,
  cellIndex,
  EAST,
  type Maze,
  NORTH,
  SOUTH,
  WEST,
  wallEastOfPost,
  wallNorthOfPost,
} from '../challenges/maze/maze.ts';
import { show } from '../scene/wording.ts';
import { BARS, DASHES, type DrawnLine, POSTS } from './maze-drawing.ts';
import { type Grid, type GridLine, measureGrid } from './maze-grid.ts';
import type { MazeProblems, Place } from './maze-problems.ts';
import type { RawMaze } from './maze-walls.ts';

/** Dashes in the middle of the space between two posts. */
const WALL = new RegExp(`^( *)[${DASHES}]+\\1$`);
/** Marks, and the distances or dotted routes that solvers print. */
const CELL_CONTENT = 'SGsg .0123456789';

function placeIn({ line, indent }: GridLine, offset: number): Place {
  return { line, column: indent + offset + 1 };
}

function describeFault({ text, posts }: GridLine, offset: number, pitch: number): string | undefined {
  const character = text[offset];
  if (offset % pitch === 0) {
    if (!posts)
      return `${BARS} `.includes(character)
        ? undefined
        : `${show(character)} is where a wall belongs: write "|" or a space, in line with the posts`;
    // Some drawings leave out a post, or run a wall straight through it.
    return `${POSTS}${DASHES}${BARS} `.includes(character)
      ? undefined
      : `${show(character)} is where a post belongs: write "o"`;
  }
  if (!posts) {
    if (BARS.includes(character)) return 'this wall is inside a cell: move it into line with the posts';
    return CELL_CONTENT.includes(character)
      ? undefined
      : `${show(character)} is not a mark: write "S" for the start, "G" for a goal, or a space`;
  }
  if (offset % pitch !== 1) return undefined;
  const between = text.slice(offset, offset + pitch - 1);
  if (between.trim() === '' || WALL.test(between)) return undefined;
  return `${show(between)} is neither a wall nor an opening: write ${show('-'.repeat(pitch - 1))} or spaces between two posts`;
}

/** Reports a line's first fault only, since one lost character shifts all that follows. */
function checkLine(line: GridLine, { cols, pitch }: Grid, problems: MazeProblems): void {
  const width = cols * pitch + 1;
  const { length } = line.text;
  for (let offset = 0; offset < Math.min(length, width); offset++) {
    const fault = describeFault(line, offset, pitch);
    if (fault === undefined) continue;
    problems.error(fault, placeIn(line, offset));
    return;
  }
  if (length > width || (line.posts && length < width)) {
    const message = `this line has ${length} characters, but the maze is ${width} wide: make it end at the east wall`;
    problems.error(message, placeIn(line, Math.min(length, width)));
  }
}

/** Reads the first of the drawings in a file. */
export function readTextMaze(drawings: DrawnLine[][], problems: MazeProblems): RawMaze {
  const grid = measureGrid(drawings, problems);
  const { lines, cols, rows, pitch } = grid;
  for (const line of lines) checkLine(line, grid, problems);
  problems.refuseIfAny();

  const maze = blankMaze(cols, rows);
  /** The line and offset at which a side of a cell is drawn. */
  const locate = (index: number, side: number): [GridLine, number] => {
    const [col, row] = cellAt(maze, index);
    const middle = 2 * (rows - row) - 1;
    if (side === EAST || side === WEST) return [lines[middle], (side === EAST ? col + 1 : col) * pitch];
    return [lines[side === NORTH ? middle - 1 : middle + 1], col * pitch + Math.floor(pitch / 2)];
  };
  const starts: Cell[] = [];
  const goals: Cell[] = [];
  for (const index of maze.walls.keys()) {
    for (const side of [NORTH, EAST, SOUTH, WEST]) {
      const [{ text }, offset] = locate(index, side);
      if (offset < text.length && text[offset] !== ' ') maze.walls[index] |= side;
    }
    const [line, west] = locate(index, WEST);
    const marks = line.text.slice(west, west + pitch).toUpperCase();
    if (marks.includes('G')) goals.push(cellAt(maze, index));
    if (marks.includes('S') && starts.push(cellAt(maze, index)) > 1) {
      problems.error(
        `cell (${starts[0].join(', ')}) is already the start: keep one "S"`,
        placeIn(line, west + marks.indexOf('S')),
      );
    }
  }
  problems.refuseIfAny();
  return {
    maze: { ...maze, start: starts[0] ?? maze.start, goals: goals.length > 0 ? goals : maze.goals },
    placeOf: (index, side) => placeIn(...locate(index, side)),
  };
}

/** A maze as a text file, with its start and goals marked. */
export function formatMaze(maze: Maze): string {
  const start = cellIndex(maze, maze.start);
  const goals = new Set(maze.goals.map((goal) => cellIndex(maze, goal)));
  const marks = (index: number) => ` ${index === start ? 'S' : ''}${goals.has(index) ? 'G' : ''}`.padEnd(3);
  const across = (draw: (x: number) => string) => Array.from({ length: maze.cols }, (_, x) => draw(x)).join('');
  const bar = (x: number, y: number) => (wallNorthOfPost(maze, x, y) ? '|' : ' ');
  let text = '';
  for (let y = maze.rows; y >= 0; y--) {
    if (y < maze.rows) text += `${across((x) => bar(x, y) + marks(y * maze.cols + x))}${bar(maze.cols, y)}\n`;
    text += `${across((x) => (wallEastOfPost(maze, x, y) ? 'o---' : 'o   '))}o\n`;
  }
  return text;
}
