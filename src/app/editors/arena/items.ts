import type * as z from 'zod';
import type { Outline } from '../../../../systems/design.ts';
import { pathThrough } from '../../../formats/race-line.ts';
import { lineSchema, patchSchema, tapeSchema } from '../../../scene/arena-schema.ts';
import { lampSchema, padSchema } from '../../../scene/arena-stations.ts';
import type { Pose } from '../../../scene/resolved.ts';
import { objectSchema, obstacleSchema, robotSchema, wallSchema } from '../../../scene/schema.ts';
import type { Path } from '../../project/data.ts';
import { type Body, boundsOf, boxAt, boxOver, discAt, type Figure } from '../drawing/figure.ts';
import type { Thing } from '../drawing/subject.ts';
import type { SceneFile } from './scene-file.ts';
import type { Survey } from './survey.ts';

/** The scene's lists of things that have a place, from the floor up. */
export const LISTS = {
  patches: { noun: 'patch', schema: patchSchema },
  pads: { noun: 'pad', schema: padSchema },
  tape: { noun: 'tape', schema: tapeSchema },
  lights: { noun: 'light', schema: lampSchema },
  obstacles: { noun: 'obstacle', schema: obstacleSchema },
  walls: { noun: 'wall', schema: wallSchema },
  objects: { noun: 'object', schema: objectSchema },
  robots: { noun: 'robot', schema: robotSchema },
};

export type ListName = keyof typeof LISTS;

/** One item of such a list. */
export interface Item extends Thing {
  readonly list: ListName;
  readonly index: number;
}

/** m. The radius of a lamp's mark, and of a robot's while its design is not known. */
const MARK = 0.06;

export const pathOfList = (list: ListName): Path => (list === 'robots' ? [list] : ['arena', list]);
export const pathOfItem = ({ list, index }: Item): Path => [...pathOfList(list), index];
export const keyOf = (list: ListName, index: number) => `${list} ${index}`;
export const isItem = (thing: Thing | undefined): thing is Item => thing !== undefined && 'list' in thing;

const yawOf = ({ yaw, heading }: { yaw?: number; heading?: number }) =>
  yaw ?? (heading === undefined ? undefined : Math.PI / 2 - heading);

function bodyOf(fields: z.output<typeof obstacleSchema> | undefined): Body | undefined {
  if (!fields) return undefined;
  const { x, y, length, width, radius, polygon } = fields;
  const outline: Outline | undefined = polygon
    ? { kind: 'polygon', points: polygon }
    : radius
      ? { kind: 'disc', radius }
      : length && width
        ? { kind: 'box', length, width }
        : undefined;
  return outline && { x, y, yaw: yawOf(fields) ?? 0, outline };
}

function tapeOf(value: unknown, survey: Survey | undefined): Figure | undefined {
  const tape = tapeSchema.safeParse(value).data;
  const points = lineSchema.safeParse(tape?.points).data;
  if (!tape || !points) return undefined;
  const line = Array.isArray(points) ? pathThrough(points) : survey?.tapes.get(JSON.stringify(tape.points));
  if (!line) return undefined;
  const { closed = line.closed === true, width } = tape;
  // A list that ends where it began has lost its last point, which an open tape needs.
  return { points: line.closed && !closed ? [...line.points, line.points[0]] : line.points, closed, width };
}

/** A robot that the arena scatters is shown by the region that it may start in. */
function robotOf(value: unknown, index: number, survey: Survey | undefined): Omit<Thing, 'key'> | undefined {
  const robot = robotSchema.safeParse(value).data;
  if (!robot) return undefined;
  const { id: name = `robot${index}`, count = 1, region } = robot;
  const { outline = discAt(0, 0, MARK).outline, poses = [] } = survey?.robots.get(name) ?? {};
  if (count > 1 || region) {
    const places = Array.from({ length: poses.length / 3 }, (_, at) => [poses[3 * at], poses[3 * at + 1]] as const);
    const spread =
      places.length > 0 ? boxOver(boundsOf(places)) : boxAt(0, 0, survey?.size?.width ?? 1, survey?.size?.height ?? 1);
    const figure = region ? boxAt(region.x, region.y, region.width, region.height) : spread;
    return { name, kind: 'region', figure, moves: region !== undefined, resizes: true, isHollow: true };
  }
  const pose: Pose = { x: robot.x ?? poses[0] ?? 0, y: robot.y ?? poses[1] ?? 0, yaw: yawOf(robot) ?? poses[2] ?? 0 };
  return { name, kind: 'robot', figure: { ...pose, outline }, moves: true, turns: true };
}

function thingOf(list: ListName, value: unknown, index: number, survey?: Survey): Omit<Thing, 'key'> | undefined {
  const { noun } = LISTS[list];
  const name = `${noun[0].toUpperCase()}${noun.slice(1)} ${index + 1}`;
  const thing = (figure: Figure | undefined, more: Partial<Thing> = {}) =>
    figure && { name, kind: noun, figure, moves: true, resizes: true, turns: true, ...more };
  switch (list) {
    case 'robots':
      return robotOf(value, index, survey);
    case 'tape':
      return thing(tapeOf(value, survey));
    case 'walls': {
      const wall = wallSchema.safeParse(value).data;
      return thing(wall && { points: [wall.from, wall.to], closed: false, width: wall.thickness }, {
        isStraight: true,
      });
    }
    case 'pads': {
      const pad = padSchema.safeParse(value).data;
      return thing(pad && discAt(pad.x, pad.y, pad.radius), { turns: false });
    }
    case 'lights': {
      const lamp = lampSchema.safeParse(value).data;
      return thing(lamp && discAt(lamp.x, lamp.y, MARK), { turns: false, resizes: false });
    }
    default: {
      const body = bodyOf(LISTS[list].schema.safeParse(value).data);
      const id = list === 'objects' ? (Object(value).id ?? `object${index}`) : name;
      return thing(body, { name: id, turns: body?.outline.kind !== 'disc' });
    }
  }
}

/** Every item that can be read. The survey says what is wrong with the others. */
export function itemsOf(scene: SceneFile, survey?: Survey): Item[] {
  return (Object.keys(LISTS) as ListName[]).flatMap((list) =>
    scene.list(pathOfList(list)).flatMap((value, index) => {
      const thing = thingOf(list, value, index, survey);
      return thing ? [{ ...thing, key: keyOf(list, index), list, index }] : [];
    }),
  );
}
