import { CircleDot, Disc3, type LucideIcon, Radar } from 'lucide-preact';
import { PART_KINDS } from '../../../parts/catalogue.ts';
import type { OutlinedDesign } from '../../project/outline.ts';
import { type Body, boundsOf, discAt, type Figure, pointsOf } from '../drawing/figure.ts';
import { MEASURE } from '../drawing/sketching.ts';
import type { Subject, Thing, Tool } from '../drawing/subject.ts';
import type { Edit } from '../use-designs.ts';
import { addEdits, duplicateEdit, reshapeEdits } from './edits.ts';
import { CHASSIS, hasField, idOf, keyOf, mirrored, sizeOf, thingsOf, twinOf, withMirroredCorner } from './placed.ts';

/** The kinds of part that have a place on a chassis, other than those that it stands on. */
export const SENSOR_TYPES = PART_KINDS.filter((kind) => hasField(kind, 'x') && hasField(kind, 'y'))
  .map(({ type }) => type)
  .filter((type) => type !== 'wheel' && type !== 'caster');

/** Room round a design for its dimensions and for new parts, as a share of its size. */
const ROOM = 0.28;

export interface Options {
  readonly mirror: boolean;
  /** The type of part that the sensor tool adds. */
  readonly sensor: string;
}

export function designSubject(design: OutlinedDesign, edit: Edit, { mirror, sensor }: Options): Subject {
  const things = thingsOf(design);
  const size = sizeOf(design);
  const reach = discAt(0, 0, size / 4);
  const { minX, minY, maxX, maxY } = boundsOf([reach, ...things.map(({ figure }) => figure)].flatMap(pointsOf));
  const room = ROOM * size;
  const twinOfKey = (key: string) => {
    const part = design.parts.find(({ id }) => id === idOf(key));
    return mirror && part ? twinOf(design, part) : undefined;
  };

  const adding = (name: string, icon: LucideIcon, type: string): Tool => ({
    name,
    icon,
    takes: 'point',
    hint: `Pick a place for the ${type}${mirror ? '. Off the middle, it comes as a pair' : ''}.`,
    preview: (points) => points.flatMap(([x, y]) => (mirror ? [y, -y] : [y]).map((side) => discAt(x, side, size / 24))),
    async finish([point]) {
      let id = '';
      const plan = (now: OutlinedDesign) => {
        const edits = addEdits(now, type, point, mirror);
        id = edits[0].id;
        return edits;
      };
      return (await edit(plan, { label: `Add a ${type}` })) ? keyOf(id) : undefined;
    },
  });

  return {
    things,
    others: [...design.written.parts]
      .filter(([id]) => !things.some(({ key }) => key === keyOf(id)))
      .map(([id, { type }]) => ({ key: keyOf(id), name: `${id} (${type})` })),
    tools: [
      MEASURE,
      adding('Wheel', Disc3, 'wheel'),
      adding('Caster', CircleDot, 'caster'),
      adding('Sensor', Radar, sensor),
    ],
    bounds: { minX: minX - room, minY: minY - room, maxX: maxX + room, maxY: maxY + room },
    companions(thing, to): [Thing, Figure][] {
      const even = mirror && thing.key === CHASSIS && withMirroredCorner(thing.figure as Body, to as Body);
      if (even) return [[thing, even]];
      const [own, twin] = [thing.key, keyOf(twinOfKey(thing.key)?.id ?? '')].map((key) =>
        things.find((found) => found.key === key),
      );
      return own && twin ? [[twin, mirrored(twin.figure as Body, own.figure as Body, to as Body)]] : [];
    },
    reshape(changes, merge) {
      const [[{ key, name }]] = changes;
      const plan = (now: OutlinedDesign) =>
        [...new Map(changes.map(([thing, to]) => [thing.key, to as Body]))].flatMap((change) =>
          reshapeEdits(now, ...change),
        );
      return edit(plan, { label: key === CHASSIS ? 'Reshape the chassis' : `Move ${name}`, merge });
    },
    remover(key) {
      const id = idOf(key);
      if (id === undefined)
        return design.written.chassis && (() => edit(() => [{ type: 'chassis' }], { label: 'Remove the chassis' }));
      if (!design.written.parts.has(id)) return undefined;
      const ids = [id, twinOfKey(key)?.id ?? []].flat();
      return () =>
        edit(() => ids.map((each) => ({ type: 'remove', id: each })), { label: `Delete ${ids.join(' and ')}` });
    },
    duplicator(key) {
      const id = idOf(key);
      if (id === undefined || !design.written.parts.has(id)) return undefined;
      return async (offset) => {
        const copy = duplicateEdit(design, id, offset);
        return (await edit(() => [copy], { label: `Duplicate ${id}` })) ? keyOf(copy.id) : key;
      };
    },
  };
}
