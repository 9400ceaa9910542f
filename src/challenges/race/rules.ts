import type { Point } from '../../../systems/design.ts';
import { storesOf } from '../../../systems/stores.ts';
import type { Challenge, Slot } from '../challenge.ts';
import { Course } from './course.ts';
import { judgeOf, SAME_CONTACT } from './judge.ts';
import { distance } from './loop.ts';
import { type Race, Racer, Timing } from './race.ts';
import { raceOutcome } from './standings.ts';

/** Without `seconds`, a race allows this many s, and the time to cover it at this many m/s. */
const TIME_LIMIT = { least: 60, speed: 0.05 };
/** A robot that the scene places within this share of a lap behind the start line races to that line. */
const GRID_SHARE = 0.1;
/** In the radii of a robot: from one slot of the grid to the next, and the half-width that takes two columns. */
const SLOT_RADII = 4;
const TWO_COLUMN_RADII = 3;
/** m. The least that a gate reaches to each side, so that one across a tape can be seen. */
const LEAST_GATE = 0.05;

/** `kind` is what the arena is called in results. */
export function raceChallenge(race: Race, kind: string): Challenge {
  const { rules } = race;
  const course = new Course(race.line);
  const { length } = course;
  const facts = { length, laps: rules.laps, sectors: rules.sectors };
  return {
    timeLimit: TIME_LIMIT.least + (rules.laps * length) / TIME_LIMIT.speed,
    start: course.poseAt(0),
    briefing: { race: Object.freeze(facts) },
    summary: { kind, ...facts },
    systems: [judgeOf(race, course)],
    grid: (count, radius) => gridOf(race, course, count, radius),
    enter(world, { entity, row }, slot) {
      const { assembly, body } = storesOf(world);
      const own = assembly.body[row];
      // A slot of the grid is looked for only near where it should be, as the grid may reach back over a crossing.
      const reach = Math.min(slot ? body.radius[own] : Infinity, length / 2);
      const { station } = course.locate(body.x[own], body.y[own], slot?.station ?? 0, reach);
      const { alongX, alongY } = course.at(station);
      const isFacingBack = alongX * body.cos[own] + alongY * body.sin[own] < 0;
      const sense = isFacingBack && (race.isMark || race.isFound) ? -1 : 1;
      const origin = slot || (sense * station <= 0 && sense * station > -GRID_SHARE * length) ? 0 : station;
      const progress = sense * (station - origin);
      const never = -2 * SAME_CONTACT;
      world.add(entity, Racer, {
        assembly: row,
        origin,
        sense,
        progress,
        farthest: progress,
        advancedAt: world.time,
        wallAt: never,
        contactAt: never,
      });
      world.get(Timing).race = race;
      world.get(Timing).sheets.set(entity, { splits: [], trail: [] });
    },
    outcomeOf: (world, { entity }) => raceOutcome(world, world.table(Racer).rowOf(entity), rules),
  };
}

/** The first stands on the line, and the rest behind it: on alternate sides, where the road has room. */
function gridOf({ isMark }: Race, course: Course, count: number, radius: number): Slot[] {
  const slots: Slot[] = [];
  const pitch = Math.max(SLOT_RADII * radius, 1e-4 * course.length);
  for (let station = 0; slots.length < count && station > -course.length; station -= pitch) {
    const { left, right } = course.at(station);
    const isWide = count > 1 && !isMark && left + right > 2 * TWO_COLUMN_RADII * radius;
    const stagger = isWide ? (slots.length % 2 === 0 ? 1 : -1) * Math.min((left + right) / 6, 2 * radius) : 0;
    const isOffCentre = !isMark && (isWide || Math.min(left, right) < 1.5 * radius);
    const pose = course.poseAt(station, stagger + (isOffCentre ? (left - right) / 2 : 0));
    if (slots.every(({ x, y }) => distance([x, y], [pose.x, pose.y]) > 2 * radius)) slots.push({ ...pose, station });
  }
  return slots;
}

/** The start line and then each later sector's, from right to left. */
export function gatesOf({ line, rules }: Race): { laps: number; length: number; gates: [Point, Point][] } {
  const course = new Course(line);
  const gates = Array.from({ length: rules.sectors }, (_, sector): [Point, Point] => {
    const station = (sector * course.length) / rules.sectors;
    const { left, right } = course.at(station);
    const [from, to] = [-Math.max(right, LEAST_GATE), Math.max(left, LEAST_GATE)].map((aside) =>
      course.poseAt(station, aside),
    );
    return [
      [from.x, from.y],
      [to.x, to.y],
    ];
  });
  return { laps: rules.laps, length: course.length, gates };
}
