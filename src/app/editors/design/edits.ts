import type { Point } from '../../../../systems/design.ts';
import { parseQuantity } from '../../../scene/units.ts';
import { freeName } from '../../project/data.ts';
import type { DesignEdit } from '../../project/design-edits.ts';
import type { OutlinedDesign } from '../../project/outline.ts';
import type { Body } from '../drawing/figure.ts';
import { changedLengths, differs, writeAngle, writeLength, writeOutline } from '../drawing/written.ts';
import { idOf, numberOf, sizeOf, twinOf } from './placed.ts';

export const NEW_CHASSIS = { mass: '500 g', length: '160 mm', width: '120 mm' };
/** The model of a motor that is added for a wheel: the commonest. */
const NEW_MOTOR = { type: 'motor', model: 'tt' };

const freeId = ({ written }: OutlinedDesign, base: string) => freeName(base, (id) => written.parts.has(id));
const partOf = ({ parts }: OutlinedDesign, id: string | undefined) => parts.find((part) => part.id === id);

/** Gives the chassis or a part this figure. */
export function reshapeEdits(design: OutlinedDesign, key: string, figure: Body): DesignEdit[] {
  const id = idOf(key);
  if (id === undefined) {
    const fields = writeOutline(figure.outline, design.chassis?.outline, design.written.chassis ?? {}, 'mm');
    return [{ type: 'chassis', fields }];
  }
  const [part, written = {}] = [partOf(design, id), design.written.parts.get(id)];
  if (!part) return [];
  const { x, y, yaw } = figure;
  const angle = numberOf(part, 'angle');
  const place = changedLengths({ x, y }, Object(part.fields), written, 'mm');
  const turn = angle !== undefined && differs(angle, yaw) && { angle: writeAngle(yaw, written.angle) };
  return [{ type: 'set', id, fields: { ...place, ...turn } }];
}

/** Adds a part of this type. With `mirror`, one that is off the middle comes with its twin. */
export function addEdits(design: OutlinedDesign, type: string, [x, y]: Point, mirror: boolean) {
  const places = mirror && y !== 0 ? [y, -y] : [y];
  const wheel = design.parts.findLast(({ kind }) => kind.type === 'wheel');
  const radius = design.written.parts.get(wheel?.id ?? '')?.radius ?? `${Math.ceil(40 * sizeOf(design)) * 5} mm`;
  return places.map((side) => {
    const id = freeId(design, side === 0 ? type : `${side > 0 ? 'left' : 'right'}-${type}`);
    const place = { x: writeLength(x, undefined, 'mm'), y: writeLength(side, undefined, 'mm') };
    return { type: 'add', id, part: { type, ...place, ...(type === 'wheel' && { radius }) } } satisfies DesignEdit;
  });
}

/** A copy with no wires, `offset` m behind the part. */
export function duplicateEdit(design: OutlinedDesign, id: string, offset: number) {
  const [part, written = {}] = [partOf(design, id), design.written.parts.get(id)];
  const x = part && numberOf(part, 'x');
  const place = x !== undefined && { x: writeLength(x - offset, written.x, 'mm') };
  const copy = freeId(design, id.replace(/-\d+$/, ''));
  return { type: 'add', id: copy, part: { ...written, ...place } } satisfies DesignEdit;
}

/** Gives a wheel a new motor, like the design's last. `left-wheel` gets `left`, as in the kits. */
export function motorEdits(design: OutlinedDesign, wheel: string): DesignEdit[] {
  const id = freeId(design, /^(.+)-wheel/.exec(wheel)?.[1] ?? 'motor');
  const part = [...design.written.parts.values()].findLast(({ type }) => type === 'motor') ?? NEW_MOTOR;
  return [
    { type: 'add', id, part },
    { type: 'set', id: wheel, fields: { motor: id } },
  ];
}

/** What a typed change to the place or the size of one of a pair does to the other. */
export function twinEdits(design: OutlinedDesign, id: string, field: string, value: unknown): DesignEdit[] {
  const part = partOf(design, id);
  const twin = part && twinOf(design, part);
  if (!part || !twin) return [];
  const set = (mirror: unknown): DesignEdit[] => [{ type: 'set', id: twin.id, fields: { [field]: mirror } }];
  if (field === 'x' || field === 'radius') return set(value);
  if (field !== 'y' && field !== 'angle') return [];
  // A variable cannot be negated, so it has no reading here.
  const reading = parseQuantity(String(value ?? 0), field === 'y' ? 'length' : 'angle').value;
  if (reading === undefined) return [];
  if (field === 'y') return set(writeLength(-reading, value, ''));
  return set(writeAngle(Number(numberOf(twin, field)) - (reading - Number(numberOf(part, field))), value));
}
