import { ChevronDown } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Session } from '../run/session.ts';
import { Dialog } from './dialog.tsx';
import { onDemand } from './on-demand.tsx';
import { releaseFocus, useShortcut } from './shortcuts.ts';
import type { Theme } from './use-theme.ts';
import { notesOf } from './wording.ts';

const Gallery = onDemand(async () => (await import('../gallery/gallery.tsx')).Gallery);

/** The open scene's title, as a button that opens the gallery. */
export function ScenePicker({ session, theme }: { session: Session; theme: Theme }) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  useShortcut('scenes', () => setOpen(true));
  const isWaiting = session.project.files.size === 0;

  return (
    <>
      <button
        type="button"
        class="button labelled picker"
        title="Choose a scene, or start a new one (S)"
        aria-haspopup="dialog"
        onClick={(event) => {
          releaseFocus(event);
          setOpen(true);
        }}
      >
        <span class="quiet">Scene</span>
        <b>{isWaiting ? '…' : (notesOf(session.scene).title ?? 'Your own')}</b>
        <ChevronDown size={16} aria-hidden="true" />
      </button>
      {open && (
        <Dialog title="Scenes" kind="scenes" onClose={close}>
          <Gallery session={session} theme={theme} onDone={close} />
        </Dialog>
      )}
    </>
  );
}
