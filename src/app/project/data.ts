import type { Change } from './project.ts';

export type Path = readonly (string | number)[];
export type Data = Record<string, unknown>;

export const isData = (value: unknown): value is Data =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (outer, step) => (Object.hasOwn(Object(outer), step) ? Object(outer)[step] : undefined),
    root,
  );
}

/** `base`, or else the first of `base-2`, `base-3`, … that is free. */
export function freeName(base: string, isTaken: (name: string) => boolean): string {
  let name = base;
  for (let number = 2; isTaken(name); number++) name = `${base}-${number}`;
  return name;
}

function listChanges(at: Path, before: readonly unknown[], after: readonly unknown[]): Change[] {
  const removals: Change[] = [];
  let kept = 0;
  for (const [index, item] of before.entries()) {
    if (isSame(item, after[kept])) kept++;
    else removals.unshift({ at: [...at, index], value: undefined });
  }
  return [...removals, ...after.slice(kept).map((value) => ({ at: [...at, -1], value }))];
}

/** The few changes that turn one value into another, so that the file's comments and layout stay. */
export function changesBetween(at: Path, before: unknown, after: unknown): Change[] {
  if (isSame(before, after)) return [];
  if (isData(before) && isData(after)) {
    const keys = new Set([...Object.keys(after), ...Object.keys(before)]);
    return [...keys].flatMap((key) => changesBetween([...at, key], valueAt(before, [key]), valueAt(after, [key])));
  }
  const isWiring = at.at(-1) === 'wires' || at.at(-1) === 'unwire';
  if (isWiring && Array.isArray(before) && Array.isArray(after)) return listChanges(at, before, after);
  return [{ at: [...at], value: after }];
}
