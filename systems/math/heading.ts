import { cos, remainderOf, sin } from './trigonometry.ts';

const PER_QUARTER = 64;
const MARKS = 4 * PER_QUARTER;
/** rad. Up to here an angle has under 2²⁰ marks, for which `remainderOf` is exact. */
const MOST = 25_000;

/** The cosine and then the sine at each of the marks that divide a turn. Each is found within π/4 of an axis. */
const DIAL = new Float64Array(2 * MARKS);
for (let offset = -PER_QUARTER / 2; offset < PER_QUARTER / 2; offset++) {
  const angle = (offset / PER_QUARTER) * (Math.PI / 2);
  let [x, y] = [cos(angle), sin(angle)];
  for (let quarter = 0; quarter < 4; quarter++) {
    DIAL.set([x, y], 2 * ((offset + quarter * PER_QUARTER) & (MARKS - 1)));
    [x, y] = [0 - y, x];
  }
}

/**
 * Writes the cosine and the sine of a body's yaw into a row of two columns, within 2⁻⁵² and at half the price of `cos`
 * and `sin`. It turns the nearest mark by the rest of the angle, which is so small that three terms of a series do.
 */
export function writeHeading(yaw: number, cosines: Float64Array, sines: Float64Array, row: number): void {
  if (!(Math.abs(yaw) < MOST)) {
    cosines[row] = cos(yaw);
    sines[row] = sin(yaw);
    return;
  }
  const mark = Math.floor(yaw * (MARKS / (2 * Math.PI)) + 0.5);
  const rest = remainderOf(yaw, mark / PER_QUARTER);
  const square = rest * rest;
  const aside = rest - rest * square * (1 / 6 - square * (1 / 120));
  const back = square * (1 / 2 - square * (1 / 24 - square * (1 / 720)));
  const at = 2 * (mark & (MARKS - 1));
  const x = DIAL[at];
  const y = DIAL[at + 1];
  cosines[row] = x - (x * back + y * aside);
  sines[row] = y - (y * back - x * aside);
}
