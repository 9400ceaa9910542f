import { PART_KINDS } from '../../parts/catalogue.ts';
import type { Override, SceneBundle } from '../../scene/bundle.ts';
import type { DesignDraft } from '../../scene/design-merge.ts';
import { draftScene, type SceneDraft } from '../../scene/draft.ts';
import { readPart } from '../../scene/parts.ts';
import { InputError } from '../../scene/problem.ts';
import { Problems } from '../../scene/problems.ts';
import { pathOf, SceneFiles } from '../../scene/scene-files.ts';
import { entriesOf, get, type Node, toData } from '../../scene/tree.ts';
import { readWiring } from '../../scene/wires.ts';
import { freeName, isSame } from './data.ts';
import type { Change } from './project.ts';

/** How the scene's file is to name a file of the bundle, or `undefined` if there is no such file. */
type Namer = (path: string) => string | undefined;

const INSIDE_DESIGN = /^(designs\.[^.]+|robots(\.[^.]+|\[\d+\])\.design)\./;

/**
 * The changes to a scene's file after which it means, alone, what it now means with its overrides. It throws an
 * `InputError` if an override changes nothing.
 */
export function bakeOverrides({ entry, files, overrides }: SceneBundle, nameOf: Namer): Change[] {
  function draftWith(keeps: (override: Override) => boolean) {
    const problems = new Problems();
    const scene = draftScene(entry, overrides.filter(keeps), new SceneFiles(files, problems), problems);
    return { scene: scene ?? problems.throwAll(), problems };
  }
  const setsVar = ({ path }: Override) => /^vars(\.|$)/.test(path);
  const whole = draftWith(() => true);
  refuseIdleOverrides(whole.problems);
  const [plain, withVars] = [draftWith(() => false).scene.root, draftWith(setsVar).scene.root];
  const outside = draftWith(({ path }) => !INSIDE_DESIGN.test(path)).scene;
  const written = (typeof entry === 'string' ? files[entry].document?.data : entry) as Record<string, unknown>;

  /** `filled` says that its variables have been filled in, so that a dollar sign is now only text. */
  function write(node: Node, filled = true): unknown {
    if (node.items) return node.items.map((item) => write(item, filled));
    if (node.entries) return Object.fromEntries([...node.entries].map(([key, inner]) => [key, write(inner, filled)]));
    if (typeof node.value !== 'string') return node.value;
    return nameOf(pathOf(node)) ?? (filled && !node.broken ? node.value.replace(/^\$/, '$$$$') : node.value);
  }

  /** As deep as the file itself goes, which is not into a variable, so that what is unchanged keeps its comments. */
  function differences(at: Change['at'], source: unknown, before?: Node, after?: Node): Change[] {
    if (before && after && isSame(write(before), write(after))) return [];
    const inner = (step: string | number, from?: Node, to?: Node) =>
      differences([...at, step], Reflect.get(Object(source), step), from, to);
    if (typeof source === 'object' && before?.entries && after?.entries) {
      const keys = new Set([...before.entries.keys(), ...after.entries.keys()]);
      return [...keys].flatMap((key) => inner(key, get(before, key), get(after, key)));
    }
    if (Array.isArray(source) && before?.items && after?.items?.length === before.items.length) {
      return after.items.flatMap((item, index) => inner(index, before.items?.[index], item));
    }
    return before || after ? [{ at, value: after && write(after, at[0] !== 'vars') }] : [];
  }

  return [
    ...differences(['vars'], written.vars, get(plain, 'vars'), get(withVars, 'vars')),
    ...differences([], written, withVars, outside.root),
    ...designChanges(outside, whole.scene, write),
  ];
}

function refuseIdleOverrides(problems: Problems): void {
  try {
    problems.throwAll();
  } catch (error) {
    const idle = (error as InputError).diagnostics.filter(({ code }) => code === 'invalid-setting');
    if (idle.length > 0) throw new InputError(idle);
  }
}

/** An override may reach into a kit or through several files, so each design that it changes is written out in full. */
function designChanges(before: SceneDraft, after: SceneDraft, write: (node: Node) => unknown): Change[] {
  const spell = (design: DesignDraft | undefined) =>
    design && {
      chassis: design.chassis && write(design.chassis),
      ground: design.ground && write(design.ground),
      parts: Object.fromEntries([...design.parts].map(([id, part]) => [id, write(part)])),
      wires: wiresOf(design),
      layout: design.layout.size > 0 ? write({ place: {}, entries: design.layout }) : undefined,
    };
  const changes: Change[] = [];
  const taken = new Set(entriesOf(get(after.root, 'designs')).keys());
  const keys = new Map<DesignDraft, string>();
  for (const [index, design] of after.declared.entries()) {
    keys.set(design, design.name);
    const value = spell(design);
    if (!isSame(spell(before.declared[index]), value)) changes.push({ at: ['designs', design.name], value });
  }
  for (const [index, { id, design }] of after.robots.entries()) {
    if (!design || after.declared.includes(design)) continue;
    const value = spell(design);
    if (isSame(spell(before.robots[index].design), value)) continue;
    if (!keys.has(design)) {
      const key = freeName(`${id}-design`, (name) => taken.has(name));
      taken.add(key);
      keys.set(design, key);
      changes.push({ at: ['designs', key], value });
    }
    changes.push({ at: ['robots', index, 'design'], value: keys.get(design) });
  }
  return changes;
}

function wiresOf({ wiring, parts }: DesignDraft): unknown[] {
  const written = wiring.flatMap((step) => (step.type === 'wire' ? [toData(step.wire)] : []));
  if (written.length === wiring.length) return written;
  // Only the parts can say which cores of a cable are left once some pins have been cleared.
  const [kinds, problems] = [new Map(PART_KINDS.map((kind) => [kind.type, kind])), new Problems()];
  const table = new Map([...parts].map(([id, node]) => [id, readPart(id, node, kinds, problems)]));
  const wires = readWiring(wiring, table, problems);
  if (problems.count > 0) problems.throwAll();
  return wires.map((wire) => (wire.resistance === 0 ? [wire.from, wire.to] : wire));
}
