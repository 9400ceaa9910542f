import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Session } from '../../run/session.ts';
import { formatUnit } from '../../ui/figures.ts';
import type { InstrumentReply, SignalName } from '../messages.ts';
import { Popup } from '../popup.tsx';
import { type Picks, picksOf, shortPath } from './picks.ts';

/** Matches that a search lists. */
const MAX_FOUND = 100;

/** The scene's signals as a tree, or as a list of those that have every word that is typed. */
export function SignalPicker({ session, onClose }: { session: Session; onClose(): void }) {
  const [signals, setSignals] = useState<SignalName[]>();
  const [query, setQuery] = useState('');
  const search = useRef<HTMLInputElement>(null);
  const { run } = session;
  useLayoutEffect(() => search.current?.focus(), []);
  useEffect(() => {
    const onReply = (reply: InstrumentReply) => reply.to === 'signals' && setSignals(reply.signals);
    session.events.on('reply', onReply);
    session.ask({ type: 'instruments', ask: 'signals', robot: run.selected });
    return () => session.events.off('reply', onReply);
  }, [run, run.selected]);

  const picks = picksOf(session);
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const found =
    signals?.filter(({ path }) => words.every((word) => `${path} ${shortPath(path)}`.toLowerCase().includes(word))) ??
    [];
  const list = useMemo(
    () =>
      words.length > 0 ? (
        found.slice(0, MAX_FOUND).map((one) => <Leaf key={one.path} picks={picks} signal={one} from={0} />)
      ) : (
        <Level picks={picks} signals={found} depth={0} />
      ),
    [signals, query, [...picks.styles.keys()].join()],
  );
  return (
    <Popup class="signals" label="Signals" onClose={onClose}>
      <input
        type="search"
        aria-label="Search the signals"
        placeholder="Search, as in “left current”"
        ref={search}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
        onKeyDown={({ key }) => key === 'Enter' && words.length > 0 && found[0] && picks.toggle(found[0].path)}
      />
      <div class="tree">
        {list}
        {signals && found.length === 0 && <p class="quiet">No signal has those words.</p>}
        {words.length > 0 && found.length > MAX_FOUND && <p class="quiet">And {found.length - MAX_FOUND} more.</p>}
      </div>
    </Popup>
  );
}

const stepsOf = ({ path }: SignalName) => shortPath(path).split('.');

function Level({ picks, signals, depth }: { picks: Picks; signals: SignalName[]; depth: number }) {
  const groups = new Map<string, SignalName[]>();
  for (const signal of signals)
    groups.set(stepsOf(signal)[depth], [...(groups.get(stepsOf(signal)[depth]) ?? []), signal]);
  return [...groups].map(([name, inside], index) =>
    inside.length === 1 && stepsOf(inside[0]).length === depth + 1 ? (
      <Leaf key={name} picks={picks} signal={inside[0]} from={depth} />
    ) : (
      <Branch key={name} name={name} startsOpen={depth === 0 && index === 0}>
        {() => <Level picks={picks} signals={inside} depth={depth + 1} />}
      </Branch>
    ),
  );
}

/** What is in it is made only once it is open. */
function Branch({ name, startsOpen, children }: { name: string; startsOpen: boolean; children(): VNode }) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{name}</summary>
      {isOpen && <div>{children()}</div>}
    </details>
  );
}

function Leaf({ picks, signal, from }: { picks: Picks; signal: SignalName; from: number }) {
  return (
    <label>
      <input type="checkbox" checked={picks.styles.has(signal.path)} onChange={() => picks.toggle(signal.path)} />
      <span>{stepsOf(signal).slice(from).join('.')}</span> <small>{formatUnit(signal.unit)}</small>
    </label>
  );
}
