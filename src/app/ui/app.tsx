import { ChevronDown, ChevronUp } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { FrameView } from '../../render/frame-view.ts';
import type { Session } from '../run/session.ts';
import { Arena } from './arena.tsx';
import { DropZone } from './drop-zone.tsx';
import { EditorPane } from './editor-pane.tsx';
import { Header } from './header.tsx';
import { Legend } from './legend.tsx';
import { MessagePanel } from './message-panel.tsx';
import { Notices } from './notices.tsx';
import { onDemand } from './on-demand.tsx';
import { RobotPanel } from './robot-panel.tsx';
import { Transport } from './transport.tsx';
import { useSession } from './use-session.ts';
import { useTheme } from './use-theme.ts';
import { notesOf } from './wording.ts';

const Scoreboard = onDemand(async () => (await import('./scoreboard.tsx')).Scoreboard);
const ClothPanels = onDemand(async () => (await import('./cloth/panels.tsx')).ClothPanels);
const SideViews = onDemand(async () => (await import('./side-views/side-views.tsx')).SideViews);

export function App({ session }: { session: Session }) {
  useSession(session);
  const [theme, toggleTheme] = useTheme();
  const [view, setView] = useState<FrameView>();
  const [isUnfolded, setUnfolded] = useState(true);
  const { run, mode } = session;
  const isEditing = mode !== 'Watch';
  const Chevron = isUnfolded ? ChevronDown : ChevronUp;
  const { description } = notesOf(session.scene);
  const sideViews = Boolean(run.look?.mechanisms.length) && <SideViews session={session} />;
  const isBench = !run.look?.outline && run.scenery?.bodies.length === 1;
  return (
    <div class={isEditing ? 'app editing' : 'app'}>
      <Header session={session} theme={theme} toggleTheme={toggleTheme} />
      {isEditing && <EditorPane session={session} theme={theme} />}
      <main>
        {description && <p class="caption">{description}</p>}
        <div class={session.scene || session.project.files.size === 0 ? 'stage' : 'stage vacant'}>
          <Arena session={session} theme={theme} onView={setView}>
            {isBench && sideViews}
            <Notices session={session} />
          </Arena>
          {view && <Legend key={session.scene} session={session} theme={theme} view={view} />}
        </div>
        {!isBench && sideViews}
        <Transport session={session} theme={theme} />
      </main>
      <aside>
        {isEditing && (
          <button type="button" class="fold" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
            Inspector <Chevron size={16} aria-hidden="true" />
          </button>
        )}
        {(isUnfolded || !isEditing) && (
          <>
            {run.isScored && <Scoreboard session={session} theme={theme} />}
            <RobotPanel session={session} theme={theme} />
            {Boolean(run.scenery?.cloths.length) && (
              <ClothPanels key={session.scene} session={session} view={view} theme={theme} />
            )}
            {mode !== 'Code' && <MessagePanel session={session} />}
          </>
        )}
      </aside>
      <DropZone session={session} />
    </div>
  );
}
