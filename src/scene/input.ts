import type { ClothInput } from '../cloth/input.ts';
import type { Controller } from '../control/program.ts';
import type { GamepadState } from '../control/robot.ts';
import type { LearningInput } from '../learning/input.ts';
import type { ConditionInput, GoalInput, MeasureInput } from '../measures/input.ts';
import type { Plugin } from '../simulation/plugin.ts';

/** A bare number in SI, text with its unit such as `"65 mm"`, or a variable such as `"$radius"`. */
export type Figure = number | string;

/** `[x, y]`. */
export type PointInput = readonly Figure[];

/** A scene as it is written, in a file or in code. */
export interface SceneInput {
  $schema?: string;
  title?: string;
  description?: string;
  version?: number;
  seed?: number | string;
  seconds?: Figure;
  /** Steps a second. */
  rate?: Figure;
  vars?: Readonly<Record<string, unknown>>;
  plugins?: readonly (string | Plugin)[];
  arena?: ArenaInput;
  designs?: Readonly<Record<string, DesignInput | string>>;
  robots?: readonly RobotInput[];
  cloths?: readonly ClothInput[];
  events?: readonly (CommandInput & { time: Figure })[];
  measures?: Readonly<Record<string, MeasureInput>>;
  goals?: Readonly<Record<string, GoalInput>>;
  /** Ends the run early: a condition, or the name of a measure with a `when`. */
  until?: ConditionInput | string;
  /** What `createEnvironment` and `voltarena serve` offer to a learner. An ordinary run ignores it. */
  learning?: LearningInput;
}

/** Give `yaw` or `heading`, not both. */
export interface PoseInput {
  x?: Figure;
  y?: Figure;
  yaw?: Figure;
  heading?: Figure;
}

/** Give `length` and `width`, or `radius`, or `polygon`. */
export interface ShapeInput {
  length?: Figure;
  width?: Figure;
  radius?: Figure;
  polygon?: readonly PointInput[];
}

export interface ChassisInput extends ShapeInput {
  mass?: Figure;
  inertia?: Figure;
  friction?: Figure;
  restitution?: Figure;
}

/** Points, a CSV file of them, or a loop to generate. */
export type LineInput = readonly PointInput[] | string | { seed?: number | string; length?: Figure; radius?: Figure };

export interface RaceInput {
  laps?: number | string;
  sectors?: number | string;
  wallPenalty?: Figure;
  contactPenalty?: Figure;
  offCoursePenalty?: Figure;
  patience?: Figure;
  maxWallContacts?: number | string;
  corridor?: Figure;
  /** Moves the start line to the nearest point of the course. */
  start?: PointInput;
  reverse?: boolean | string;
}

export interface ArenaInput {
  width?: Figure;
  height?: Figure;
  density?: Figure;
  /** A file, or how to generate one. */
  maze?: string | { seed?: number | string; cols?: number | string; rows?: number | string };
  cell?: Figure;
  /** Contest rules for the maze. `true` takes the defaults. */
  contest?: boolean | { timeLimit?: Figure; maxRuns?: number | string; touchPenalty?: Figure; searchPenalty?: Figure };
  /** A centre-line file, or how to generate a track. */
  track?: string | { seed?: number | string; length?: Figure; width?: Figure; radius?: Figure };
  /** A ROS map's YAML file. */
  map?: string;
  /** A PNG or PGM image, whose real size is `width` or `height`. */
  floor?: string;
  /** Multiplies a track, a map, and the lengths in other files. */
  scale?: Figure;
  /** A file that gives the lap of a map or a floor. */
  centreLine?: string;
  /** `false` counts no laps. */
  race?: boolean | RaceInput;
  /** Multiplies every tyre's grip, except on a patch. */
  grip?: Figure;
  patches?: readonly (PoseInput & ShapeInput & { grip: Figure })[];
  tape?: readonly { points: LineInput; width?: Figure; closed?: boolean; reflectance?: Figure }[];
  /** Controllers are told them as `params.paths`. */
  paths?: Readonly<Record<string, LineInput>>;
  walls?: readonly { from: PointInput; to: PointInput; thickness?: Figure }[];
  obstacles?: readonly (PoseInput & ShapeInput)[];
  objects?: readonly (PoseInput & ChassisInput & { id?: string; mass: Figure; floorFriction?: Figure })[];
  /** Discs of the floor that feed a `charger`. */
  pads?: readonly { x?: Figure; y?: Figure; radius: Figure }[];
  /** Lamps above the floor. `brightness` is in lux, straight below. */
  lights?: readonly { x?: Figure; y?: Figure; height?: Figure; brightness?: number | string }[];
}

export interface PartInput {
  type?: string;
  model?: string;
  [field: string]: unknown;
}

/** Two pins or two ports, each written `part.PIN`. */
export type WireInput = readonly string[] | { from: string; to: string; resistance?: Figure };

export interface DesignInput {
  $schema?: string;
  version?: number;
  title?: string;
  description?: string;
  /** A kit, a file or another key of `designs`. */
  extends?: string;
  chassis?: ChassisInput | null;
  ground?: 'common' | 'wired' | (string & {});
  parts?: Readonly<Record<string, PartInput | null>>;
  wires?: readonly WireInput[];
  unwire?: readonly string[];
  rewire?: Readonly<Record<string, string | readonly string[]>>;
  /** Where the wiring editor draws each part, in pixels right and down. It changes nothing in a run. */
  layout?: Readonly<Record<string, readonly number[]>>;
}

/** A file, a controller that all the robots share, a `loop` function, or a factory that gives each robot its own. */
export type ControllerInput = string | Controller | Controller['loop'] | { create(): Controller };

export interface RobotInput extends PoseInput {
  id?: string;
  design: string | DesignInput;
  vx?: Figure;
  vy?: Figure;
  yawRate?: Figure;
  count?: number | string;
  region?: { x?: Figure; y?: Figure; width: Figure; height: Figure };
  controller?: ControllerInput;
  controlRate?: Figure;
  params?: Readonly<Record<string, unknown>>;
}

/** One change to a running robot. Give exactly one action. */
export interface CommandInput {
  robot?: string;
  cut?: WireInput;
  connect?: WireInput;
  add?: Readonly<Record<string, PartInput>>;
  remove?: string;
  /** By `part.field`. */
  set?: Readonly<Record<string, unknown>>;
  press?: string;
  release?: string;
  flip?: string;
  lift?: boolean;
  /** Text for its board's serial port. No line end is added. */
  serial?: string;
  /** The whole of its driver's gamepad: what is left out is at rest. */
  gamepad?: Partial<GamepadState>;
}
