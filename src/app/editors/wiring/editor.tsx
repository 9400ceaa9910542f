import { useState } from 'preact/hooks';
import { type OutlinedDesign, robotNamed } from '../../project/outline.ts';
import type { EditorProps } from '../../ui/editor-pane.tsx';
import { useSession } from '../../ui/use-session.ts';
import { Blank, Unreadable } from '../blank.tsx';
import { DesignPicker } from '../design-picker.tsx';
import { useDesigns } from '../use-designs.ts';
import { Bench } from './bench.tsx';
import './wiring.css';
import './sheet.css';
import './palette.css';
import './faults.css';

/** Shows the selected robot's design, or one that no robot has yet. */
export function Editor({ session }: EditorProps) {
  useSession(session);
  const loaded = useDesigns(session.project);
  const { selected } = session.run;
  const [spare, setSpare] = useState<{ address: string; selected?: string }>();
  if (!loaded.designs) return loaded.faults ? <Unreadable session={session} problems={loaded.faults} /> : null;

  const { bundle, outline } = loaded.designs;
  const { designs, robots } = outline;
  const robot = robotNamed(outline, selected) ?? robots[0];
  const picked = designs.find(({ address }) => spare?.selected === selected && String(address) === spare?.address);
  const design = picked ?? (robot ? robot.design : designs[0]);
  if (!design) {
    if (robots.length > 0 || !outline.root) return <Unreadable session={session} problems={outline.diagnostics} />;
    return (
      <Blank>
        <p>This scene has no robot to wire.</p>
      </Blank>
    );
  }

  function pick(chosen: OutlinedDesign) {
    const user = robots.find((one) => one.design === chosen);
    setSpare(user ? undefined : { address: String(chosen.address), selected });
    if (user) session.select(user.count ? `${user.id}-0` : user.id);
  }
  const picker = designs.length > 1 && <DesignPicker designs={designs} current={design} onPick={pick} />;
  const running = design === robot?.design ? selected : undefined;
  return (
    <Bench key={design.address.join()} {...{ session, bundle, outline, design }} robot={running}>
      {picker}
    </Bench>
  );
}
