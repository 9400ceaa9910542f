import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Diagnostic } from '../../../../components/events.ts';
import type { SceneBundle } from '../../../scene/bundle.ts';
import type { OutlinedDesign, SceneOutline } from '../../project/outline.ts';
import type { Session } from '../../run/session.ts';
import { sourcesOf } from '../sources.ts';
import { actionsOn, type Notice } from './actions.ts';
import { middleOf } from './boxes.ts';
import { useCamera } from './camera.ts';
import { type Diagram, type DrawnWire, diagramOf, withPartAt } from './diagram.ts';
import { FaultList, placesOf } from './faults.tsx';
import { focusOn, isTarget, useHand } from './hand.ts';
import { keyOf } from './items.ts';
import { useLiveEdits } from './live.ts';
import { Palette } from './palette.tsx';
import { PartPanel, WirePanel } from './panels.tsx';
import { isCut, type Live, Sheet } from './sheet.tsx';
import { Toolbar } from './toolbar.tsx';

interface Props {
  session: Session;
  bundle: SceneBundle;
  outline: SceneOutline;
  design: OutlinedDesign;
  /** The running robot that has this design. */
  robot?: string;
  children: ComponentChildren;
}

function liveOf({ run, over, isStale }: Session, robot: string | undefined): Live | undefined {
  const { inspected, status } = run;
  if (!inspected || inspected.id !== robot || status.steps === 0) return undefined;
  // A run that has ended takes no more edits, so its figures would be another design's.
  if (over && isStale) return undefined;
  return { parts: inspected.parts, wires: new Map(inspected.wires.map((wire) => [keyOf(wire), wire])) };
}

/** The design's faults, and then the latest of each kind that has come up while running, such as a brown-out. */
function faultsOf(design: OutlinedDesign, raised: readonly Diagnostic[], robot: string | undefined): Diagnostic[] {
  const arisen = raised.filter((one) => one.robot === robot && one.time !== undefined && one.component && !one.pins);
  return [...design.diagnostics, ...new Map(arisen.map((one) => [`${one.code} ${one.component}`, one])).values()];
}

/** One design on the sheet, with its tools, its faults and the panel for what is selected. */
export function Bench({ session, bundle, outline, design, robot, children }: Props) {
  const sheet = useRef<SVGSVGElement>(null);
  const [isAdding, setAdding] = useState(false);
  const [showsFigures, setShowsFigures] = useState(true);
  const [notice, tell] = useState<Notice>();
  const [shownFault, showFault] = useState<Diagnostic>();
  const [tidyings, setTidyings] = useState(0);
  const awaited = useRef<{ id?: string; isTidying?: boolean }>({});

  const gone = useLiveEdits(session, design, robot);
  const earlier = useRef<Diagram | undefined>(undefined);
  const settled = useMemo(() => diagramOf(design, gone, earlier.current), [design, gone]);
  earlier.current = settled;
  const actions = actionsOn(session.project, design, settled, tell);
  const hand = useHand(settled, actions);
  const { carried, selected } = hand;
  const diagram = useMemo(
    () => (carried ? withPartAt(settled, carried.id, carried.spot) : settled),
    [settled, carried],
  );
  const camera = useCamera(sheet, settled.bounds, `${settled.parts.length} ${tidyings}`);
  const raised = session.run.events.diagnostics;
  const faults = useMemo(() => faultsOf(design, raised, robot), [design, raised, robot]);
  const live = liveOf(session, robot);

  useLayoutEffect(() => {
    const { id, isTidying } = awaited.current;
    if (id !== undefined) focusOn(sheet.current, { kind: 'part', id });
    if (isTidying) setTidyings(tidyings + 1);
    awaited.current = {};
  }, [design]);

  function mend(wire: DrawnWire) {
    const { from, to, resistance } = wire;
    if (wire.isGone) void actions.connect(wire);
    else session.operate({ robot, connect: { from, to, resistance } });
  }
  function onKeyDown({ key, target }: KeyboardEvent) {
    if (key !== 'Escape' || target instanceof HTMLInputElement) return;
    if (selected && !hand.loose) focusOn(sheet.current, selected);
    hand.setLoose(undefined);
    hand.select(undefined);
  }
  function closePalette() {
    setAdding(false);
    sheet.current?.closest('.wiring')?.querySelector('button')?.focus();
  }

  const part = diagram.parts.find(({ item }) => isTarget(selected, 'part', item.id));
  const wire = diagram.wires.find(({ key }) => isTarget(selected, 'wire', key));
  const [x, y] = part ? middleOf(part) : (wire?.tag?.at ?? [0, 0]);
  // The panel keeps out of the way of what it is about.
  const corner = `${x > camera.x ? 'at-left' : ''} ${y > camera.y ? '' : 'at-bottom'}`;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears Escape from the controls inside it.
    <div class={`wiring ${session.playing ? 'is-playing' : ''}`} onKeyDown={onKeyDown}>
      <Toolbar
        {...{ camera, isAdding, showsFigures, children }}
        ground={design.ground}
        onAdd={() => setAdding(!isAdding)}
        onGround={actions.setGround}
        onFigures={() => setShowsFigures(!showsFigures)}
        onTidy={() => {
          awaited.current = { isTidying: true };
          void actions.tidy();
        }}
      />
      <div
        class="wiring-stage"
        onPointerDown={({ target }) => sheet.current?.contains(target as Node) && setAdding(false)}
      >
        {isAdding && (
          <Palette
            design={design}
            onClose={closePalette}
            onPick={(offer) => {
              awaited.current = { id: offer.item.id };
              closePalette();
              void actions.add(offer);
            }}
          />
        )}
        <Sheet
          {...{ diagram, hand, camera, live, faults, shownFault, showsFigures }}
          element={sheet}
          hasCommonGround={design.ground === 'common'}
        />
        {diagram.parts.length === 0 && (
          <p class="wiring-empty">Add a battery, a board, a driver and two motors, and wire them up.</p>
        )}
        {(part || wire) && (
          <section class={`wiring-panel ${corner}`} aria-label="Selection">
            {part && (
              <PartPanel
                {...{ design, hand, actions }}
                id={part.item.id}
                sources={sourcesOf(bundle, outline, design, part.item.id)}
              />
            )}
            {wire && (
              <WirePanel
                {...{ wire, diagram, hand, actions }}
                reading={live?.wires.get(wire.key)}
                onMend={isCut(wire, live) ? () => mend(wire) : undefined}
              />
            )}
          </section>
        )}
        <p
          class={`wiring-notice ${notice?.isRefusal && !hand.loose ? 'refusal' : hand.loose ? '' : 'unseen'}`}
          role="status"
        >
          {hand.loose ? `From ${hand.loose.from}: pick the other end, or press Escape.` : notice?.text}
        </p>
      </div>
      <FaultList
        faults={faults}
        onShow={showFault}
        onPick={(fault) => {
          const [place] = placesOf(fault, diagram);
          showFault(fault);
          if (place) camera.reveal(place);
          if (fault.pins?.[0]) focusOn(sheet.current, { kind: 'pin', id: fault.pins[0] });
        }}
      />
    </div>
  );
}
