import { Battery } from '../../components/battery.ts';
import { Body } from '../../components/body.ts';
import type { World } from '../../components/world.ts';
import { outputVoltage } from '../../systems/circuit/evaluate.ts';
import { shapeOf } from '../../systems/collision/shapes.ts';
import type { Design } from '../../systems/design.ts';
import { Roster } from '../../systems/plan/roster.ts';
import { storesOf } from '../../systems/stores.ts';
import { gatesOf } from '../challenges/race/rules.ts';
import { raceFrame } from '../challenges/race/standings.ts';
import { clothFrames, clothScenery } from '../cloth/index.ts';
import { Drawing } from '../control/mms/drawing.ts';
import type { ResolvedArena } from '../scene/resolved.ts';
import { captureDetails } from './capture-details.ts';
import { lookOf } from './capture-looks.ts';
import { floorOf } from './fixtures.ts';
import type { Frame, Scenery } from './frame.ts';
import type { Stage } from './stage.ts';

/** m of floor shown round what stands on an endless one. */
const VIEW_MARGIN = 1;
const MARKS_MARGIN = 0.15;

export function captureScenery(world: World, { scene, fixtures }: Stage, version: number): Scenery {
  const { members } = world.get(Roster);
  const looks = new Map<Design, number>();
  const bodies = members.map(({ id, isRobot, plan }) => {
    const look = looks.get(plan.design) ?? looks.size;
    looks.set(plan.design, look);
    return { id, kind: isRobot ? ('robot' as const) : ('object' as const), look };
  });
  const objects = new Set(members.filter(({ isRobot }) => !isRobot).map(({ plan }) => plan.design));
  const floor = floorOf(scene.arena);
  const { maze, cell = 0 } = scene.arena.maze ?? {};
  return {
    version,
    bounds: floor ?? boundsOfContents(world, scene.arena),
    bounded: floor !== undefined,
    fixtures: [...fixtures],
    maze: maze && { cols: maze.cols, rows: maze.rows, cell, start: maze.start, goals: maze.goals },
    ...marksOf(scene.arena),
    pads: [...scene.arena.stations.pads],
    lights: scene.arena.stations.lights.map(({ x, y, height }) => ({ x, y, radius: height })),
    looks: [...looks.keys()].map((design) => lookOf(objects.has(design) ? { ...design, parts: [] } : design)),
    bodies,
    cloths: clothScenery(world),
  };
}

function marksOf({ road, race, image, patches, tapes, paths }: ResolvedArena): Partial<Scenery> {
  return {
    road: road && { centre: road.centre, edges: road.edges },
    race: race && gatesOf(race),
    image,
    patches: [...patches],
    tapes: [...tapes],
    paths: [...paths],
  };
}

function boundsOfContents(world: World, { tapes, paths, patches, image }: ResolvedArena): Scenery['bounds'] {
  const { columns: body, count } = world.table(Body);
  const bounds = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  const include = (x: number, y: number, reach: number) => {
    bounds.minX = Math.min(bounds.minX, x - reach);
    bounds.minY = Math.min(bounds.minY, y - reach);
    bounds.maxX = Math.max(bounds.maxX, x + reach);
    bounds.maxY = Math.max(bounds.maxY, y + reach);
  };
  // A course on the floor says how large the scene is, so it needs less room round it.
  const margin = tapes.length > 0 || image ? MARKS_MARGIN : VIEW_MARGIN;
  for (let row = 0; row < count; row++) include(body.x[row], body.y[row], body.radius[row] + margin);
  for (const { points } of [...tapes, ...paths]) for (const [x, y] of points) include(x, y, margin);
  for (const { x, y, outline } of patches) include(x, y, shapeOf(outline).radius);
  if (image) for (const side of [-0.5, 0.5]) include(side * image.width, side * image.height, 0);
  for (const { positions } of clothFrames(world)) {
    for (let at = 0; at < positions.length; at += 2) include(positions[at], positions[at + 1], 0);
  }
  if (bounds.minX === Infinity) include(0, 0, VIEW_MARGIN);
  return bounds;
}

export function captureFrame(world: World, scenery: Scenery, focus?: string): Frame {
  const { assembly, body } = storesOf(world);
  const count = world.get(Roster).members.length;
  const poses = new Float32Array(3 * count);
  for (let row = 0; row < count; row++) {
    poses[3 * row] = body.x[assembly.body[row]];
    poses[3 * row + 1] = body.y[assembly.body[row]];
    poses[3 * row + 2] = body.yaw[assembly.body[row]];
  }
  const { step, time } = world;
  const marks = world.get(Drawing).board?.snapshot();
  return {
    scenery: scenery.version,
    step,
    time,
    poses,
    batteries: batteriesOf(world, count),
    ...captureDetails(world, focus),
    cloths: clothFrames(world),
    ...(scenery.race && raceFrame(world)),
    ...(marks && { marks }),
  };
}

function batteriesOf(world: World, bodyCount: number): Float32Array {
  const { columns: battery, count } = world.table(Battery);
  const stores = storesOf(world);
  const values = new Float32Array(3 * bodyCount).fill(Number.NaN);
  // Backwards, so that a robot's first battery is the one that stays.
  for (let row = count - 1; row >= 0; row--) {
    const [at, branch] = [3 * battery.assembly[row], battery.branch[row]];
    values[at] = stores.branch.isOff[branch] ? 0 : outputVoltage(stores, branch);
    values[at + 1] = stores.branch.current[branch];
    values[at + 2] = battery.soc[row];
  }
  return values;
}
