import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { formatUnit } from '../../ui/figures.ts';
import type { Series, Traces } from '../messages.ts';
import { COLOURS, colourOf } from './picks.ts';

export type Line = Pick<Series, 'path' | 'unit'> & { style: number };
export type Span = readonly [from: number, to: number];

export interface ChartHandlers {
  /** A time was clicked. */
  pick(time: number): void;
  /** The pointer is over a time, or has left. */
  hover(time: number | undefined): void;
  select(span: Span | undefined): void;
  /** A factor above 1 zooms in, about a time. */
  zoom(factor: number, time: number): void;
}

type Handlers = { readonly current: ChartHandlers };

/** px of an axis, and the least that the plot itself keeps. Units that get no axis still have a scale of their own. */
const [AXIS, LEAST_PLOT] = [46, 170];
/** px that a pointer moves before it selects and no longer clicks. */
const DRAG = 6;

/** Signals of unknown unit cannot be taken to share one. */
const scaleOf = ({ unit, path }: Line) => `y ${unit ?? path}`;

/** uPlot, with a scale for each unit and a line at the timeline's time. It is made anew when its lines change. */
export class Chart {
  private readonly plot: UPlot;
  private readonly playhead = Object.assign(document.createElement('div'), { className: 'playhead' });
  private readonly lines: readonly Line[];
  private span: Span = [0, 1];

  constructor(host: HTMLElement, lines: readonly Line[], { width, height }: DOMRectReadOnly, handlers: Handlers) {
    this.lines = lines;
    // A canvas knows neither variables nor light-dark().
    const resolve = (colour: string) => {
      host.style.color = colour;
      return getComputedStyle(host).color;
    };
    const [quiet, grid] = [resolve('var(--quiet)'), { stroke: resolve('var(--line)'), width: 1 }];
    const axis = { font: `11px ${getComputedStyle(host).fontFamily}`, ticks: { show: false }, gap: 4 };
    const scales = [...new Set(lines.map(scaleOf))];
    const axes = scales.slice(0, Math.max(1, Math.floor((width - LEAST_PLOT) / AXIS))).map((scale, index) => {
      const own = lines.filter((line) => scaleOf(line) === scale);
      const stroke = own.length === 1 && scales.length > 1 ? resolve(colourOf(own[0].style)) : quiet;
      const place = { side: index % 2 === 0 ? 3 : 1, size: AXIS, space: 24, grid: { ...grid, show: index === 0 } };
      return { ...axis, ...place, scale, stroke, values: formatTicks, unit: formatUnit(own[0].unit) };
    });
    const options: UPlot.Options = {
      width,
      height,
      padding: [20, axes.length > 1 ? 0 : 16, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: DRAG, click: () => {} } },
      scales: {
        x: { time: false, range: () => [...this.span] },
        ...Object.fromEntries(scales.map((scale) => [scale, { range: rangeOf }])),
      },
      axes: [
        { ...axis, stroke: quiet, size: 22, grid, space: 64, values: (_, at) => at.map((s) => `${s} s`) },
        ...axes,
      ],
      series: [
        {},
        ...lines.map((line) => ({
          scale: scaleOf(line),
          stroke: resolve(colourOf(line.style)),
          dash: line.style < COLOURS ? undefined : [6 * devicePixelRatio, 4 * devicePixelRatio],
          width: 1.5,
          points: { show: false },
        })),
      ],
      hooks: {
        setCursor: [({ cursor: { left = -1 } }) => handlers.current.hover(left < 0 ? undefined : this.timeAt(left))],
        setSelect: [
          (plot) => {
            const { left, width: selected } = plot.select;
            plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
            if (selected >= DRAG) handlers.current.select([this.timeAt(left), this.timeAt(left + selected)]);
          },
        ],
      },
    };
    this.plot = new UPlot(options, [[], ...lines.map(() => [])], host);
    for (const [index, box] of [...host.querySelectorAll<HTMLElement>('.u-axis')].slice(1).entries()) {
      box.textContent = axes[index].unit;
      Object.assign(box.style, { color: axes[index].stroke, textAlign: index % 2 === 0 ? 'right' : 'left' });
    }
    this.plot.over.append(this.playhead);
    this.listen(handlers);
  }

  draw(traces: Traces | undefined, span: Span): void {
    const { pitch = 1, series = [] } = traces ?? {};
    const columns = this.lines.map((line) => series.find(({ path }) => path === line.path)?.values);
    const first = Math.max(0, Math.floor(span[0] / pitch));
    const last = Math.min(Math.max(0, ...columns.map((values) => values?.length ?? 0)) - 1, Math.ceil(span[1] / pitch));
    const times = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * pitch);
    const gapped = (values?: Float64Array) =>
      times.map((_, index) => (values && Number.isFinite(values[first + index]) ? values[first + index] : null));
    this.span = span;
    this.plot.setData([times, ...columns.map(gapped)]);
  }

  showTime(time: number): void {
    const share = (time - this.span[0]) / (this.span[1] - this.span[0]);
    this.playhead.hidden = share < 0 || share > 1;
    this.playhead.style.left = `${100 * share}%`;
  }

  destroy(): void {
    this.plot.destroy();
  }

  private timeAt(left: number): number {
    return this.span[0] + ((this.span[1] - this.span[0]) * left) / this.plot.over.clientWidth;
  }

  private listen(handlers: Handlers): void {
    const { over } = this.plot;
    const timeOf = ({ clientX }: MouseEvent) => this.timeAt(clientX - over.getBoundingClientRect().left);
    let downAt = 0;
    over.onpointerdown = ({ clientX }) => {
      downAt = clientX;
    };
    over.onpointerup = (event) => Math.abs(event.clientX - downAt) < DRAG && handlers.current.pick(timeOf(event));
    over.onpointermove = (event) => event.pointerType === 'touch' && handlers.current.pick(timeOf(event));
    over.ondblclick = () => handlers.current.select(undefined);
    over.onwheel = (event) => {
      event.preventDefault();
      handlers.current.zoom(event.deltaY < 0 ? 1.25 : 0.8, timeOf(event));
    };
  }
}

/** A signal that is all but steady is not stretched until its rounding looks like a storm. */
function rangeOf(_: UPlot, min: number | null, max: number | null): UPlot.Range.MinMax {
  if (min === null || max === null) return [0, 1];
  const size = Math.max(Math.abs(min), Math.abs(max));
  const margin = size < 1e-9 ? 1 : Math.max(0.06 * (max - min), 5e-4 * size);
  return [min - margin, max + margin];
}

/** With as many decimals as tell them apart. */
function formatTicks(_: UPlot, ticks: number[], _axis: number, _space: number, increment: number): string[] {
  const decimals = String(Number(increment.toPrecision(2))).split('.')[1]?.length ?? 0;
  const textOf = (tick: number) => {
    if (increment >= 1000) return `${Number((tick / 1000).toPrecision(4))}k`;
    return increment < 1e-4 && Math.abs(tick) < 0.01 ? tick.toExponential(1) : tick.toFixed(decimals);
  };
  return ticks.map((tick) => (tick === 0 ? '0' : textOf(tick).replace(/^-/, '−')));
}
