// Loaded only for a scene that has cloth.
import { Container } from 'pixi.js';
import type { ClothLook } from '../../cloth/index.ts';
import type { Hand } from '../cloth/hand.ts';
import { STRAIN_COLOURS, strainTone } from '../cloth/tones.ts';
import { isSheet } from '../cloth/weave.ts';
import { beadLayer, bladeLayer, gripLayer, pinLayer } from './cloth-marks.ts';
import { Sheet } from './cloth-sheet.ts';
import type { Layer, LayerContext } from './layer.ts';
import { Lines } from './lines.ts';

export { readImage } from '../cloth/textures.ts';

/** px: a rope's least width, and the width of one spring among many. */
const [ROPE_WIDTH, THREAD_WIDTH] = [2.5, 1.25];
/** A flag's pole, in heights of the flag. It is drawn, and not simulated. */
const [POLE_LENGTH, POLE_WIDTH] = [8, 0.03];
const STRAIN_SHADES = STRAIN_COLOURS.map((color) => [Number.parseInt(color.slice(1), 16), 1] as const);

export interface ClothStyle {
  look?: ClothLook;
  image?: HTMLCanvasElement;
}

export function clothLayer(context: LayerContext, style: ClothStyle, hand: Hand): Layer {
  const parts = [
    poleLayer(context),
    ...context.picture.scenery.cloths.flatMap((_, i) => layersOfCloth(context, i, style)),
    beadLayer(context),
    pinLayer(context),
    gripLayer(context, hand),
    bladeLayer(context, hand),
  ];
  return {
    node: new Container({ children: parts.map(({ node }) => node) }),
    space: 'screen',
    update() {
      for (const part of parts) part.update?.();
    },
    destroy() {
      for (const part of parts) part.destroy?.();
    },
  };
}

function layersOfCloth(context: LayerContext, i: number, style: ClothStyle): Layer[] {
  const { picture, camera } = context;
  const cloth = picture.scenery.cloths[i];
  const look = style.look ?? cloth.look;
  if (!isSheet(cloth) || look === 'springs') {
    const all = Array.from(cloth.restLengths, (_, spring) => spring);
    return springLayers(context, i, look, () => all);
  }
  const sheet = new Sheet(cloth, look === 'strain', style.image);
  const sheetLayer: Layer = {
    node: sheet.mesh,
    space: 'screen',
    update() {
      const { nearest, cloths } = picture.playback;
      if (nearest) sheet.update(cloths[i].positions, nearest.cloths[i], camera.scale);
      sheet.mesh.position.set(camera.screenX(0), camera.screenY(0));
      sheet.mesh.scale.set(camera.scale, -camera.scale);
    },
    destroy: () => sheet.destroy(),
  };
  return [sheetLayer, ...springLayers(context, i, look, () => sheet.threads)];
}

/** The springs that are listed and intact, and the cloth's tethers. */
function springLayers(context: LayerContext, i: number, look: ClothLook, listed: () => number[]): Layer[] {
  const { picture, camera, palette } = context;
  const cloth = picture.scenery.cloths[i];
  const { springs, tethers } = cloth;
  // Lines blend two colours, so the strain scale takes one set of them for each of its stretches.
  const sets =
    look === 'strain'
      ? STRAIN_SHADES.slice(1).map((shade, stretch) => new Lines(STRAIN_SHADES[stretch], shade))
      : [new Lines([isSheet(cloth) ? palette.trail : palette.post, 1])];
  const widthAt = (scale: number) =>
    isSheet(cloth)
      ? Math.min(THREAD_WIDTH, 0.3 * cloth.restLengths[0] * scale)
      : Math.max(ROPE_WIDTH, 2 * cloth.radius * scale);
  return sets.map((lines, stretch) =>
    lines.layer(() => {
      const { positions, tetherEnds } = picture.playback.cloths[i];
      const intact = picture.playback.nearest?.cloths[i].intact ?? [];
      const width = widthAt(camera.scale);
      const join = (from: number, ends: Float32Array, to: number, tone: number) => {
        const x = camera.screenX(positions[2 * from]);
        const y = camera.screenY(positions[2 * from + 1]);
        lines.add(x, y, camera.screenX(ends[2 * to]), camera.screenY(ends[2 * to + 1]), width, tone);
      };
      for (const spring of listed()) {
        if (!intact[spring]) continue;
        const tone = look === 'strain' ? strainTone(cloth, positions, spring) * sets.length : 0;
        const isMine = Math.min(Math.floor(tone), sets.length - 1) === stretch;
        if (isMine) join(springs[2 * spring], positions, springs[2 * spring + 1], tone - stretch);
      }
      // A broken tether ends at NaN, which makes no line.
      if (stretch === 0) for (const [tether, from] of tethers.entries()) join(from, tetherEnds, tether, 0);
    }),
  );
}

function poleLayer({ picture: { scenery, playback }, camera, palette }: LayerContext): Layer {
  const lines = new Lines([palette.wall, 1], [palette.wall, 0]);
  return lines.layer(() => {
    scenery.cloths.forEach(({ pattern, rows, cols }, i) => {
      const foot = (rows - 1) * cols;
      const pinned = playback.nearest?.cloths[i].pinned;
      if (pattern !== 'flag' || !pinned?.[0] || !pinned[foot]) return;
      const { positions } = playback.cloths[i];
      const [x, y] = [camera.screenX(positions[0]), camera.screenY(positions[1])];
      const [dx, dy] = [camera.screenX(positions[2 * foot]) - x, camera.screenY(positions[2 * foot + 1]) - y];
      const width = POLE_WIDTH * Math.hypot(dx, dy);
      lines.add(x - 0.05 * dx, y - 0.05 * dy, x + POLE_LENGTH * dx, y + POLE_LENGTH * dy, width, 0, 1);
    });
  });
}
