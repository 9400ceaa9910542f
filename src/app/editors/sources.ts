import type { SceneBundle } from '../../scene/bundle.ts';
import { get, toData } from '../../scene/tree.ts';
import { isData, valueAt } from '../project/data.ts';
import { findHome } from '../project/design-edits-home.ts';
import { Documents } from '../project/documents.ts';
import { type OutlinedDesign, type SceneOutline, writtenOf } from '../project/outline.ts';
import type { Values } from '../ui/fields/values.ts';

/** The user's own words about the chassis or a part, and those of the design beneath. */
export interface Sources {
  readonly written: Values;
  readonly inherited: Values;
  readonly base: string;
  readonly vars?: Values;
}

/** Of the part with this id, or else of the chassis. */
export function sourcesOf(bundle: SceneBundle, outline: SceneOutline, design: OutlinedDesign, id?: string): Sources {
  const documents = new Documents(bundle);
  const home = findHome(documents, design.address);
  const base = home?.adoption ? design.draft : design.draft.base;
  const own = documents.open(id === undefined ? home?.own.chassis : valueAt(documents.open(home?.own.parts), [id]));
  const node = id === undefined ? base?.chassis : base?.parts.get(id);
  const merged = (id === undefined ? design.written.chassis : design.written.parts.get(id)) ?? {};
  const beneath = node ? writtenOf(node) : {};
  // A part of another type, or a shape of another kind, has replaced what was beneath it.
  const kept = Object.entries(beneath.type === merged.type ? beneath : {}).filter(
    ([name]) => name in merged || valueAt(own, [name]) === null,
  );
  const vars = get(outline.root, 'vars');
  return {
    written: isData(own) ? own : {},
    inherited: Object.fromEntries(kept),
    base: base?.name ?? 'the kit',
    vars: vars && Object(toData(vars)),
  };
}

/** What a form's change comes to once the design is merged: going back means the inherited value, and `null` none. */
export const mergedChange = ({ inherited }: Sources, field: string, value: unknown): Values => ({
  [field]: value === undefined ? inherited[field] : (value ?? undefined),
});
