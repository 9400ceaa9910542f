import { isImage } from '../../../formats/image.ts';
import { looksLikeMaze } from '../../../formats/maze.ts';
import { looksLikeRosMap } from '../../../formats/ros-map.ts';
import { looksLikeTable } from '../../../formats/track-table.ts';
import { resolvePath } from '../../../scene/paths.ts';
import { toContent } from '../../project/content.ts';
import type { Values } from '../../ui/fields/values.ts';
import { isLine } from '../drawing/figure.ts';
import { itemsOf } from './items.ts';
import type { SceneFile } from './scene-file.ts';

/** The kinds of floor, each with the key of `arena` that makes it one, and what a new one has. */
export const FLOORS = {
  endless: { key: undefined, fields: {} },
  image: { key: 'floor', fields: undefined },
  walled: { key: 'width', fields: { width: 4, height: 3 } },
  'by density': { key: 'density', fields: { density: '10%' } },
  maze: { key: 'maze', fields: { maze: {} } },
  track: { key: 'track', fields: { track: {} } },
  map: { key: 'map', fields: undefined },
} as const;

export type FloorName = keyof typeof FLOORS;

const FLOOR_KEYS = [
  'width',
  'height',
  'density',
  'maze',
  'cell',
  'contest',
  'track',
  'map',
  'floor',
  'centreLine',
  'scale',
];
/** m across a floor's image, until the user says. */
const IMAGE_WIDTH = 2;

export function floorNameOf(scene: SceneFile): FloorName {
  const isGiven = (key?: string) => key !== undefined && scene.value(['arena', key]) !== undefined;
  return (Object.keys(FLOORS) as FloorName[]).find((name) => isGiven(FLOORS[name].key)) ?? 'endless';
}

/** The arena's fields for another floor. Those of the old one go, and so do the rules of a race that has no course. */
export function replacingFloor(scene: SceneFile, fields: Values): Values {
  const tapes = scene.list(['arena', 'tape']);
  const hasLoop =
    tapes.some((tape) => !Array.isArray(Object(tape).points) && Object(tape).closed !== false) ||
    itemsOf(scene).some(({ figure }) => isLine(figure) && figure.closed);
  const hasCourse = 'track' in fields || 'map' in fields || (hasLoop && !('maze' in fields));
  const old = [...FLOOR_KEYS, ...(hasCourse ? [] : ['race'])].filter((key) => key in scene.written(['arena']));
  return { ...Object.fromEntries(old.map((key) => [key, undefined])), ...fields };
}

/** Makes the floor from the user's files, told apart by content. Gives the reason if it cannot. */
export function openFloor(
  scene: SceneFile,
  picked: readonly { name: string; content: Uint8Array }[],
): string | undefined {
  const [images, texts] = [true, false].map((wanted) => picked.filter(({ content }) => isImage(content) === wanted));
  const named = (isOne: (content: Uint8Array) => boolean) => texts.find(({ content }) => isOne(content))?.name;
  const [maze, map, track] = [looksLikeMaze, looksLikeRosMap, looksLikeTable].map(named);
  const image = images[0] && { floor: images[0].name, width: IMAGE_WIDTH };
  const fields = maze ? { maze } : map ? { map } : track ? { track } : image;
  if (!fields) return `${picked[0].name} is not a maze, a track, a map or an image: pick one of those.`;
  if (map && !image) return `${map} needs its image: pick the two together.`;
  const files = Object.fromEntries(
    picked.map(({ name, content }) => [resolvePath(name, scene.project.entry), toContent(name, content)]),
  );
  scene.set(['arena'], replacingFloor(scene, fields), { label: 'Open a floor' }, files);
  return undefined;
}
