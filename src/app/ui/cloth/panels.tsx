import { useLayoutEffect, useRef } from 'preact/hooks';
import { EnergyPlot } from '../../../render/energy-plot.ts';
import type { FrameView } from '../../../render/frame-view.ts';
import type { Frame } from '../../../simulation/frame.ts';
import type { Run } from '../../run/run.ts';
import type { Session } from '../../run/session.ts';
import type { Theme } from '../use-theme.ts';
import { formatCount } from '../wording.ts';
import { Looks, Tools, Wind } from './controls.tsx';
import './cloth.css';

interface Props {
  session: Session;
  view: FrameView | undefined;
  theme: Theme;
}

export function ClothPanels({ session, view, theme }: Props) {
  const { scenery, frame } = session.run;
  const cloths = scenery?.cloths ?? [];
  const masses = cloths.reduce((sum, { massCount }) => sum + massCount, 0);
  const torn = frame?.cloths.reduce((sum, cloth) => sum + cloth.torn, 0) ?? 0;
  return (
    <>
      <section class="panel cloth" aria-label="Cloth">
        <div class="heading">
          <h2>Cloth</h2>
          <span class="quiet">
            {formatCount(masses)} {masses === 1 ? 'mass' : 'masses'} ·{' '}
            <span data-testid="torn">{formatCount(torn)}</span> torn
          </span>
        </div>
        {view && <Tools view={view} />}
        {view && cloths.length > 0 && <Looks view={view} cloths={cloths} />}
        {frame && frame.cloths.length > 0 && <Wind session={session} winds={frame.cloths.map(({ wind }) => wind)} />}
      </section>
      <Energy session={session} theme={theme} />
    </>
  );
}

function Energy({ session, theme }: Omit<Props, 'view'>) {
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<EnergyPlot>(undefined);
  useLayoutEffect(() => {
    if (!host.current) return;
    const created = new EnergyPlot(host.current);
    let shown: Run['stretch'] | undefined;
    const feed = (frames: readonly Frame[]) => {
      const { run } = session;
      const hasJumped = run.stretch !== shown;
      shown = run.stretch;
      if (hasJumped) created.clear();
      for (const frame of hasJumped ? run.framesSoFar : frames) created.add(frame);
    };
    feed([]);
    session.events.on('frames', feed);
    plot.current = created;
    return () => {
      session.events.off('frames', feed);
      created.destroy();
    };
  }, [session]);
  useLayoutEffect(() => plot.current?.redraw(), [theme]);
  return (
    <section class="panel" aria-label="Cloth energy">
      <h2>Cloth energy</h2>
      <div class="cloth-energy" ref={host} />
    </section>
  );
}
