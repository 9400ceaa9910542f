import type { Outline } from '../../../../systems/design.ts';
import { extentOf } from '../../../render/outline.ts';
import { fieldOf } from '../../../scene/parts.ts';
import { freeName } from '../../project/data.ts';
import type { OutlinedDesign, Written } from '../../project/outline.ts';

/** For a design that gets a wheel before it has anything to put it on. */
export const STARTER_CHASSIS = { mass: '600 g', length: '200 mm', width: '150 mm' };
const STARTER_OUTLINE: Outline = { kind: 'box', length: 0.2, width: 0.15 };

/** The ids that the kits and the manual use, in the order in which they are given out. */
const NAMES: Record<string, readonly string[]> = {
  battery: ['pack'],
  driver: ['bridge'],
  board: ['mcu'],
  switch: ['power'],
  motor: ['left', 'right', 'left-rear', 'right-rear'],
  ultrasonic: ['front'],
};

/** Figures for the kinds that have no model to give them. */
const FIGURES: Record<string, Written> = {
  resistor: { resistance: '220 ohm' },
  flywheel: { inertia: 0.001 },
  shooter: { inertia: 0.002, radius: '2 in', ballMass: '270 g' },
  elevator: { mass: '1 kg', radius: '20 mm', min: 0, max: '1 m' },
  arm: { inertia: 0.05, mass: '500 g', centre: '250 mm' },
};

const FACES_FORWARD = ['range', 'ultrasonic', 'infrared', 'tof', 'line', 'line-array', 'bumper'];
const TURNS_WITH_A_MOTOR = [
  'wheel',
  'flywheel',
  'shooter',
  'elevator',
  'arm',
  'encoder',
  'absolute-encoder',
  'slotted-encoder',
];

const millimetres = (metres: number) => `${Math.round(1000 * metres) + 0} mm`;

/** What a new part needs besides its type and model, and its id. Wheels go left then right, on the next free motor. */
export function starterFor(type: string, model: string | undefined, design: OutlinedDesign): [id: string, Written] {
  const ofType = (...types: string[]) => design.parts.filter(({ kind }) => types.includes(kind.type));
  const { front: ahead, side: aside } = extentOf(design.chassis?.outline ?? STARTER_OUTLINE);
  const fields: Record<string, unknown> = {};
  if (TURNS_WITH_A_MOTOR.includes(type)) {
    const served = ofType(type).flatMap((part) => fieldOf(part, 'motor'));
    const motors = ofType('motor').map(({ id }) => id);
    fields.motor = motors.find((id) => !served.includes(id)) ?? (type === 'wheel' ? undefined : motors[0]);
  }
  if (type === 'wheel') {
    const count = ofType('wheel').length;
    const side = /^right/.test(String(fields.motor)) || (!/^left/.test(String(fields.motor)) && count % 2) ? -1 : 1;
    fields.x = millimetres(ahead * (count < 2 ? 0.3 : -0.6));
    fields.y = millimetres(0.87 * aside * side);
    fields.radius = millimetres(0.44 * aside);
  }
  if (type === 'caster') fields.x = millimetres(ahead * (ofType('caster').length % 2 ? 0.8 : -0.8));
  if (FACES_FORWARD.includes(type) && design.chassis) fields.x = millimetres(ahead);
  if (type === 'encoder' && model === 'ideal') fields.counts = 1024;
  if (type === 'limit-switch') {
    const [mechanism] = ofType('elevator', 'arm');
    Object.assign(fields, { mechanism: mechanism?.id, below: mechanism && (fieldOf(mechanism, 'min') ?? 0) });
  }

  const isTaken = (id: string) => design.written.parts.has(id);
  const usual = fields.motor === undefined ? (NAMES[type] ?? [type]) : [`${fields.motor}-${type}`];
  const id = usual.find((name) => !isTaken(name)) ?? freeName(usual.length === 1 ? usual[0] : type, isTaken);
  const given = Object.entries({ type, model, ...fields, ...FIGURES[type] }).filter(([, value]) => value !== undefined);
  return [id, Object.fromEntries(given)];
}
