import type { Point } from '../../../../systems/design.ts';
import { show } from '../../../scene/wording.ts';
import type { EditOptions } from '../../project/project.ts';
import { followBodyRename } from '../../project/renames.ts';
import type { Values } from '../../ui/fields/values.ts';
import { type Body, boundsOf, distance, type Figure, isLine, type Line, moved, pointsOf } from '../drawing/figure.ts';
import { changedLengths, differs, writeAngle, writeOutline, writePoint } from '../drawing/written.ts';
import { type Item, keyOf, LISTS, type ListName, pathOfItem, pathOfList } from './items.ts';
import type { SceneFile } from './scene-file.ts';

/** The way that a body faces, by whichever of the two keys it has. */
function writeDirection(yaw: number, written: Values): Values {
  if (written.heading === undefined) return { yaw: writeAngle(yaw, written.yaw) };
  return { heading: writeAngle(Math.PI / 2 - yaw, written.heading) };
}

function lineFields({ list, figure }: Item, line: Line, written: Values): Values {
  const before = pointsOf(figure);
  const write = (point: Point, index: number, old: unknown) =>
    Array.isArray(old) && before[index] && distance(point, before[index]) < 1e-9 ? old : writePoint(point, old, '');
  if (list === 'walls')
    return { from: write(line.points[0], 0, written.from), to: write(line.points[1], 1, written.to) };
  const old = Array.isArray(written.points) ? written.points : [];
  const closed = line.closed ? { closed: true } : {};
  return { points: line.points.map((point, index) => write(point, index, old[index])), ...closed };
}

function regionFields(body: Body, written: Values): Values {
  const { minX, minY, maxX, maxY } = boundsOf(pointsOf(body));
  const region = { x: body.x, y: body.y, width: maxX - minX, height: maxY - minY };
  return { region: changedLengths(region, {}, Object(written.region), '') };
}

/** The fields that give an item this figure. What has not changed stays as it was written. */
export function fieldsFor(item: Item, figure: Figure, written: Values): Values {
  if (isLine(figure)) return lineFields(item, figure, written);
  if (item.kind === 'region') return regionFields(figure, written);
  const before = item.figure as Body;
  const { x, y, yaw } = figure;
  const isMoved = differs(x, before.x) || differs(y, before.y);
  // The arena chose what a robot's entry leaves out, and would choose otherwise once the entry has a place.
  const isLoose = (name: string) => item.list === 'robots' && isMoved && written[name] === undefined;
  const known = { x: isLoose('x') ? undefined : before.x, y: isLoose('y') ? undefined : before.y };
  const turns = differs(yaw, before.yaw) || (isLoose('yaw') && isLoose('heading'));
  return {
    ...changedLengths({ x, y }, known, written, ''),
    ...(turns && writeDirection(yaw, written)),
    ...(item.resizes && writeOutline(figure.outline, before.outline, written, '')),
  };
}

export function reshapeItem(scene: SceneFile, item: Item, figure: Figure, options: EditOptions): void {
  const path = pathOfItem(item);
  scene.set(path, fieldsFor(item, figure, scene.written(path)), options);
}

/** Gives the new item's key. */
export function addItem(scene: SceneFile, list: ListName, fields: Values, label = `Add ${nameOfOne(list)}`): string {
  const path = pathOfList(list);
  const index = scene.list(path).length;
  const needsId = hasIds(list) && fields.id === undefined && idsOf(scene).includes(defaultId(list, index));
  scene.save(scene.appending(path, needsId ? { id: freeId(scene, LISTS[list].noun), ...fields } : fields), { label });
  return keyOf(list, index);
}

const nameOfOne = (list: ListName) => `${list.startsWith('o') ? 'an' : 'a'} ${LISTS[list].noun}`;

const LISTS_WITH_IDS: readonly ListName[] = ['robots', 'objects'];
const hasIds = (list: ListName) => LISTS_WITH_IDS.includes(list);

/** Of every robot's entry and every object. */
function idsOf(scene: SceneFile): string[] {
  return LISTS_WITH_IDS.flatMap((list) =>
    scene.list(pathOfList(list)).map((item, index) => Object(item).id ?? defaultId(list, index)),
  );
}

const defaultId = (list: ListName, index: number) => `${LISTS[list].noun}${index}`;

/** An id that no robot or object has. */
export function freeId(scene: SceneFile, base: string): string {
  const taken = new Set(idsOf(scene));
  // Not `car-2`, which would be one of a group called `car`.
  let id = base;
  for (let number = 2; taken.has(id); number++) id = `${base.replace(/\d+$/, '')}${number}`;
  return id;
}

/** Events and cloths that name the item follow. Without `id`, it has its default. Throws if the id is taken. */
export function renameItem(scene: SceneFile, item: Item, id: unknown): void {
  const ids = idsOf(scene);
  const to = String(scene.documents.open(id) ?? defaultId(item.list, item.index));
  if (to !== item.name && ids.includes(to)) throw new Error(`the id ${show(to)} is taken: choose another`);
  const followers = to === item.name ? [] : followBodyRename(scene.documents, ids, item.name, to);
  scene.save([...scene.setting(pathOfItem(item), { id }), ...followers], { label: `Rename ${item.name}` });
}

/** The copy is east of the item by at least `offset` m, and clear of it if it is solid. */
export function duplicateItem(scene: SceneFile, item: Item, offset: number): string {
  const written = scene.written(pathOfItem(item));
  const { minX, maxX } = boundsOf(pointsOf(item.figure));
  const isSolid = ['robot', 'object', 'obstacle'].includes(item.kind);
  const figure = isSolid
    ? moved(item.figure, offset * Math.ceil((maxX - minX) / offset + 0.5), 0)
    : moved(item.figure, offset, -offset);
  const isScattered = item.kind === 'region' && written.region === undefined;
  const id = written.id === undefined ? {} : { id: freeId(scene, item.name) };
  const copy = { ...written, ...id, ...(!isScattered && fieldsFor(item, figure, written)) };
  return addItem(scene, item.list, copy, `Duplicate ${item.name}`);
}

/** Rules for a race go with the last loop that there was to race round, for the engine refuses them without one. */
export function raceChanges(scene: SceneFile, items: readonly Item[], losing: Item) {
  const isLoop = ({ figure }: Item) => isLine(figure) && figure.closed;
  const hasCourse = ['track', 'map', 'floor'].some((key) => scene.value(['arena', key]) !== undefined);
  const isLast = isLoop(losing) && !hasCourse && !items.some((item) => item.key !== losing.key && isLoop(item));
  return isLast ? scene.setting(['arena'], { race: undefined }) : [];
}

/**
 * A default id comes from a place in the list, so each after a deleted item would pass to its neighbour. If the scene
 * names any of them, in an event, a spring or a signal, the items that move up have their ids written out.
 */
function keepingIds(scene: SceneFile, { list, index }: Item) {
  if (!hasIds(list)) return [];
  const { project } = scene;
  const words = new Set(project.text(project.entry)?.match(/\w+/g));
  const entries = scene.list(pathOfList(list));
  if (!entries.some((_, at) => at >= index && words.has(defaultId(list, at)))) return [];
  return entries.flatMap((entry, at) =>
    at > index && Object(entry).id === undefined
      ? scene.setting([...pathOfList(list), at], { id: defaultId(list, at) })
      : [],
  );
}

export function removeItem(scene: SceneFile, items: readonly Item[], item: Item): void {
  const removal = scene.removing(pathOfList(item.list), item.index);
  const changes = [...keepingIds(scene, item), ...removal, ...raceChanges(scene, items, item)];
  scene.save(changes, { label: `Delete ${item.name}` });
}
