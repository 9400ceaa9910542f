// One number for each mass, from which its colour follows.
import type { ClothScenery } from '../../cloth/index.ts';

/** From no strain to `fullStrain`. It grows lighter all the way, so it reads without colour vision. */
export const STRAIN_COLOURS = ['#23418f', '#1a7fc4', '#38c2bd', '#d7dc6a', '#ffe9a8'];

/** A spring's strain, stretched or squeezed, as a share of the cloth's `fullStrain` and at most 1. */
export function strainTone(
  { springs, restLengths, fullStrain }: ClothScenery,
  positions: Float32Array,
  spring: number,
) {
  const from = 2 * springs[2 * spring];
  const to = 2 * springs[2 * spring + 1];
  const dx = positions[to] - positions[from];
  const dy = positions[to + 1] - positions[from + 1];
  const rest = restLengths[spring];
  return rest > 0 ? Math.min(Math.abs(Math.sqrt(dx * dx + dy * dy) / rest - 1) / fullStrain, 1) : 0;
}

/** Gives each mass the tone of its most strained spring. */
export function toneByStrain(cloth: ClothScenery, positions: Float32Array, intact: Uint8Array, tones: Float32Array) {
  const { springs } = cloth;
  tones.fill(0);
  for (let spring = 0; spring < intact.length; spring++) {
    if (!intact[spring]) continue;
    const tone = strainTone(cloth, positions, spring);
    if (tone > tones[springs[2 * spring]]) tones[springs[2 * spring]] = tone;
    if (tone > tones[springs[2 * spring + 1]]) tones[springs[2 * spring + 1]] = tone;
  }
}

/** How much the light changes for a shear of 1, and for cloth that is gathered to nothing. */
const [SHEAR_LIGHT, GATHER_SHADE] = [0.42, 0.45];
/** The steepest that the light may rise and fall. */
const [DARKEST, BRIGHTEST] = [0.5, 1.12];

/**
 * Gives each mass a brightness, 1 where the sheet lies flat. Real cloth would buckle out of the plane where this one is
 * sheared or gathered, so that is where the light changes. It is worked out from the triangles, so never across a tear.
 */
export function toneByFolds(
  { cols, restLengths }: ClothScenery,
  positions: Float32Array,
  triangles: Uint32Array,
  tones: Float32Array,
  counts: Uint8Array,
): void {
  const restArea = restLengths[0] * restLengths[0];
  tones.fill(0);
  counts.fill(0);
  for (let at = 0; at < triangles.length; at += 3) {
    const a = triangles[at];
    const b = triangles[at + 1];
    const c = triangles[at + 2];
    // Of its three sides, one joins neighbours in a row and one joins neighbours in a column.
    const left = 2 * (b === a + 1 ? a : c);
    const top = 2 * (c === a + cols || b === a + cols ? a : b);
    const weftX = positions[left + 2] - positions[left];
    const weftY = positions[left + 3] - positions[left + 1];
    const warpX = positions[top + 2 * cols] - positions[top];
    const warpY = positions[top + 2 * cols + 1] - positions[top + 1];
    const lengths = Math.sqrt((weftX * weftX + weftY * weftY) * (warpX * warpX + warpY * warpY));
    const shear = lengths > 0 ? (weftX * warpX + weftY * warpY) / lengths : 0;
    // Cloth that has turned over shows its back, which takes the same light.
    const area = Math.min(Math.abs(weftY * warpX - weftX * warpY) / restArea, 1);
    const light = Math.min(Math.max(1 - SHEAR_LIGHT * shear - GATHER_SHADE * (1 - area), DARKEST), BRIGHTEST);
    for (let corner = at; corner < at + 3; corner++) {
      tones[triangles[corner]] += light;
      counts[triangles[corner]]++;
    }
  }
  for (let i = 0; i < tones.length; i++) tones[i] /= counts[i] || 1;
}
