// The stock mouse on a folder of mazes: its search on three seeds, its speed run, and the same run on half the grip.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createSimulation, type LoadOptions, loadScene } from '../src/node.ts';
import { clearanceGauge } from './maze-clearance.ts';
import { judge, mean } from './report.ts';

/** Text mazes of classic size. */
const FOLDER = process.env.VOLTARENA_MAZES ?? '../shared/data/mazes/text';
/** m. */
const CELL = 0.18;
const SEEDS = [1, 2, 3];
const HALF_GRIP = ['left', 'right'].map((side) => [`robots.0.design.parts.${side}-wheel.grip`, 0.5] as const);

async function attempt(scene: string, maze: string, { set = [], seed }: LoadOptions) {
  const sim = createSimulation(await loadScene(scene, { seed, set: [['arena.maze', maze], ...set] }));
  const gauge = clearanceGauge(sim.scenery());
  const robot = sim.robot();
  let clearance = Infinity;
  while (!sim.ended) {
    sim.step();
    clearance = Math.min(clearance, gauge(robot.x, robot.y, robot.yaw));
  }
  const { robots, arena, time } = sim.result();
  const { collisions, result } = robots.mouse;
  const moves = arena.shortestPath as number | null;
  const isRight = moves === null ? result?.reason === 'there is no path to the goal' : result?.finished === true;
  return {
    moves,
    time,
    clearance,
    collisions,
    isClean: isRight && collisions === 0,
    speedRun: result?.runs?.[1]?.time,
  };
}

async function measure(file: string) {
  const maze = join(FOLDER, file);
  const searches = [];
  for (const seed of SEEDS) searches.push(await attempt('scenes/maze.json', maze, { seed }));
  const contest = await attempt('scenes/maze-contest.json', maze, {});
  const slippery = await attempt('scenes/maze-contest.json', maze, { set: HALF_GRIP });
  const speed = ((contest.moves ?? 0) * CELL) / (contest.speedRun ?? Infinity);
  const fate = slippery.collisions > 0 ? 'crashes' : slippery.speedRun === undefined ? 'slides' : 'holds';
  return { file, searches, contest, speed, fate };
}

const HEADINGS = ['maze', 'moves', 'search s', 'clear mm', 'run s', 'm/s', 'clear mm', 'half grip'];
const printRow = ([name, ...cells]: string[]) =>
  console.log(`  ${name.padEnd(24)}${cells.map((cell) => cell.padStart(11)).join('')}`);
const longest = (runs: { time: number }[]) => Math.max(...runs.map(({ time }) => time)).toFixed(1);
const closest = (runs: { clearance: number }[]) =>
  (1000 * Math.min(...runs.map(({ clearance }) => clearance))).toFixed(1);

export async function benchMazes(): Promise<void> {
  if (!existsSync(FOLDER)) return console.log('Mazes: skipped. Set VOLTARENA_MAZES to a folder of .txt mazes');
  console.log(`Mazes: the stock mouse's worst search of ${SEEDS.length} seeds, and its speed run`);
  printRow(HEADINGS);
  const rows = [];
  for (const file of readdirSync(FOLDER).filter((name) => /\.txt$/i.test(name))) {
    const row = await measure(file);
    const { searches, contest, speed, fate } = row;
    const run = [contest.speedRun?.toFixed(2) ?? 'none', speed.toFixed(2), closest([contest]), fate];
    const search = [String(contest.moves ?? 'no path'), longest(searches), closest(searches)];
    printRow([file, ...search, ...(contest.moves === null ? [] : run)]);
    rows.push(row);
  }

  const searches = rows.flatMap((row) => row.searches);
  const solvable = rows.filter(({ contest }) => contest.moves !== null);
  const contests = solvable.map(({ contest }) => contest);
  const speed = mean(solvable.map((row) => row.speed));
  const failures = solvable.filter(({ fate }) => fate !== 'holds').length;
  judge(
    `${searches.length} searches`,
    `longest ${longest(searches)} s, closest ${closest(searches)} mm`,
    'all end rightly and touch nothing',
    searches.every(({ isClean }) => isClean),
  );
  judge(
    `${contests.length} speed runs`,
    `${speed.toFixed(2)} m/s on average, closest ${closest(contests)} mm`,
    '1 m/s, and none touches anything',
    speed >= 1 && contests.every(({ isClean, speedRun }) => isClean && speedRun !== undefined),
  );
  judge('slide or crash on half the grip', `${failures} of ${solvable.length}`, 'all', failures === solvable.length);
}
