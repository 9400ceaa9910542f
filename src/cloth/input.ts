import type { Figure, PointInput } from '../scene/input.ts';

/** A mass's index, a side of a grid (`top`, `bottom`, `left`, `right` or `edges`), or a list of these. */
type MassesInput = number | string | readonly (number | string)[];

/** Give `to`, or `robot`. Figures that are left out are the cloth's. */
interface SpringInput {
  from: number | string;
  to?: number | string;
  /** The robot or the movable object that it ends on, at the point `at` of its frame. */
  robot?: string;
  at?: PointInput;
  /** At rest. Left out, it is as the scene lays it out. */
  length?: Figure;
  stiffness?: Figure;
  damping?: Figure;
  tear?: Figure;
}

/** A cloth as it is written. Give `rows`, `cols` and `spacing` for a grid, or `masses` and `springs` for a network. */
export interface ClothInput {
  id: string;
  x?: Figure;
  y?: Figure;
  rows?: number | string;
  cols?: number | string;
  spacing?: Figure;
  diagonals?: boolean | string;
  /** Of each mass, and of each spring. */
  mass?: Figure;
  stiffness?: Figure;
  damping?: Figure;
  /** In place of those three: the figures of the whole sheet, whatever its rows and cols. */
  material?: { mass: Figure; stiffness: Figure; damping?: Figure };
  masses?: readonly { x: Figure; y: Figure; mass?: Figure }[];
  springs?: readonly SpringInput[];
  pinned?: MassesInput;
  /** Pins that move at a steady velocity, swing, or both. */
  motions?: readonly {
    masses: MassesInput;
    velocity?: PointInput;
    amplitude?: PointInput;
    frequency?: Figure;
    until?: Figure;
  }[];
  /** Offsets and velocities at the start. */
  displace?: readonly { index: number | string; x?: Figure; y?: Figure; vx?: Figure; vy?: Figure }[];
  gravity?: PointInput;
  wind?: PointInput;
  /** The eddies' speed, as a share of the wind's. */
  gusts?: Figure;
  gustLength?: Figure;
  /** How fast a mass takes on the air's velocity, 1/s. */
  drag?: Figure;
  /** The strain past which a spring breaks. */
  tear?: Figure;
  contact?: boolean | string;
  radius?: Figure;
  friction?: Figure;
  integrator?: 'rk4' | 'verlet' | 'euler' | (string & {});
  substeps?: number | string;
  look?: 'texture' | 'strain' | 'springs' | (string & {});
  pattern?: 'stripes' | 'flag' | (string & {});
  /** The strain at the end of the colour scale. */
  fullStrain?: Figure;
}
