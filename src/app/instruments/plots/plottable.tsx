import type { ComponentChildren } from 'preact';
import type { Session } from '../../run/session.ts';
import { releaseFocus } from '../../ui/shortcuts.ts';
import { colourOf, picksOf, shortPath } from './picks.ts';

interface Props {
  session: Session;
  path: string | undefined;
  children: ComponentChildren;
}

/** A reading that a click plots, and a second click takes off the plot. */
export function Plottable({ session, path, children }: Props) {
  if (path === undefined) return <>{children}</>;
  const picks = picksOf(session);
  const style = picks.styles.get(path);
  return (
    <button
      type="button"
      class="plottable"
      title={`Plot ${shortPath(path)}`}
      aria-pressed={style !== undefined}
      style={style === undefined ? undefined : { '--series': colourOf(style) }}
      onClick={(event) => {
        releaseFocus(event);
        picks.toggle(path);
      }}
    >
      {children}
    </button>
  );
}
