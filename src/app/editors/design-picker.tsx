import type { OutlinedDesign } from '../project/outline.ts';

interface Props {
  designs: readonly OutlinedDesign[];
  current: OutlinedDesign;
  onPick(design: OutlinedDesign): void;
}

/** Two designs may have one name, since one that is written in place takes its robot's. */
export function DesignPicker({ designs, current, onPick }: Props) {
  return (
    <select
      aria-label="Design"
      value={designs.indexOf(current)}
      onChange={({ currentTarget }) => onPick(designs[Number(currentTarget.value)])}
    >
      {designs.map(({ name, address }, index) => (
        <option key={String(address)} value={index}>
          {name}
        </option>
      ))}
    </select>
  );
}
