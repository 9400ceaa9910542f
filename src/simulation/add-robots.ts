import { defineResource, type World } from '../../components/world.ts';
import { refreshBodyGrid } from '../../systems/collision/body-grid.ts';
import { despawn } from '../../systems/plan/replan.ts';
import { Roster } from '../../systems/plan/roster.ts';
import { Pilots } from '../control/run-controllers.ts';
import { check } from '../scene/check.ts';
import { field } from '../scene/field.ts';
import type { RobotInput } from '../scene/input.ts';
import { LIMITS } from '../scene/limits.ts';
import { InputError } from '../scene/problem.ts';
import { Problems } from '../scene/problems.ts';
import type { RobotGroup } from '../scene/resolved.ts';
import { robotSchema } from '../scene/schema.ts';
import { readYaw } from '../scene/shapes.ts';
import { toData, toTree } from '../scene/tree.ts';
import { suggest } from '../scene/wording.ts';
import { findRobot } from './edit-robots.ts';
import { radiusOf, scatterGroup, spawnGroup } from './populate.ts';
import { Scatterer } from './scatter.ts';
import type { Stage } from './stage.ts';

/** More robots with the design and controller of one of the scene's entries. Without `x` or `y` they are scattered. */
export interface MoreRobots extends Omit<RobotInput, 'design' | 'controller' | 'controlRate'> {
  /** The `id` of that entry. A scene with only one does not need it. */
  like?: string;
}

const moreSchema = robotSchema
  .omit({ design: true, controller: true, controlRate: true })
  .extend({ like: field.id().optional() });

/** By an entry's id, the number that its next robot takes. Numbers are not used again, so an id means one robot. */
const NextNumbers = defineResource('next-numbers', () => new Map<string, number>());

/** Adds robots between steps, and returns their ids. */
export function addRobots(world: World, stage: Stage, input: MoreRobots): string[] {
  const group = groupOf(stage, input);
  const { id, count = 1, x, y, yaw = 0 } = group;
  const { byId, members } = world.get(Roster);
  const numbers = world.get(NextNumbers);
  let next = numbers.get(id) ?? stage.scene.robots.find((entry) => entry.id === id)?.count ?? 0;
  const nextId = (): string => (byId.has(`${id}-${next++}`) ? nextId() : `${id}-${next - 1}`);
  const freeRows = members.reduce((left, { plan }) => left - plan.drawing.drafts.length, LIMITS.rows as number);
  const rowsEach = stage.planOf(group.design).drawing.drafts.length;
  const room = Math.min(LIMITS.robots - members.length, Math.floor(freeRows / rowsEach));
  if (count > room) refuse('count', `would make too many robots: there is room for ${room} more`);
  const isNamed = input.id !== undefined && input.count === undefined;
  if (isNamed && byId.has(id)) refuse('id', `"${id}" is taken: choose another, or leave it out`);
  const ids = isNamed ? [id] : Array.from({ length: count }, nextId);
  const isPlaced = (x ?? y) !== undefined;
  if (isPlaced && count > 1) refuse('count', `${count} robots cannot share a place: give a "region" for x and y`);
  // The grid holds the moving bodies now, so the scatterer keeps clear of them as it does of walls.
  refreshBodyGrid(world);
  const poses = isPlaced
    ? [{ x: x ?? 0, y: y ?? 0, yaw }]
    : scatterGroup(new Scatterer(world, radiusOf(group.design)), stage, { ...group, id: ids[0] });
  spawnGroup(world, stage, group, ids, poses);
  numbers.set(id, next);
  world.layoutVersion++;
  return ids;
}

function groupOf({ scene }: Stage, input: MoreRobots): RobotGroup {
  const problems = new Problems();
  const node = toTree(input, {});
  const { like, ...given } = check(moreSchema, node, problems) ?? problems.throwAll();
  const yaw = readYaw(given, node, problems);
  if (problems.count > 0) problems.throwAll();
  const entry =
    like === undefined && scene.robots.length === 1 ? scene.robots[0] : scene.robots.find(({ id }) => id === like);
  if (!entry) {
    const cure = suggest(
      like ?? '',
      scene.robots.map(({ id }) => id),
      'the scene has none',
    );
    return refuse('like', `must name an entry of the scene's "robots": ${cure}`);
  }
  const { design, controller, controlRate } = entry;
  const { id = entry.id, count, x, y, region = entry.region, vx, vy, yawRate } = given;
  const own = toData(toTree(input.params ?? {}, {}), Object.freeze) as RobotGroup['params'];
  return {
    id,
    design,
    controller,
    controlRate,
    count,
    x,
    y,
    yaw,
    region,
    vx,
    vy,
    yawRate,
    params: { ...entry.params, ...own },
  };
}

function refuse(key: string, message: string): never {
  throw new InputError([{ severity: 'error', code: 'invalid-value', key, message }]);
}

/** Removes robots between steps, with their parts and whatever components users gave them. */
export function removeRobots(world: World, ids: readonly string[]): void {
  if (!Array.isArray(ids)) refuse('ids', 'must be a list, even for one robot: write it like removeRobots(["car-0"])');
  const leaving = new Set(ids.map((id) => findRobot(world, id)));
  const pilots = world.get(Pilots);
  pilots.list = pilots.list.filter(({ pins }) => !leaving.has(pins.member));
  for (const member of leaving) {
    pilots.of.get(member)?.release();
    pilots.of.delete(member);
  }
  despawn(world, [...leaving]);
}
