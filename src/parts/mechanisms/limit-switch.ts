import * as z from 'zod';
import { LimitSwitch, Mechanism } from '../../../components/mechanism.ts';
import { Bumper } from '../../../components/sensor.ts';
import { definePart } from '../../../systems/part-kind.ts';
import type { PartBuilder } from '../../../systems/plan/part-builder.ts';
import { pressLimitSwitches } from '../../../systems/press-limit-switches.ts';
import { field, quantity } from '../../scene/field.ts';
import { parseQuantity } from '../../scene/units.ts';
import { BUMPER_PINS, bumper, reportPressed } from '../sensors/bumper.ts';

/** A length or an angle. Which of them is known only once the mechanism is. */
const threshold = z.union([z.number(), z.string()], { error: 'is not a height or an angle: give "1 m" or "90 deg"' });

export const limitSwitch = definePart({
  type: 'limit-switch',
  description: 'A switch that an elevator or an arm presses. It reads 1 while it is pressed.',
  fields: field
    .object({
      mechanism: field.id(),
      above: threshold.optional().describe('It is pressed from this height or angle up.'),
      below: threshold.optional().describe('It is pressed from this one down. With both, it is pressed between them.'),
      resistance: quantity('resistance', { above: 0 }).describe('Of its closed contacts.'),
      pressed: field.boolean().default(false).describe('Whether it is held down, wherever the mechanism is.'),
    })
    .refine(({ above, below }) => above !== undefined || below !== undefined, {
      error: 'has nowhere to be pressed: give "above" or "below"',
    }),
  models: bumper.models,
  defaultModel: bumper.defaultModel,
  links: [{ field: 'mechanism', types: ['elevator', 'arm'] }],
  systems: [...(bumper.systems ?? []), pressLimitSwitches],
  pins: () => BUMPER_PINS,
  build(part, { mechanism, above, below, resistance, pressed }) {
    bumper.build(part, bumper.fields.parse({ resistance, pressed }));
    const contacts = part.rowOf(part.id, Bumper)();
    if (contacts) Object.assign(contacts.values, { directionX: 0, directionY: 0, halfWidth: 0 });
    const from = inUnitOf(part, mechanism, 'above', above) ?? -Infinity;
    const to = inUnitOf(part, mechanism, 'below', below) ?? Infinity;
    if (from > to) {
      const message = `${part.id} cannot be both above ${above} and below ${below}: use a switch for each end`;
      part.diagnose('error', 'invalid-value', message);
    }
    part.add(LimitSwitch, { mechanism: part.rowOf(mechanism, Mechanism), bumper: contacts, from, to });
  },
  report: reportPressed,
});

function inUnitOf(part: PartBuilder, mechanism: string, key: string, written?: number | string): number | undefined {
  if (written === undefined) return undefined;
  const type = part.design.parts.find(({ id }) => id === mechanism)?.kind.type;
  const { value, problem } = parseQuantity(written, type === 'arm' ? 'angle' : 'length');
  if (problem) part.diagnose('error', 'invalid-value', `${part.id}.${key}, on the ${type} ${mechanism}: ${problem}`);
  return value;
}
