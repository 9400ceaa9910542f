import { Maximize, Plus, X, ZoomIn, ZoomOut } from 'lucide-preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Session } from '../../run/session.ts';
import { Button } from '../../ui/button.tsx';
import { formatNumber, formatUnit } from '../../ui/figures.ts';
import { useRefresh } from '../../ui/use-refresh.ts';
import type { Theme } from '../../ui/use-theme.ts';
import type { Series } from '../messages.ts';
import { goTo } from '../timeline/timeline.tsx';
import { Canvas } from './canvas.tsx';
import type { Line, Span } from './chart.ts';
import { COLOURS, colourOf, picksOf, shortPath } from './picks.ts';
import { SignalPicker } from './signal-picker.tsx';
import './plots.css';

/** s: the least that the time axis spans, for a young run and when zoomed in. */
const [YOUNG, CLOSEST] = [1, 0.05];

/** The picked signals against time, with their values at the timeline's time or under the pointer. */
export function Drawer({ session, theme }: { session: Session; theme: Theme }) {
  const picks = picksOf(session);
  const refresh = useRefresh();
  const [picking, setPicking] = useState(false);
  const [zoomed, setZoomed] = useState<Span>();
  const [hovered, setHovered] = useState<number>();
  useEffect(() => {
    const onReply = () => refresh();
    session.events.on('reply', onReply);
    return () => session.events.off('reply', onReply);
  }, [session]);
  useLayoutEffect(() => setZoomed(undefined), [session.run]);

  const { time } = session.run.status;
  const { pitch = 1, series = [] } = picks.traces ?? {};
  const lines = [...picks.styles].map(([path, style]) => ({ ...series.find((one) => one.path === path), path, style }));
  const isFilling = lines.some(({ late }) => late?.isFilling);
  const end = Math.max(session.run.history.end, YOUNG);
  const span = keepInView(zoomed, session.playing ? time : undefined) ?? [0, end];
  if (zoomed && span !== zoomed) setZoomed(span);
  function zoom(factor: number, about = Math.min(Math.max(time, span[0]), span[1])): void {
    const length = Math.max((span[1] - span[0]) / factor, CLOSEST);
    const from = about - ((about - span[0]) * length) / (span[1] - span[0]);
    const start = Math.max(0, Math.min(from, end - length));
    setZoomed(length < end ? [start, start + length] : undefined);
  }
  const handlers = { pick: (at: number) => goTo(session, at), hover: setHovered, select: setZoomed, zoom };

  return (
    <section class="plots" aria-label="Plots">
      <div class="bar">
        <Button icon={Plus} label="Signals" kind="labelled" pressed={picking} onPress={() => setPicking(!picking)} />
        <ul>
          {lines.map((line) => (
            <Key
              key={line.path}
              line={line}
              index={(hovered ?? time) / pitch}
              onRemove={() => picks.toggle(line.path)}
              isKnown={series.some(({ path }) => path === line.path)}
            />
          ))}
        </ul>
        <span class="quiet note">
          {hovered !== undefined ? `at ${hovered.toFixed(2)} s` : isFilling && 'Replaying the run for their past…'}
        </span>
        <Button icon={ZoomIn} label="Zoom in on time" disabled={lines.length === 0} onPress={() => zoom(2)} />
        <Button icon={ZoomOut} label="Zoom out of time" disabled={!zoomed} onPress={() => zoom(0.5)} />
        <Button icon={Maximize} label="Plot the whole run" disabled={!zoomed} onPress={() => setZoomed(undefined)} />
      </div>
      {lines.length > 0 ? (
        <Canvas lines={lines} traces={picks.traces} span={span} time={time} theme={theme} handlers={handlers} />
      ) : (
        <p class="quiet empty">Choose signals to plot, or click any figure in the inspector.</p>
      )}
      {picking && <SignalPicker session={session} onClose={() => setPicking(false)} />}
    </section>
  );
}

/** A zoomed plot moves along with a run that plays out of it. */
function keepInView(span: Span | undefined, time: number | undefined): Span | undefined {
  if (!span || time === undefined || (time >= span[0] && time <= span[1])) return span;
  const length = span[1] - span[0];
  const from = time < span[0] ? time : time - length;
  return [from, Math.max(from + length, time)];
}

interface KeyProps {
  line: Line & Series;
  /** Of the value to show. */
  index: number;
  /** Whether the worker has answered for it. */
  isKnown: boolean;
  onRemove(): void;
}

function Key({ line: { path, style, unit, values, late }, index, isKnown, onRemove }: KeyProps) {
  const value = values?.[Math.min(Math.max(Math.round(index), 0), values.length - 1)] ?? Number.NaN;
  const name = shortPath(path);
  const figure = Number.isNaN(value) ? '–' : `${formatNumber(value)} ${formatUnit(unit)}`;
  return (
    <li data-testid={`plot ${name}`}>
      <i style={{ borderTop: `3px ${style < COLOURS ? 'solid' : 'dotted'} ${colourOf(style)}` }} />
      <span title={path}>{name}</span>
      {isKnown && !values ? <em>not in this run</em> : <b>{figure}</b>}
      {late && !late.isFilling && <em>starts at {late.from.toFixed(2)} s</em>}
      <Button icon={X} label={`Stop plotting ${name}`} onPress={onRemove} />
    </li>
  );
}
