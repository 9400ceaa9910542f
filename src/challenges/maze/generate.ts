import { createRandom } from '../../../systems/math/index.ts';
import { LIMITS } from '../../scene/limits.ts';
import { InputError } from '../../scene/problem.ts';
import { carveCorridors } from './carve.ts';
import { blankMaze, cellIndex, EAST, type Maze, NORTH, SOUTH, setWall, shortestPath, WEST } from './maze.ts';
import { addLoops, hasSecondRoute, openGoal } from './routes.ts';

export interface MazeOptions {
  /** Any safe integer. */
  seed: number;
  cols?: number;
  rows?: number;
}

/** Cells. In a smaller maze, the 2 × 2 goal would touch the outer wall. */
export const LEAST_GENERATED_SIDE = 4;
/** Of several drafts, the one with the furthest goal is kept. Above 16 × 16 there are fewer, for the same work. */
const MOST_DRAFTS = 32;
const CELLS_TO_DRAFT = MOST_DRAFTS * 16 * 16;

function checkOptions(options: Required<MazeOptions>): void {
  const sizes = (['cols', 'rows'] as const)
    .filter(
      (key) =>
        !(Number.isInteger(options[key]) && options[key] >= LEAST_GENERATED_SIDE && options[key] <= LIMITS.mazeSide),
    )
    .map((key) => ({
      key,
      message: `a maze cannot be generated with ${options[key]} ${key}: give a whole number from ${LEAST_GENERATED_SIDE} to ${LIMITS.mazeSide}`,
    }));
  const seeds = Number.isSafeInteger(options.seed)
    ? []
    : [{ key: 'seed', message: `${options.seed} cannot seed a maze: give a whole number` }];
  const problems = [...sizes, ...seeds];
  if (problems.length > 0)
    throw new InputError(problems.map((problem) => ({ severity: 'error', code: 'invalid-maze', ...problem })));
}

/** Every wall built, except those inside the 2 × 2 goal. */
function solidMaze(cols: number, rows: number): Maze {
  const maze = blankMaze(cols, rows);
  // Along an odd edge the goal takes the centre cell and the next one, which keeps it clear of the start.
  const [col, row] = maze.goals[0];
  maze.goals = [
    [col, row],
    [col + 1, row],
    [col, row + 1],
    [col + 1, row + 1],
  ];
  maze.walls.fill(NORTH | EAST | SOUTH | WEST);
  for (const side of [NORTH, EAST] as const) setWall(maze, cellIndex(maze, maze.goals[0]), side, false);
  for (const side of [SOUTH, WEST] as const) setWall(maze, cellIndex(maze, maze.goals[3]), side, false);
  return maze;
}

function draftMaze(cols: number, rows: number, random: () => number): Maze {
  // In 4 × 4, the start's east wall ends on a corner of the goal, so no corridor can go round it.
  const roomForLoop = cols > LEAST_GENERATED_SIDE || rows > LEAST_GENERATED_SIDE;
  for (;;) {
    const maze = solidMaze(cols, rows);
    addLoops(maze, carveCorridors(maze, random), random);
    if (hasSecondRoute(maze, openGoal(maze)) || !roomForLoop) return maze;
  }
}

/**
 * A maze that follows the contest rules: the start is open only to the north, the 2 × 2 goal has one entrance, and
 * every post but the goal's middle one touches a wall. Above 4 × 4 it has several routes and defeats a wall follower.
 */
export function generateMaze({ seed, cols = 16, rows = 16 }: MazeOptions): Maze {
  checkOptions({ seed, cols, rows });
  const random = createRandom(seed, 'maze');
  const count = Math.min(MOST_DRAFTS, Math.ceil(CELLS_TO_DRAFT / (cols * rows)));
  const drafts = Array.from({ length: count }, () => draftMaze(cols, rows, random));
  const lengths = drafts.map((maze) => shortestPath(maze) ?? 0);
  return drafts[lengths.indexOf(Math.max(...lengths))];
}
