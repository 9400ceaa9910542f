import type { ClothScenery } from '../../cloth/index.ts';
import type { ClothOptions } from '../view.ts';
import { STRAIN_COLOURS } from './tones.ts';

type Pen = CanvasRenderingContext2D;

/** px along a texture's longer side: a generated one's, and the most that is kept of an image. */
const [PATTERN_SIZE, IMAGE_SIZE] = [1024, 2048];
const [NAVY, BLUE, CREAM, AMBER] = ['#24468f', '#2f7fd0', '#ebe2cc', '#ffc233'];

function paint(width: number, height: number, draw: (pen: Pen, width: number, height: number) => void) {
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [Math.max(Math.round(width), 1), Math.max(Math.round(height), 1)];
  // Kept in main memory: it is drawn once, and then only copied to WebGL.
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  if (pen) draw(pen, canvas.width, canvas.height);
  return canvas;
}

export function paintStrainScale(): HTMLCanvasElement {
  return paint(256, 1, (pen, width) => {
    const scale = pen.createLinearGradient(0, 0, width, 0);
    for (const [i, color] of STRAIN_COLOURS.entries()) scale.addColorStop(i / (STRAIN_COLOURS.length - 1), color);
    pen.fillStyle = scale;
    pen.fillRect(0, 0, width, 1);
  });
}

export function paintPattern({ rows, cols, pattern }: ClothScenery): HTMLCanvasElement {
  const perSquare = PATTERN_SIZE / (Math.max(rows, cols) - 1);
  return paint((cols - 1) * perSquare, (rows - 1) * perSquare, pattern === 'flag' ? drawFlag : drawStripes);
}

function band(pen: Pen, color: string, x: number, y: number, width: number, height: number): void {
  pen.fillStyle = color;
  pen.fillRect(x, y, width, height);
}

/** An awning stripe, with a heading tape and a hem. */
function drawStripes(pen: Pen, width: number, height: number): void {
  const repeats = Math.max(Math.round((8 * width) / PATTERN_SIZE), 1);
  const pitch = width / repeats;
  band(pen, BLUE, 0, 0, width, height);
  for (let x = 0; x < width - 1; x += pitch) {
    band(pen, CREAM, x + 0.3 * pitch, 0, 0.4 * pitch, height);
    band(pen, AMBER, x + 0.47 * pitch, 0, 0.06 * pitch, height);
    for (const offset of [0.2, 0.77]) band(pen, NAVY, x + offset * pitch, 0, 0.03 * pitch, height);
  }
  band(pen, NAVY, 0, 0, width, 0.035 * height);
  band(pen, NAVY, 0, 0.94 * height, width, 0.06 * height);
  band(pen, AMBER, 0, 0.955 * height, width, 0.008 * height);
}

/** A bolt on a disc, over a band. */
function drawFlag(pen: Pen, width: number, height: number): void {
  band(pen, BLUE, 0, 0, width, height);
  band(pen, CREAM, 0, 0.37 * height, width, 0.26 * height);
  band(pen, NAVY, 0, 0.41 * height, width, 0.18 * height);
  const radius = 0.3 * Math.min(width, height);
  pen.setTransform(radius, 0, 0, radius, 0.4 * width, height / 2);
  pen.arc(0, 0, 1, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: AMBER, strokeStyle: CREAM, lineWidth: 0.12 });
  pen.fill();
  pen.stroke();
  pen.fillStyle = NAVY;
  pen.fill(new Path2D('M.2 -.72L-.44 .12H-.06L-.2 .72L.44 -.12H.06Z'));
}

/** A copy of the user's image, so that it has a size that WebGL takes and cannot change under the view. */
export async function readImage(image: NonNullable<ClothOptions['image']>): Promise<HTMLCanvasElement> {
  try {
    const source =
      typeof image === 'string' ? Object.assign(new Image(), { crossOrigin: 'anonymous', src: image }) : image;
    if (source instanceof HTMLImageElement) await source.decode();
    const bitmap = await createImageBitmap(source);
    const shrink = Math.min(IMAGE_SIZE / Math.max(bitmap.width, bitmap.height), 1);
    const copy = paint(bitmap.width * shrink, bitmap.height * shrink, (pen, width, height) => {
      pen.drawImage(bitmap, 0, 0, width, height);
      // Throws now for another site's image, which WebGL would refuse at every drawing.
      pen.getImageData(0, 0, 1, 1);
    });
    bitmap.close();
    return copy;
  } catch (cause) {
    const name = typeof image === 'string' ? image.slice(0, 80) : image instanceof File ? image.name : 'The image';
    const cure = image instanceof Blob ? '' : ', from this site or from one that allows it by CORS';
    throw new Error(`${name} cannot be read as a picture: give a PNG, JPEG or WebP${cure}.`, { cause });
  }
}
