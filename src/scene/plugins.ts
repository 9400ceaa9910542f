import type { PartKind } from '../../systems/part-kind.ts';
import { Linker } from '../control/linker.ts';
import { PART_KINDS } from '../parts/catalogue.ts';
import * as pluginApi from '../plugin-api.ts';
import type { Plugin } from '../simulation/plugin.ts';
import type { Kinds } from './parts.ts';
import { messageOf, type Problems } from './problems.ts';
import type { ResolveOptions } from './resolve.ts';
import { pathOf, type SceneFiles } from './scene-files.ts';
import { itemsOf, type Node, textOf } from './tree.ts';
import { clipped, show } from './wording.ts';

const FAILED = 'plugin-failed';
const UNTRUSTED =
  'a plugin becomes part of the engine, so it cannot run in the sandbox: remove it, or if you trust it, run without the sandbox';

function refuseRandom(): never {
  throw new Error(
    "a plugin has no Math.random, because a reset could not repeat it: keep a stream's state in a column",
  );
}

function isKind(kind: Partial<PartKind> | null | undefined): boolean {
  const parses = typeof kind?.fields?.safeParse === 'function';
  return parses && typeof kind?.type === 'string' && typeof kind.build === 'function';
}

function faultOf(value: unknown): string | undefined {
  const { parts, systems, setup } = (value ?? {}) as Plugin;
  if (typeof value !== 'object' || (parts ?? systems ?? setup) === undefined) {
    return 'is not a plugin: write export default { parts: […], systems: […] }';
  }
  if (parts !== undefined && !(Array.isArray(parts) && parts.every(isKind))) {
    return 'has "parts" that are not a list of kinds: make each with definePart({ type, description, fields, build })';
  }
  if (systems !== undefined && !Array.isArray(systems)) return 'has "systems" that are not a list: put them in […]';
  if (systems?.some((system) => typeof system?.run !== 'function'))
    return 'has a system without a "run": write each as { name, phase, run(world) {…} }';
  return setup === undefined || typeof setup === 'function' ? undefined : 'has a "setup" that is not a function';
}

function readPlugin(
  node: Node,
  linker: Linker,
  modules: Map<string, unknown>,
  files: SceneFiles,
  problems: Problems,
): Plugin | undefined {
  if (textOf(node) === undefined) {
    const fault = faultOf(node.value);
    return fault ? problems.error(FAILED, node, `${show(node.value)} ${fault}`) : (node.value as Plugin);
  }
  if (!files.open(node, 'module')) return undefined;
  const file = pathOf(node);
  const faults = linker.check(file);
  for (const { message, ...place } of faults) problems.error(FAILED, { place }, message);
  if (faults.length > 0) return undefined;
  let plugin: unknown;
  try {
    // Standard output is kept for results.
    if (!modules.has(file)) modules.set(file, linker.run(file, console.error, refuseRandom));
    const exported = Object(modules.get(file));
    plugin = exported.default ?? exported;
  } catch (error) {
    return problems.error(FAILED, { place: { file, ...linker.locate(error) } }, clipped(messageOf(error)));
  }
  const fault = faultOf(plugin);
  return fault ? problems.error(FAILED, { place: { file, line: 1 } }, `what it exports ${fault}`) : (plugin as Plugin);
}

/** The plugins given in code, then the scene's, and every kind of part that they and the engine know. */
export function readPlugins(
  list: Node | undefined,
  { plugins: given = [], pluginModules = new Map() }: ResolveOptions,
  files: SceneFiles,
  problems: Problems,
): { plugins: Plugin[]; kinds: Kinds } {
  const before = problems.count;
  const linker = new Linker(files.all, pluginApi);
  const kinds = new Map(PART_KINDS.map((kind) => [kind.type, kind]));
  const plugins: Plugin[] = [];
  const seen = new Set<unknown>();
  const listed = files.sandbox ? [] : itemsOf(list);
  for (const node of files.sandbox ? itemsOf(list) : []) problems.error('sandbox', node, UNTRUSTED);
  for (const node of [...given.map((value) => ({ place: { key: 'plugins' }, value })), ...listed]) {
    const identity = textOf(node) === undefined ? node.value : pathOf(node);
    if (seen.has(identity)) continue;
    seen.add(identity);
    const plugin = readPlugin(node, linker, pluginModules, files, problems);
    if (plugin) plugins.push(plugin);
    for (const kind of plugin?.parts ?? []) {
      if ((kinds.get(kind.type) ?? kind) === kind) kinds.set(kind.type, kind);
      else problems.error('duplicate', node, `there is a type ${show(kind.type)} already: give yours another name`);
    }
  }
  return { plugins, kinds: problems.count > before ? Object.assign(kinds, { partial: true }) : kinds };
}
