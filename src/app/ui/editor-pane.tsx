import type { ComponentType } from 'preact';
import type { Session } from '../run/session.ts';
import { onDemand } from './on-demand.tsx';
import type { Theme } from './use-theme.ts';

export interface EditorProps {
  session: Session;
  theme: Theme;
}

const found = import.meta.glob<ComponentType<EditorProps>>('../editors/*/editor.tsx', { import: 'Editor' });
const EDITORS = new Map(Object.entries(found).map(([path, load]) => [path.split('/').at(-2), onDemand(load)]));

/** The editor of the present mode, which starts afresh for each project. */
export function EditorPane({ session, theme }: EditorProps) {
  const { mode, project } = session;
  const Editor = EDITORS.get(mode.toLowerCase());
  return (
    <section class="editor-pane" aria-label={`${mode} editor`}>
      {Editor && project.files.size > 0 && <Editor key={project} session={session} theme={theme} />}
    </section>
  );
}
