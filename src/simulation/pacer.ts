const MIN_SPEED = 0.1;
const MAX_SPEED = 10;
/** s of real time that one call may make up for, so that a tab which slept does not wake to a flood of steps. */
const MAX_OWED = 0.25;
/** ms between ticks while playing. */
const TICK = 8;

/** Turns real time into whole steps. Speed changes how many steps are taken, and never their size. */
export class Pacer {
  private multiple = 1;
  /** Steps that are owed. Between calls it is less than one. */
  private owed = 0;
  private timer: ReturnType<typeof setInterval> | undefined;

  get isPlaying(): boolean {
    return this.timer !== undefined;
  }

  get speed(): number {
    return this.multiple;
  }

  set speed(speed: number) {
    if (!(speed > 0)) {
      const cure = `give one from ${MIN_SPEED} to ${MAX_SPEED}, or call pause()`;
      throw new RangeError(`a speed of ${speed} is not possible: ${cure}`);
    }
    this.multiple = Math.min(MAX_SPEED, Math.max(MIN_SPEED, speed));
  }

  /** How many steps fit in the real time that has passed. */
  stepsIn(wallSeconds: number, rate: number): number {
    this.owed += Math.min(MAX_OWED, Math.max(0, wallSeconds || 0)) * this.speed * rate;
    const steps = Math.floor(this.owed + 1e-9);
    this.owed -= steps;
    return steps;
  }

  /** Calls `tick` again and again, with the real seconds since it last did. */
  play(tick: (wallSeconds: number) => void): void {
    let last = performance.now();
    this.timer ??= setInterval(() => {
      const now = performance.now();
      const elapsed = (now - last) / 1000;
      last = now;
      tick(elapsed);
    }, TICK);
  }

  pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  forget(): void {
    this.owed = 0;
  }
}
