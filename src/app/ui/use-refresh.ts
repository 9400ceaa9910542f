import { useReducer } from 'preact/hooks';

/** Gives a function that renders the component again, for what changes outside Preact. */
export function useRefresh(): () => void {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  return refresh;
}
