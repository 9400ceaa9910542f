import { useLayoutEffect, useRef } from 'preact/hooks';

const COMMAND = /Mac|iP/.test(navigator.platform) ? '⌘' : 'Ctrl+';

/**
 * Every shortcut: the values of `KeyboardEvent.key` that mean it, how to write it, and what it does. `^` stands for
 * Ctrl or Command, and `⇧` for Shift with that.
 */
export const SHORTCUTS = {
  play: { keys: [' '], label: 'Space', does: 'Play or pause' },
  step: { keys: ['.'], label: '.', does: 'One step' },
  reset: { keys: ['r'], label: 'R', does: 'Reset' },
  speed: { keys: ['[', ']'], label: '[ ]', does: 'Slower, faster' },
  scrub: { keys: ['j', 'l'], label: 'J L', does: 'A second back, on' },
  drive: { keys: ['k'], label: 'K', does: 'Drive the robot' },
  plots: { keys: ['g'], label: 'G', does: 'Plots' },
  zoom: { keys: ['+', '=', '-'], label: '+ −', does: 'Zoom in, out' },
  pan: { keys: ['arrowleft', 'arrowright', 'arrowup', 'arrowdown'], label: '← ↑ ↓ →', does: 'Look around' },
  fit: { keys: ['0'], label: '0', does: 'Show the whole arena' },
  follow: { keys: ['f'], label: 'F', does: 'Follow the robot' },
  robot: { keys: ['p', 'n'], label: 'P N', does: 'Previous, next robot' },
  inspect: { keys: ['1', '2', '3', '4'], label: '1 2 3 4', does: 'The inspector’s tabs' },
  scenes: { keys: ['s'], label: 'S', does: 'Choose a scene' },
  open: { keys: ['o'], label: 'O', does: 'Open your own files' },
  save: { keys: ['^s'], label: `${COMMAND}S`, does: 'Save as files' },
  rerun: { keys: ['^enter'], label: `${COMMAND}Enter`, does: 'Run with your edits' },
  stop: { keys: ['^.'], label: `${COMMAND}.`, does: 'Stop, whatever it is doing' },
  undo: { keys: ['^z'], label: `${COMMAND}Z`, does: 'Undo' },
  redo: { keys: ['^⇧z', '^y'], label: `${COMMAND}Shift+Z`, does: 'Redo' },
  theme: { keys: ['t'], label: 'T', does: 'Light or dark' },
  help: { keys: ['?'], label: '?', does: 'This list' },
};

export type Shortcut = keyof typeof SHORTCUTS;

/** Calls `action` with the key, in lower case, while the component is shown. */
export function useShortcut(shortcut: Shortcut, action: (key: string) => void): void {
  const latest = useRef(action);
  latest.current = action;
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const key = keyOf(event);
      if (!SHORTCUTS[shortcut].keys.includes(key) || belongsTo(event.target, key)) return;
      if (event.defaultPrevented && !key.startsWith('^')) return;
      event.preventDefault();
      latest.current(key);
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [shortcut]);
}

/** After a click, Space should play and pause, and not work that control again. A key's press leaves the focus be. */
export function releaseFocus({ detail, currentTarget }: { detail: number; currentTarget: HTMLElement }): void {
  if (detail > 0) currentTarget.blur();
}

function keyOf({ key = '', ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // Many keyboards need AltGr, which Windows reports as Ctrl and Alt together, or a Mac's Option for a bracket.
  if (altKey) return !metaKey && '[]'.includes(key) ? key : '';
  const held = ctrlKey || metaKey ? `^${shiftKey && /^[a-z]$/i.test(key) ? '⇧' : ''}` : '';
  return held + key.toLowerCase();
}

/** Whether the element with the focus has its own use for a key. */
function belongsTo(target: EventTarget | null, key: string): boolean {
  if (!(target instanceof Element)) return false;
  if (key.startsWith('^')) {
    // A field undoes its own typing. The code editor's is part of the project's history.
    const isField = target.matches('textarea, input:not([type="range"], [type="radio"], [type="checkbox"])');
    return target.closest('dialog') !== null || (isField && /[yz]$/.test(key));
  }
  if (target.closest('dialog, textarea, select, [contenteditable], input:not([type="range"], [type="radio"])'))
    return true;
  if (key === ' ') return target.matches('button, summary');
  return key.startsWith('arrow') && target.matches('input, [role="log"]');
}
