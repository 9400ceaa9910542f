import { releaseFocus } from './shortcuts.ts';

interface Props<Name> {
  label: string;
  names: readonly Name[];
  current: Name;
  onPick(name: NoInfer<Name>): void;
}

/** One of a few, side by side. They are radio buttons, so the arrow keys move between them. */
export function Tabs<Name extends string>({ label, names, current, onPick }: Props<Name>) {
  return (
    <fieldset class="tabs" aria-label={label}>
      {names.map((name) => (
        <label key={name}>
          <input
            type="radio"
            name={label}
            checked={name === current}
            onChange={() => onPick(name)}
            onClick={releaseFocus}
          />
          {name}
        </label>
      ))}
    </fieldset>
  );
}
