import { Bumper } from '../../../components/sensor.ts';
import type { World } from '../../../components/world.ts';
import { cos, sin } from '../../../systems/math/index.ts';
import { definePart } from '../../../systems/part-kind.ts';
import type { PartBuilder } from '../../../systems/plan/part-builder.ts';
import type { PartRows } from '../../../systems/plan/roster.ts';
import { feelBumpers, throwBumpers } from '../../../systems/sensors/bumpers.ts';
import { field, quantity } from '../../scene/field.ts';
import { isSensingSwitch, traceBumper } from './bumper-wiring.ts';
import { placeFields } from './mount.ts';
import { netlistOf, warnUnwired } from './wiring.ts';

export const BUMPER_PINS = { COM: { role: 'power' }, NO: { role: 'power' }, NC: { role: 'power' } } as const;

export function reportPressed(world: World, rows: PartRows): { pressed: number } {
  const { isTouched, isHeld } = world.table(Bumper).columns;
  return { pressed: isTouched[rows.of(Bumper)] | isHeld[rows.of(Bumper)] };
}

export const bumper = definePart({
  type: 'bumper',
  description: 'A switch behind a bar on the side of the chassis that it faces. It reads 1 while it is pressed.',
  fields: field.object({
    ...placeFields,
    width: quantity('length', { above: 0 }).optional().describe('Of its bar. Left out, it covers that whole side.'),
    resistance: quantity('resistance', { above: 0 }).describe('Of its closed contacts.'),
    pressed: field.boolean().default(false).describe('Whether it is held down, whatever it touches.'),
  }),
  models: {
    microswitch: {
      description: 'A lever microswitch. Pressing it moves COM from NC to NO',
      source: 'Typical of small snap-action switches',
      estimates: ['resistance'],
      fields: { resistance: 0.05 },
    },
  },
  defaultModel: 'microswitch',
  systems: [feelBumpers, throwBumpers],
  pins: () => BUMPER_PINS,
  build(part, { x, y, angle, width = Infinity, resistance, pressed }) {
    const contact = (pin: string, isClosed: boolean) =>
      part.signals.isWired(pin) ? part.circuit.link(['COM', pin], { resistance, isClosed }) : undefined;
    checkBumper(part);
    part.add(Bumper, {
      assembly: part.assembly,
      normallyOpen: contact('NO', pressed),
      normallyClosed: contact('NC', !pressed),
      x,
      y,
      directionX: cos(angle),
      directionY: sin(angle),
      halfWidth: width / 2,
      isHeld: pressed ? 1 : 0,
    });
  },
  report: reportPressed,
});

function checkBumper(part: PartBuilder): void {
  const { id, signals } = part;
  const netlist = netlistOf(part);
  const { boardPin, near, far, needsPullUp } = traceBumper(netlist, id);
  const ground = netlist.board ? `${netlist.board.id}.GND` : 'ground';
  if (!signals.isWired(near)) warnUnwired(part, near, 'a free pin of the board');
  if (!signals.isWired(far)) warnUnwired(part, far, ground);
  const isHeldWhenOpen =
    (near === 'COM' && signals.isWired('NO') && signals.isWired('NC')) ||
    netlist.pinsWiredTo(`${id}.${near}`).some(({ role, part }) => role === 'power' && !isSensingSwitch(part));
  if (boardPin && !needsPullUp && !isHeldWhenOpen) {
    const message = `${boardPin.id} floats while ${id} is open: wire ${id}.${far} to ${ground} in place of a supply, or add a resistor from ${id}.${near} to ${ground}`;
    part.diagnose('warning', 'pin-floating', message, [near]);
  }
}
