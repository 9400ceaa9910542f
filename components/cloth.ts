import { Body } from './body.ts';
import { defineComponent } from './component.ts';
import { defineResource } from './world.ts';

export const INTEGRATORS = ['rk4', 'verlet', 'euler'] as const;
export type Integrator = (typeof INTEGRATORS)[number];

/** A network of masses and springs. Each cloth's rows of those lie together, and none is ever removed. */
export const Cloth = defineComponent('cloth', (column) => ({
  firstMass: column.i32(),
  massCount: column.i32(),
  firstSpring: column.i32(),
  springCount: column.i32(),
  firstTether: column.i32(),
  tetherCount: column.i32(),
  /** Of a grid. Both are 0 for any other network. */
  rows: column.i32(),
  cols: column.i32(),
  /** Index into `INTEGRATORS`. */
  integrator: column.u8(),
  substeps: column.i32(),
  /** m/s². */
  gravityX: column.f64(),
  gravityY: column.f64(),
  /** 1/s: the force on a mass is its mass × drag × its velocity through the air, reversed. */
  drag: column.f64(),
  /** The air's mean velocity, m/s. */
  windX: column.f64(),
  windY: column.f64(),
  /** The eddies' speed as a share of the wind's, and their wavelength in m. */
  gusts: column.f64(),
  gustLength: column.f64(),
  /** How many wavelengths the eddies have travelled. Written by stepCloths. */
  gustPhase: column.f64(),
  /** 1 if bodies stop the masses, as discs of `radius` m. */
  contact: column.u8(),
  radius: column.f64(),
  friction: column.f64(),
  /** 1 if any spring can tear. */
  tears: column.u8(),
  /** Springs and tethers that have torn or been cut. */
  torn: column.i32(),
  /** Raise it after changing any of the cloth's `Spring` rows, so that the integrator reads them again. */
  revision: column.i32(),
}));

/** Bits of `SpringMass.hold`. A mass with any of them goes to its target, whatever the forces on it. */
export const PINNED = 1;
export const DRAGGED = 2;
/** Its target follows a `PinMotion`. */
export const DRIVEN = 4;

export const SpringMass = defineComponent('springMass', (column) => ({
  /** m and m/s. Written by stepCloths. */
  x: column.f64(),
  y: column.f64(),
  vx: column.f64(),
  vy: column.f64(),
  /** kg. */
  mass: column.f64(),
  /** The user's force, N. It acts until it is changed. */
  forceX: column.f64(),
  forceY: column.f64(),
  hold: column.u8(),
  /** m. Where a held mass will be at the end of the next step. */
  targetX: column.f64(),
  targetY: column.f64(),
}));

export const Spring = defineComponent('spring', (column) => ({
  /** Masses, counted from the cloth's first. */
  from: column.i32(),
  to: column.i32(),
  /** m. */
  restLength: column.f64(),
  /** N/m, and N·s/m along the spring. */
  stiffness: column.f64(),
  damping: column.f64(),
  /** The length past which it tears, m. Infinite if it never does. */
  tearLength: column.f64(),
  /** 0 once it has torn or been cut. */
  intact: column.u8(),
}));

/** A spring from a mass to a point on a body. The columns that it shares with `Spring` mean the same. */
export const Tether = defineComponent('tether', (column) => ({
  from: column.i32(),
  body: column.ref(() => Body),
  /** m, in the body's frame. */
  atX: column.f64(),
  atY: column.f64(),
  restLength: column.f64(),
  stiffness: column.f64(),
  damping: column.f64(),
  tearLength: column.f64(),
  intact: column.u8(),
  /** m. Written by stepCloths. */
  length: column.f64(),
}));

/** A pin's path: `origin + velocity·t + amplitude·sin(2π·frequency·t)`, up to the time `until`. */
export const PinMotion = defineComponent('pinMotion', (column) => ({
  mass: column.ref(() => SpringMass),
  /** m. */
  originX: column.f64(),
  originY: column.f64(),
  /** m/s. */
  vx: column.f64(),
  vy: column.f64(),
  /** m. */
  amplitudeX: column.f64(),
  amplitudeY: column.f64(),
  /** Hz. */
  frequency: column.f64(),
  /** s. */
  until: column.f64(),
}));

/** Where a cloth left its stand-in for a moving body at the end of the last step. Written by stepCloths. */
export const StandInPose = defineComponent('standInPose', (column) => ({
  cloth: column.ref(() => Cloth),
  body: column.ref(() => Body),
  /** m and rad, as are the lags. */
  x: column.f64(),
  y: column.f64(),
  yaw: column.f64(),
  /** What it still lacks of its lead. On a body that starts off moving, to take that at once would jerk a tether. */
  lagX: column.f64(),
  lagY: column.f64(),
  lagYaw: column.f64(),
}));

/** The cloths' ids, by row. */
export const ClothIds = defineResource('clothIds', (): string[] => []);
