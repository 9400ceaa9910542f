import { Download, FolderOpen, Keyboard, Moon, Redo2, Share2, ShieldCheck, Sun, Undo2 } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { openFiles, saveFiles } from '../files/actions.ts';
import logo from '../logo.svg';
import { MODES, type Session } from '../run/session.ts';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { onDemand } from './on-demand.tsx';
import { ScenePicker } from './scene-picker.tsx';
import { SHORTCUTS, useShortcut } from './shortcuts.ts';
import { Tabs } from './tabs.tsx';
import type { Theme } from './use-theme.ts';
import { describeArena } from './wording.ts';

const Share = onDemand(async () => (await import('./share.tsx')).Share);

export function Header({ session, theme, toggleTheme }: { session: Session; theme: Theme; toggleTheme(): void }) {
  const { project } = session;
  const picker = useRef<HTMLInputElement>(null);
  const [dialog, setDialog] = useState<'help' | 'share'>();
  const pick = () => picker.current?.click();
  const save = () => saveFiles(session);
  const close = () => setDialog(undefined);
  useShortcut('open', pick);
  useShortcut('save', save);
  useShortcut('help', () => setDialog('help'));
  useShortcut('theme', toggleTheme);
  useShortcut('rerun', () => session.rerun());
  useShortcut('stop', () => session.stop());
  useShortcut('undo', () => project.undo());
  useShortcut('redo', () => project.redo());

  const { name, labels } = project;
  const isEmpty = project.files.size === 0;
  useEffect(() => {
    if (name) document.title = `${name} · Voltarena`;
  }, [name]);

  function picked(input: HTMLInputElement) {
    const files = new Map([...(input.files ?? [])].map((file) => [file.name, file]));
    // Otherwise picking the same file again, after mending it, would be no change.
    input.value = '';
    if (files.size > 0) void openFiles(session, files);
  }

  return (
    <header>
      <h1>
        <img src={logo} alt="" width={26} height={26} />
        <span>Voltarena</span>
      </h1>
      <ScenePicker session={session} theme={theme} />
      {project.sandbox && (
        <span class="badge" title="Its code has no network and no storage, and limits on time and memory.">
          <ShieldCheck size={14} aria-hidden="true" /> Sandboxed
        </span>
      )}
      <p class="scene">
        <b data-testid="scene">{name}</b>
        <span>{describeArena(session.run)}</span>
      </p>
      <div class="editing-tools">
        <Tabs label="Mode" names={MODES} current={session.mode} onPick={(mode) => session.setMode(mode)} />
        <Button
          icon={Undo2}
          label="Undo"
          hint={labels.undo}
          shortcut="undo"
          disabled={!project.canUndo}
          onPress={() => project.undo()}
        />
        <Button
          icon={Redo2}
          label="Redo"
          hint={labels.redo}
          shortcut="redo"
          disabled={!project.canRedo}
          onPress={() => project.redo()}
        />
      </div>
      <div class="file-tools">
        <Button
          icon={FolderOpen}
          label="Open"
          hint="a scene, a maze, a track or a controller; or drop it anywhere"
          shortcut="open"
          kind="labelled"
          onPress={pick}
        />
        <Button icon={Download} label="Save" shortcut="save" kind="labelled" disabled={isEmpty} onPress={save} />
        <Button icon={Share2} label="Share" kind="labelled" disabled={isEmpty} onPress={() => setDialog('share')} />
        <Button icon={Keyboard} label="Keyboard shortcuts" shortcut="help" onPress={() => setDialog('help')} />
        <Button
          icon={theme === 'dark' ? Sun : Moon}
          label={theme === 'dark' ? 'Light theme' : 'Dark theme'}
          shortcut="theme"
          onPress={toggleTheme}
        />
      </div>
      <input ref={picker} type="file" multiple hidden onChange={(event) => picked(event.currentTarget)} />
      {dialog === 'share' && (
        <Dialog title="Share" kind="share" onClose={close}>
          <Share session={session} />
        </Dialog>
      )}
      {dialog === 'help' && (
        <Dialog title="Keyboard shortcuts" kind="help" onClose={close}>
          <dl class="shortcuts">
            {Object.values(SHORTCUTS).map(({ label, does }) => (
              <div key={label}>
                <dt>{does}</dt>
                <dd>
                  {label.split(' ').map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </header>
  );
}
