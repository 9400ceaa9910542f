import type UPlot from 'uplot';
import type { Frame } from '../simulation/frame.ts';
import { ENERGIES, EnergyTrace, formatJoules, SPAN } from './energy-trace.ts';
import { watchSize } from './surface.ts';

/** Mid-tones, which show on a light page and on a dark one. The total takes the colour of the text. */
const COLOURS = { kinetic: '#2196e8', elastic: '#e69500', gravitational: '#a678f0', total: 'currentColor' };
/** ms between drawings. Figures that change faster cannot be read. */
const PERIOD = 100;

function create(tag: string, style: Partial<CSSStyleDeclaration>, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  Object.assign(element.style, style);
  element.append(...children);
  return element;
}

/** The energy of all a scene's cloths against time, with the latest figures under it. It needs no style sheet. */
export class EnergyPlot {
  /** Resolves once uPlot has loaded, or the plot is destroyed. */
  readonly ready: Promise<void>;
  private readonly trace = new EnergyTrace();
  private readonly life = new AbortController();
  private readonly chart = create('div', { position: 'relative', flex: '1 1 150px', minHeight: '60px' });
  private readonly figures = ENERGIES.map(() => create('dd', { margin: '0 0 0 auto', fontWeight: '600' }));
  private readonly box: HTMLElement;
  private plot: UPlot | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(element: HTMLElement) {
    const legend = create('dl', {
      display: 'grid',
      gridTemplateColumns: 'repeat(auto-fit, minmax(11.8em, 1fr))',
      gap: '2px 1em',
      margin: '0',
      fontSize: '13px',
      fontVariantNumeric: 'tabular-nums',
      whiteSpace: 'nowrap',
    });
    ENERGIES.forEach((name, i) => {
      const key = create('span', {
        flex: 'none',
        width: '10px',
        height: '3px',
        borderRadius: '2px',
        background: COLOURS[name],
      });
      const label = create('dt', { opacity: '0.75' }, name[0].toUpperCase() + name.slice(1));
      legend.append(create('div', { display: 'flex', gap: '5px', alignItems: 'center' }, key, label, this.figures[i]));
    });
    this.chart.setAttribute('role', 'img');
    this.chart.setAttribute('aria-label', `Energy over the last ${SPAN} s`);
    this.box = create(
      'div',
      { display: 'flex', flexDirection: 'column', gap: '6px', height: '100%' },
      this.chart,
      legend,
    );
    element.append(this.box);
    const { signal } = this.life;
    watchSize(this.chart, () => this.redraw(), signal);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.redraw(), { signal });
    this.ready = this.start();
  }

  add(frame: Pick<Frame, 'time'> & { cloths: readonly Pick<Frame['cloths'][number], 'energy'>[] }): void {
    this.trace.add(
      frame.time,
      frame.cloths.map(({ energy }) => energy),
    );
    this.redraw();
  }

  clear(): void {
    this.trace.clear();
    this.redraw();
  }

  /** Call it after the colour of the text has changed. */
  redraw(): void {
    if (!this.life.signal.aborted) this.timer ??= setTimeout(() => this.draw(), PERIOD);
  }

  destroy(): void {
    this.life.abort();
    clearTimeout(this.timer);
    this.plot?.destroy();
    this.plot = undefined;
    this.box.remove();
  }

  private async start(): Promise<void> {
    const { default: Plot } = await import('uplot');
    if (this.life.signal.aborted) return;
    const ink = (share: number) => () =>
      `color-mix(in srgb, ${getComputedStyle(this.box).color} ${share}%, transparent)`;
    const axis = {
      stroke: ink(65),
      font: `11px ${getComputedStyle(this.box).fontFamily}`,
      ticks: { show: false },
      gap: 4,
    };
    const options: UPlot.Options = {
      width: this.chart.clientWidth,
      height: this.chart.clientHeight,
      padding: [8, 10, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: (_, first) => [first, first + SPAN] } },
      axes: [
        { ...axis, size: 20, grid: { show: false }, values: (_, ticks) => ticks.map((time) => `${time} s`) },
        {
          ...axis,
          size: 54,
          space: 26,
          grid: { stroke: ink(12), width: 1 },
          values: (_, ticks) => ticks.map(formatTick),
        },
      ],
      series: [
        {},
        ...ENERGIES.map((name) => ({
          stroke: name === 'total' ? ink(100) : COLOURS[name],
          width: 1.5,
          points: { show: false },
        })),
      ],
    };
    this.plot = new Plot(options, this.trace.columns, this.chart);
    // All that this plot needs of uPlot's style sheet.
    Object.assign(this.plot.root.style, { position: 'absolute', inset: '0', overflow: 'hidden' });
    Object.assign(this.plot.ctx.canvas.style, { position: 'absolute', inset: '0', width: '100%', height: '100%' });
    this.redraw();
  }

  private draw(): void {
    this.timer = undefined;
    const { plot, chart, trace } = this;
    for (const [i, figure] of this.figures.entries()) figure.textContent = formatJoules(trace.columns[i + 1].at(-1));
    if (!plot) return;
    const [width, height] = [chart.clientWidth, chart.clientHeight];
    if (width !== plot.width || height !== plot.height) plot.setSize({ width, height });
    plot.setData(trace.columns);
  }
}

const formatTick = (joules: number) => formatJoules(joules).replace(/\.0+ |(\.\d*[1-9])0+ /, '$1 ');
