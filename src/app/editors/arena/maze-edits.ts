import type { Point } from '../../../../systems/design.ts';
import { generateMaze } from '../../../challenges/maze/generate.ts';
import {
  blankMaze,
  type Cell,
  cellIndex,
  EAST,
  type Maze,
  NORTH,
  neighbour,
  SIDES,
  type Side,
  setWall,
} from '../../../challenges/maze/maze.ts';
import { formatMaze, parseMaze } from '../../../formats/maze.ts';
import { isBinaryMaze } from '../../../formats/maze-binary.ts';
import { findDrawings } from '../../../formats/maze-drawing.ts';
import { decodeText } from '../../../formats/text.ts';
import { resolvePath, stemOf } from '../../../scene/paths.ts';
import { arenaSchema, mazeSchema, sceneSchema } from '../../../scene/schema.ts';
import { freeName } from '../../project/data.ts';
import { distance, segmentsOf } from '../drawing/figure.ts';
import type { SceneFile } from './scene-file.ts';

/** A classic contest maze: 16 × 16 cells of 180 mm. */
export const CLASSIC = { side: 16, cell: 0.18 };
/** In cells: how near to a wall's middle a stroke must pass to take it. */
const BRUSH = 0.25;

/** An inner wall's place: the north or the east side of a cell. */
export interface Edge {
  readonly index: number;
  readonly side: Side;
}

export const cellOf = (scene: SceneFile) =>
  arenaSchema.shape.cell.safeParse(scene.value(['arena', 'cell'])).data ?? CLASSIC.cell;

/** The maze's file, or the settings that generate it. */
export function mazeSourceOf(scene: SceneFile) {
  const source = mazeSchema.safeParse(scene.value(['arena', 'maze'])).data;
  if (typeof source === 'string') return scene.project.files.get(resolvePath(source, scene.project.entry));
  const seed = source?.seed ?? sceneSchema.shape.seed.safeParse(scene.value(['seed'])).data ?? 1;
  const cols = source?.cols ?? source?.rows ?? CLASSIC.side;
  return source && { seed, cols, rows: source.rows ?? cols };
}

/** Nothing, where there is no maze or it is at fault. The survey then says why. */
export function readMaze(source: ReturnType<typeof mazeSourceOf>): Maze | undefined {
  try {
    if (source === undefined) return undefined;
    return typeof source === 'string' || source instanceof Uint8Array ? parseMaze(source, '') : generateMaze(source);
  } catch {
    return undefined;
  }
}

/** Only the outer wall. */
export function emptyMaze(cols: number, rows: number): Maze {
  const maze = blankMaze(cols, rows);
  for (const index of maze.walls.keys()) {
    for (const side of SIDES) if (neighbour(maze, index, side) < 0) setWall(maze, index, side, true);
  }
  return maze;
}

/** Points here are in cells from the south-west post. */
export function cellUnder({ cols, rows }: Maze, [x, y]: Point): Cell | undefined {
  return x >= 0 && x < cols && y >= 0 && y < rows ? [Math.floor(x), Math.floor(y)] : undefined;
}

export function endsOf({ cols }: Maze, { index, side }: Edge): [Point, Point] {
  const [x, y] = [(index % cols) + 1, Math.floor(index / cols) + 1];
  return [side === NORTH ? [x - 1, y] : [x, y - 1], [x, y]];
}

/** The nearest side of the cell under a point, if its middle is within `reach` and it is not the outer wall. */
function edgeNear(maze: Maze, point: Point, reach: number): Edge | undefined {
  const [x, y] = point;
  const [across, along]: Point[] = [
    [Math.floor(x) + 0.5, Math.round(y)],
    [Math.round(x), Math.floor(y) + 0.5],
  ];
  const side = distance(point, across) <= distance(point, along) ? NORTH : EAST;
  const middle = side === NORTH ? across : along;
  const cell = cellUnder(maze, [middle[0] - 0.25, middle[1] - 0.25]);
  const index = cell && cellIndex(maze, cell);
  const isInner = index !== undefined && neighbour(maze, index, side) >= 0;
  return isInner && distance(point, middle) <= reach ? { index, side } : undefined;
}

/** The edge nearest to a tap, or those whose middles a stroke passes. */
export function edgesAlong(maze: Maze, stroke: readonly Point[]): Edge[] {
  const samples = segmentsOf(stroke, false).flatMap(([a, b]) => {
    const count = Math.min(Math.ceil(distance(a, b) / (BRUSH / 2)), 10_000);
    return Array.from(
      { length: count },
      (_, at): Point => [a[0] + ((b[0] - a[0]) * at) / count, a[1] + ((b[1] - a[1]) * at) / count],
    );
  });
  const passed = [...samples, ...stroke.slice(-1)].flatMap((point) => edgeNear(maze, point, BRUSH) ?? []);
  const edges = passed.length > 0 ? passed : stroke.slice(0, 1).flatMap((point) => edgeNear(maze, point, 1) ?? []);
  return [...new Map(edges.map((edge) => [4 * edge.index + edge.side, edge])).values()];
}

/** All the edges become what the first is not. */
export function withWallsToggled(maze: Maze, edges: readonly Edge[]): Maze {
  const changed = { ...maze, walls: maze.walls.slice() };
  for (const { index, side } of edges) setWall(changed, index, side, !(maze.walls[edges[0].index] & edges[0].side));
  return changed;
}

/** The last goal stays, because a file that marks none means the centre. */
export function withGoalToggled(maze: Maze, cell: Cell): Maze {
  const others = maze.goals.filter((goal) => String(goal) !== String(cell));
  if (others.length === maze.goals.length) return { ...maze, goals: [...others, cell] };
  return others.length > 0 ? { ...maze, goals: others } : maze;
}

/** A text file with its drawing replaced, and whatever is written round it kept. */
function redrawn(content: string | Uint8Array | undefined, maze: Maze): string | undefined {
  const lines = content === undefined || isBinaryMaze(content) ? [] : decodeText(content).split('\n');
  const [drawing] = findDrawings(lines);
  if (!drawing) return undefined;
  const [first, last] = [drawing[0].line - 1, drawing[drawing.length - 1].line];
  return lines.toSpliced(first, last - first, formatMaze(maze).trimEnd()).join('\n');
}

/** Saves a maze in a file of its own beside the scene, and points the arena at it. */
export function saveNewMaze(scene: SceneFile, maze: Maze, stem: string, label: string): void {
  const { entry, files } = scene.project;
  const name = `${freeName(stem, (free) => files.has(resolvePath(`${free}.txt`, entry)))}.txt`;
  scene.set(['arena'], { maze: name }, { label }, { [resolvePath(name, entry)]: formatMaze(maze) });
}

/** Writes a maze back to its file. One that was generated, or read from another format, becomes a text file. */
export function saveMaze(scene: SceneFile, maze: Maze, label: string): void {
  const { entry, files } = scene.project;
  const source = scene.value(['arena', 'maze']);
  const path = typeof source === 'string' ? resolvePath(source, entry) : undefined;
  const text = path && redrawn(files.get(path), maze);
  if (path && text) scene.save([], { label }, { [path]: text });
  else saveNewMaze(scene, maze, path ? stemOf(path) : 'maze', label);
}
