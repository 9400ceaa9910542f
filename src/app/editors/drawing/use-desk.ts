import { useLayoutEffect, useState } from 'preact/hooks';
import { useRefresh } from '../../ui/use-refresh.ts';
import { Desk } from './desk.ts';
import type { Subject } from './subject.ts';

/** Renders again at each event of this kind. */
export function useDeskEvent(desk: Desk, type: 'choice' | 'motion'): void {
  const refresh = useRefresh();
  useLayoutEffect(() => {
    const onEvent = () => refresh();
    desk.events.on(type, onEvent);
    return () => desk.events.off(type, onEvent);
  }, [desk, type]);
}

/** One desk for as long as the editor is open, with the latest subject on it. */
export function useDesk(subject: Subject, firstKey?: string): Desk {
  const [desk] = useState(() => Object.assign(new Desk(subject), { selectedKey: firstKey }));
  desk.subject = subject;
  useDeskEvent(desk, 'choice');
  return desk;
}
