import * as z from 'zod';
import type { Place } from '../../systems/design.ts';
import { field, quantity } from '../scene/field.ts';
import { LIMITS } from '../scene/limits.ts';
import type { Dimension } from '../scene/units.ts';
import { show } from '../scene/wording.ts';
import type { ClothInput } from './input.ts';

export const SIDES = ['top', 'bottom', 'left', 'right', 'edges'] as const;
export type Side = (typeof SIDES)[number];
/** Some of a cloth's masses: an index, a side of a grid, or a list of these. */
export type Selection = number | Side | readonly (number | Side)[];

const fault = (input: unknown, words: string) => (input === undefined ? 'is missing' : `${show(input)} ${words}`);
const index = z.int().min(0, { error: 'masses count from 0: give an index of 0 or more' });
const indexOrSide = z.union([index, z.enum(SIDES)]);
const selection = z.union([index, z.enum(SIDES), z.array(indexOrSide)], {
  error: ({ input }) =>
    `${fault(input, 'names no masses')}: give a mass's index, a side (${SIDES.join(', ')}), or a list of these`,
});
const vector = (dimension: Dimension) =>
  z.tuple([quantity(dimension), quantity(dimension)], {
    error: ({ input }) => `${fault(input, 'is not a vector')}: give two figures, as [x, y]`,
  });
const length = quantity('length', { min: -LIMITS.distance, max: LIMITS.distance });
const speed = quantity('speed');
const size = quantity('length', { above: 0, max: LIMITS.distance });
const mass = quantity('mass', { above: 0 });
const stiffness = quantity('stiffness', { min: 0 });
const damping = quantity('damping', { min: 0 });
const strain = quantity('ratio', { above: 0 });

const spring = z.strictObject({
  from: index,
  to: index.optional().describe('The mass at the other end.'),
  robot: field.id().optional().describe('In place of `to`: the robot or movable object that the spring ends on.'),
  at: vector('length').optional().describe("Where it is tied, in the robot's frame. Default: the centre of mass."),
  length: quantity('length', { min: 0 }).optional().describe('At rest. Default: as the scene lays it out.'),
  stiffness: stiffness.optional(),
  damping: damping.optional(),
  tear: strain.optional(),
});

const motion = z.strictObject({
  masses: selection,
  velocity: vector('speed').default([0, 0]),
  amplitude: vector('length').default([0, 0]),
  frequency: quantity('frequency', { above: 0 }).default(1),
  until: quantity('time', { min: 0 }).optional().describe('When the pins stop. Default: never.'),
});

/** The fields of a cloth, each checked on its own. */
export const clothFields = z.strictObject({
  id: field.id(),
  x: length.default(0),
  y: length.default(0),
  rows: z.int().min(1).optional(),
  cols: z.int().min(1).optional(),
  spacing: size.optional(),
  diagonals: z.boolean().default(false),
  mass: mass.optional().describe('Of each mass.'),
  stiffness: stiffness.optional().describe('Of each spring.'),
  damping: damping.optional().describe('Of each spring, along its length. Default: 0.'),
  material: z
    .strictObject({ mass, stiffness, damping: damping.default(0) })
    .optional()
    .describe('In place of mass, stiffness and damping: those of the whole sheet, whatever its rows and cols.'),
  masses: z
    .array(z.strictObject({ x: length, y: length, mass: mass.optional() }))
    .min(1, { error: 'is empty: list at least one mass, as { "x": 0, "y": 0 }' })
    .optional()
    .describe("In place of a grid. Positions are measured from the cloth's x and y."),
  springs: z.array(spring).default([]).describe("A network's springs, or more for a grid."),
  pinned: selection.default([]),
  motions: z.array(motion).default([]).describe('Pins that move at a steady velocity, swing, or both.'),
  displace: z
    .array(
      z.strictObject({ index, x: length.default(0), y: length.default(0), vx: speed.default(0), vy: speed.default(0) }),
    )
    .default([])
    .describe('Offsets and velocities at the start.'),
  gravity: vector('acceleration').default([0, 0]),
  wind: vector('speed').optional().describe("The air's mean velocity."),
  gusts: quantity('ratio', { min: 0, max: 10 }).default(0.3).describe("The eddies' speed, as a share of the wind's."),
  gustLength: size.default(1).describe('The distance between eddies.'),
  drag: quantity('frequency', { min: 0, max: 1000 })
    .optional()
    .describe("How fast a mass takes on the air's velocity, 1/s. Default: 2 with a wind, else 0."),
  tear: strain.optional().describe('The strain past which a spring breaks. Default: never.'),
  contact: z.boolean().default(true).describe('Whether walls, obstacles, objects and robots stop the masses.'),
  radius: quantity('length', { min: 0 }).default(0.005).describe('Of each mass, for contact.'),
  friction: quantity('ratio', { min: 0 }).default(0.3),
  integrator: z.enum(['rk4', 'verlet', 'euler']).default('rk4'),
  substeps: z
    .int()
    .min(1)
    .max(LIMITS.askedSubsteps)
    .optional()
    .describe('Default: chosen from the stiffness and the damping.'),
  look: z.enum(['texture', 'strain', 'springs']).default('texture').describe('How a view draws it at first.'),
  pattern: z.enum(['stripes', 'flag']).default('stripes').describe("A sheet's texture, unless the view has an image."),
  fullStrain: strain.default(0.2).describe('The strain at the end of the colour scale.'),
} satisfies Record<keyof ClothInput, z.ZodType>);

/** One cloth of a scene, with its defaults applied and its figures in SI. */
export type ClothSpec = z.output<typeof clothFields> & {
  /** Where a field, given as a dotted path within the cloth, was written. */
  readonly placeOf?: (field: string) => Place;
};
