import type { Diagnostic } from '../../components/events.ts';
import type { Chassis, Design, Outline, Part, Place, Point, Wire } from '../../systems/design.ts';
import type { Patch } from '../../systems/floor-grip.ts';
import type { PartKind } from '../../systems/part-kind.ts';
import type { FloorImage, Tape } from '../../systems/sensors/floor.ts';
import type { Stations } from '../../systems/swarm/stations.ts';
import type { ContestRules } from '../challenges/maze/contest.ts';
import type { Maze } from '../challenges/maze/maze.ts';
import type { Race } from '../challenges/race/race.ts';
import type { RoadWalls } from '../challenges/race/road.ts';
import type { ClothSpec } from '../cloth/schema.ts';
import type { ControllerProgram, FirmwareProgram } from '../control/program.ts';
import type { GamepadState } from '../control/robot.ts';
import type { Path } from '../formats/race-line.ts';
import type { LearningSpec } from '../learning/spec.ts';
import type { Grading } from '../measures/spec.ts';
import type { Plugin } from '../simulation/plugin.ts';

/** A scene with its files read, its kits and variables filled in, its defaults applied and its figures in SI. */
export interface ResolvedScene {
  readonly seed: number;
  readonly seconds?: number;
  readonly rate: number;
  readonly arena: ResolvedArena;
  /** Every design that the scene declares or a robot uses. */
  readonly designs: readonly Design[];
  readonly robots: readonly RobotGroup[];
  readonly cloths: readonly ClothSpec[];
  /** In order of time. */
  readonly events: readonly { readonly time: number; readonly command: ResolvedCommand }[];
  /** Its `measures`, `goals` and `until`. */
  readonly grading: Grading;
  readonly learning?: LearningSpec;
  readonly plugins: readonly Plugin[];
  /** Each plugin, controller and measure's module that it names: a file's path, or what was given in code. */
  readonly code: readonly unknown[];
  /** The engine's kinds of part and the plugins', by type. */
  readonly kinds: ReadonlyMap<string, PartKind>;
  readonly warnings: readonly Diagnostic[];
}

export interface ResolvedArena {
  /** Inside the walls, centred on the origin; worked out already if the scene gave a `density`. */
  readonly size?: { readonly width: number; readonly height: number };
  /** `cell` is the pitch in m. The maze's south-west post stands on the origin. */
  readonly maze?: { readonly maze: Maze; readonly cell: number; readonly contest?: ContestRules };
  /** `centre` is empty for a map with no lap. */
  readonly road?: RoadWalls & { readonly kind: 'track' | 'map'; readonly centre: readonly Point[] };
  readonly race?: Race;
  /** Centred on the origin. */
  readonly image?: FloorImage;
  /** Multiplies every tyre's grip, except on a patch. */
  readonly grip: number;
  readonly stations: Stations;
  readonly patches: readonly Patch[];
  readonly tapes: readonly Tape[];
  readonly paths: readonly (Path & { readonly id: string })[];
  readonly walls: readonly { readonly from: Point; readonly to: Point; readonly thickness: number }[];
  readonly obstacles: readonly (Pose & { readonly outline: Outline })[];
  /** `floorFriction` is the coefficient of sliding friction between the object and the floor. */
  readonly objects: readonly (Pose & Chassis & { readonly id: string; readonly floorFriction: number })[];
}

export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly yaw: number;
}

/** One entry of `robots`. A pose that the scene leaves out is the simulation's to choose. */
export interface RobotGroup extends Partial<Pose> {
  readonly id: string;
  /** The same object for all groups of one design. */
  readonly design: Design;
  /** Given, the robots are `id-0`, `id-1`, …, scattered over `region` or else over the arena. */
  readonly count?: number;
  /** `x` and `y` are its centre. */
  readonly region?: { readonly x: number; readonly y: number; readonly width: number; readonly height: number };
  readonly vx: number;
  readonly vy: number;
  readonly yawRate: number;
  readonly controller?: ControllerProgram | FirmwareProgram;
  /** Hz. Left out, the controller runs in every step. */
  readonly controlRate?: number;
  readonly params: Readonly<Record<string, unknown>>;
  readonly place?: Place;
}

/** A change to one robot while it runs, checked against its design. */
export type ResolvedCommand = { readonly robot: string } & (
  | { readonly type: 'cut'; readonly wires: readonly Pick<Wire, 'from' | 'to'>[] }
  | { readonly type: 'connect'; readonly wires: readonly Wire[] }
  /** Adds the part, or replaces the one with its id. `named` are the fields that the user set. */
  | { readonly type: 'put'; readonly part: Part; readonly named?: readonly string[] }
  | { readonly type: 'remove'; readonly part: string }
  | { readonly type: 'serial'; readonly text: string }
  | { readonly type: 'lift'; readonly lifted: boolean }
  | { readonly type: 'gamepad'; readonly state: Partial<GamepadState> }
);
