import type { PartKind } from './part-kind.ts';

/** Where a value stands in the user's files. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
  /** Dotted, as `--set` takes it. */
  key?: string;
}

export type Point = readonly [x: number, y: number];

/** m, in the body's frame, whose origin is its centre of mass. A polygon is convex and counter-clockwise. */
export type Outline =
  | { readonly kind: 'box'; readonly length: number; readonly width: number }
  | { readonly kind: 'disc'; readonly radius: number }
  | { readonly kind: 'polygon'; readonly points: readonly Point[] };

export interface Chassis {
  readonly outline: Outline;
  /** kg. */
  readonly mass: number;
  /** kg·m². Left out, it is that of a uniform plate. */
  readonly inertia?: number;
  readonly friction: number;
  readonly restitution: number;
}

export interface Part {
  readonly id: string;
  readonly kind: PartKind;
  /** The catalogue entry it started from, if any. */
  readonly model?: string;
  /** What `kind.fields` made of the model's figures and the user's, in SI. */
  readonly fields: unknown;
  readonly place?: Place;
}

/** One conductor between two pins, each written `part.PIN`. A two-core cable is two of these. */
export interface Wire {
  readonly from: string;
  readonly to: string;
  /** Ω. Each core of a cable has half of the cable's. */
  readonly resistance: number;
}

/** A robot's description, checked and in SI. Every wire ends on a pin that exists. */
export interface Design {
  readonly name: string;
  /** Without one, the design is a bench. */
  readonly chassis?: Chassis;
  readonly ground: 'common' | 'wired';
  readonly parts: readonly Part[];
  readonly wires: readonly Wire[];
  readonly place?: Place;
}
