import { useLayoutEffect } from 'preact/hooks';
import type { Session } from '../run/session.ts';
import { useRefresh } from './use-refresh.ts';

/** ms. Figures that change faster than this cannot be read. */
const READOUT_PERIOD = 100;

/** Renders again at once when the session changes, and a few times a second while frames arrive. */
export function useSession(session: Session): void {
  const refresh = useRefresh();
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const now = () => {
      clearTimeout(timer);
      timer = undefined;
      refresh();
    };
    const soon = () => {
      timer ??= setTimeout(now, READOUT_PERIOD);
    };
    session.events.on('change', now);
    session.events.on('frames', soon);
    return () => {
      clearTimeout(timer);
      session.events.off('change', now);
      session.events.off('frames', soon);
    };
  }, [session]);
}
