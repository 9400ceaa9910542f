import { requireOneOf } from '../checks.ts';
import type { ClothStyle } from '../pixi/cloth-layer.ts';
import type { Layer, LayerContext } from '../pixi/layer.ts';
import type { ClothOptions } from '../view.ts';
import { Hand, type HandHost } from './hand.ts';

const fetchCode = () => import('../pixi/cloth-layer.ts');

/** How one view draws and handles cloth. The code that draws it is fetched when it is first needed. */
export class ClothDrawing {
  readonly hand: Hand;
  /** Absent until `load` is done, and a new function after each change of style. */
  layer: ((context: LayerContext) => Layer) | undefined;
  private readonly redraw: () => void;
  private code: Awaited<ReturnType<typeof fetchCode>> | undefined;
  private style: ClothStyle = {};
  private wantedImage: ClothOptions['image'];

  constructor(host: HandHost) {
    this.hand = new Hand(host);
    this.redraw = host.redraw;
  }

  async load(): Promise<void> {
    const code = await fetchCode();
    if (this.code) return;
    this.code = code;
    this.restyle({});
  }

  async set(options: ClothOptions): Promise<void> {
    const { tool = 'drag', look, image } = options;
    requireOneOf('a cloth tool', tool, ['drag', 'pin', 'cut']);
    if (look !== undefined) requireOneOf('a cloth look', look, ['texture', 'strain', 'springs']);
    if ('tool' in options) this.hand.tool = tool;
    if ('look' in options && look !== this.style.look) this.restyle({ look });
    if (!('image' in options) || (image ?? this.wantedImage) === undefined) return;
    this.wantedImage = image;
    const read = image === undefined ? undefined : await (await fetchCode()).readImage(image);
    // A later image may have overtaken this one.
    if (image === this.wantedImage) this.restyle({ image: read });
  }

  private restyle(change: ClothStyle): void {
    const style = { ...this.style, ...change };
    const { code, hand } = this;
    this.style = style;
    this.layer = code && ((context) => code.clothLayer(context, style, hand));
    this.redraw();
  }
}
