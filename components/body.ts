import { defineComponent } from './component.ts';
import { defineResource } from './world.ts';

/** A rigid body in the plane: a chassis, a movable object, or a piece of scenery. Scenery takes the first rows. */
export const Body = defineComponent('body', (column) => ({
  /** Centre of mass, m. Written by integrateBodies. */
  x: column.f64(),
  y: column.f64(),
  /** rad, counter-clockwise from +x, not wrapped. Written by integrateBodies. */
  yaw: column.f64(),
  /** Of `yaw`. Written by integrateBodies. */
  cos: column.f64(),
  sin: column.f64(),
  /** World frame, m/s and rad/s. Written by solveFriction. */
  vx: column.f64(),
  vy: column.f64(),
  yawRate: column.f64(),
  /** The same at the start of the step. Written by findContacts. */
  startVx: column.f64(),
  startVy: column.f64(),
  startYawRate: column.f64(),
  /** 1/kg and 1/(kg·m²). Both are 0 for a body that is fixed in place. */
  inverseMass: column.f64(),
  inverseInertia: column.f64(),
  /** Index into `Geometry.shapes`, or `NONE` for a body that touches nothing. */
  shape: column.i32(),
  /** m, from the centre of mass to the shape's farthest point. */
  radius: column.f64(),
  /** A contact takes the geometric mean of its bodies' friction, and the greater restitution. */
  friction: column.f64(),
  restitution: column.f64(),
  /** How many times it has begun to touch something. Written by bookContacts. */
  collisions: column.i32(),
  /** J in this step: the work that other bodies did on it, and its share of the heat of its impacts. */
  workReceived: column.f64(),
  impactHeat: column.f64(),
}));

/** A disc or a convex polygon, in its body's frame. */
export interface Shape {
  /** x, y pairs in m, counter-clockwise. Empty for a disc. */
  readonly vertices: Float64Array;
  /** The outward unit normal of the edge that starts at each vertex. */
  readonly normals: Float64Array;
  /** How far each vertex moves when every edge moves out by 1. */
  readonly mitres: Float64Array;
  /** Whether it fills the box below. */
  readonly isBox: boolean;
  /** m, from the origin to the farthest point. */
  readonly radius: number;
  /** m. A box of these half sizes, centred on the origin, holds the shape. */
  readonly halfLength: number;
  readonly halfWidth: number;
}

/** The shapes that bodies share, and the names of the bodies. */
export const Geometry = defineResource('geometry', () => ({
  shapes: [] as Shape[],
  /** Body rows below this are scenery, and never move. */
  sceneryCount: 0,
  /** By entity: a robot's or an object's id, or `wall`, `post` or `obstacle`. */
  names: new Map<number, string>(),
}));
