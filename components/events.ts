/** Something wrong with a robot's wiring or its state, in the user's own ids. */
export interface Diagnostic {
  severity: 'error' | 'warning';
  code: string;
  /** What is wrong, and the cure. */
  message: string;
  robot?: string;
  /** The id of the part at fault. */
  component?: string;
  /** The pins involved, each as `part.PIN`. */
  pins?: string[];
  /** s, for one that arose while running. */
  time?: number;
  file?: string;
  line?: number;
  column?: number;
  /** The dotted path of the value at fault. */
  key?: string;
}

/** What systems report. Events queue during a step and reach listeners after it. Times are simulated seconds. */
export interface WorldEvents {
  /** Two bodies began to touch. `other` is a robot's or an object's id, or `wall`, `post` or `obstacle`. In m and N·s. */
  collision: { time: number; body: string; other: string; x: number; y: number; impulse: number };
  diagnostic: Diagnostic;
  log: { time: number; robot: string; text: string };
  /** A robot completed its challenge or gave it up. */
  finish: { time: number; robot: string; finished: boolean; reason?: string };
}

export type QueuedEvent = { [Type in keyof WorldEvents]: { type: Type; event: WorldEvents[Type] } }[keyof WorldEvents];
