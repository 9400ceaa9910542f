import type { LucideIcon } from 'lucide-preact';
import { releaseFocus, SHORTCUTS, type Shortcut } from './shortcuts.ts';

interface Props {
  icon: LucideIcon;
  label: string;
  onPress(): void;
  /** Follows the label in the tooltip. */
  hint?: string;
  /** Its key is named in the tooltip. */
  shortcut?: Shortcut;
  pressed?: boolean;
  disabled?: boolean;
  /** A `labelled` button shows its label beside its icon. */
  kind?: 'plain' | 'primary' | 'labelled';
}

export function Button({ icon: Icon, label, onPress, hint, shortcut, pressed, disabled, kind = 'plain' }: Props) {
  return (
    <button
      type="button"
      class={`button ${kind}`}
      aria-label={label}
      aria-pressed={pressed}
      title={`${label}${hint ? `: ${hint}` : ''}${shortcut ? ` (${SHORTCUTS[shortcut].label})` : ''}`}
      disabled={disabled}
      onClick={(event) => {
        releaseFocus(event);
        onPress();
      }}
    >
      <Icon size={18} aria-hidden="true" />
      {kind === 'labelled' && <span>{label}</span>}
    </button>
  );
}
