import { defineComponent } from './component.ts';

/** Whatever turns as one: motors after their gearing, with the wheels or mechanisms that name them. */
export const Shaft = defineComponent('shaft', (column) => ({
  /** rad/s. Written by solveFriction. */
  speed: column.f64(),
  /** rad/s at the start of the step. Written by driveShafts. */
  startSpeed: column.f64(),
  /** rad. Written by turnShafts. */
  angle: column.f64(),
  /** kg·m², with the rotors' reflected inertia. */
  inertia: column.f64(),
  /** N·m·s/rad in all, and the part of it that is the wheels' rolling friction. */
  damping: column.f64(),
  rollingDamping: column.f64(),
  /** Coulomb torques, N·m: brushes, gears and bearings at no load; the wheels' rolling resistance; breakaway. */
  friction: column.f64(),
  rollingTorque: column.f64(),
  staticFriction: column.f64(),
  /** N·m. Gravity turns it with −(hangingWeight + armWeight · cos(angle)). */
  hangingWeight: column.f64(),
  armWeight: column.f64(),
  /** End stops, rad. They act only if `hasStops`. */
  minAngle: column.f64(),
  maxAngle: column.f64(),
  hasStops: column.u8(),
  hasWheels: column.u8(),
  /** N·m·s that its motors would give in a step if every shaft stood still. Written by findCompliance. */
  motorImpulse: column.f64(),
  /** The rest are written by solveFriction. −1 or 1 while it turns, and 0 while friction holds it. */
  turning: column.i32(),
  /** N·m·s in this step. */
  frictionBound: column.f64(),
  frictionImpulse: column.f64(),
  stopImpulse: column.f64(),
}));
