import { reduceHugeAngle } from './huge-angle.ts';

// The numbers in this file are written in place, where the parser folds them: named constants would make the bytecode
// too long for V8 to inline both a sine and a cosine into one loop.

// Taylor series for |r| ≤ π/4 and z = r², whose first dropped terms are below 2⁻⁵⁴ of the result.
function sineSeries(r: number, z: number): number {
  const tail = 1 / 362880 - z * (1 / 39916800 - z * (1 / 6227020800 - z * (1 / 1307674368000)));
  return r - r * z * (1 / 6 - z * (1 / 120 - z * (1 / 5040 - z * tail)));
}

function cosineSeries(z: number): number {
  const tail = 1 / 3628800 - z * (1 / 479001600 - z * (1 / 87178291200 - z * (1 / 20922789888000)));
  return 1 - z * (1 / 2 - z * (1 / 24 - z * (1 / 720 - z * (1 / 40320 - z * tail))));
}

/** sin(r + quadrant·π/2), from the sine and cosine of r. */
function inQuadrant(sine: number, cosine: number, quadrant: number): number {
  // A crowd's headings are random, so summing both series costs less than a branch that is mispredicted half the time.
  const odd = quadrant & 1;
  return (sine * (1 - odd) + cosine * odd) * (1 - (quadrant & 2));
}

const sineInQuadrant = (r: number, quadrant: number) => inQuadrant(sineSeries(r, r * r), cosineSeries(r * r), quadrant);

/** π/2 is in three pieces. The first two have 33 bits, so their products with up to 2²⁰ turns are exact. */
export const remainderOf = (x: number, turns: number) =>
  x - turns * 1.5707963267341256 - turns * 6.077100506303966e-11 - turns * 2.0222662487959506e-21;

/** The rare arguments: those that are huge or not finite. */
function sineOfUnusual(x: number, quarterTurns: number): number {
  if (!Number.isFinite(x)) return Number.NaN;
  const { quadrant, remainder } = reduceHugeAngle(x);
  return sineInQuadrant(remainder, quadrant + quarterTurns);
}

/** sin(x + quarterTurns·π/2). */
function shiftedSine(x: number, quarterTurns: number): number {
  if (!(x * x < 1e12)) return sineOfUnusual(x, quarterTurns);
  const turns = Math.floor(x * (2 / Math.PI) + 0.5);
  return sineInQuadrant(remainderOf(x, turns), (turns | 0) + quarterTurns);
}

/** The sine of an angle in radians. */
export function sin(x: number): number {
  // The series would lose the sign of −0.
  return x === 0 ? x : shiftedSine(x, 0);
}

/** The cosine of an angle in radians. */
export function cos(x: number): number {
  return shiftedSine(x, 1);
}

/** The tangent of an angle in radians. */
export function tan(x: number): number {
  return sin(x) / cos(x);
}
