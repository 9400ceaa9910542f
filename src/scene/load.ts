import { sketchesAmong } from '../arduino/among.ts';
import type { SketchOpener } from '../arduino/sketch.ts';
import { readyRuntimes } from '../control/runtimes.ts';
import { decodeText } from '../formats/text.ts';
import { openEntry } from './bare-files.ts';
import { isSceneBundle, type Override, type SceneBundle } from './bundle.ts';
import { FileLoader, type FileReader } from './file-loader.ts';
import { gather } from './gather.ts';
import type { SceneInput } from './input.ts';
import { isReplayName, normalisePath } from './paths.ts';
import { InputError } from './problem.ts';
import { type Setting, toOverride } from './settings.ts';

export interface LoadOptions {
  /** Values to replace, by dotted path. A file named here is relative to the working folder. */
  set?: readonly Setting[];
  seed?: number;
  seconds?: number | string;
  /** A file that replaces every robot's controller. */
  controller?: string;
  /** A key, a kit or a file that replaces every robot's design. */
  design?: string;
  read?: FileReader;
  /** The folder of stock scenes, whose `maze.json` runs a bare maze file, and `track.json` a track or a map. */
  stock?: string;
  /** Runs all the scene's code in the sandbox, and refuses plugins. */
  sandbox?: boolean;
}

/** With what only Voltarena's own callers give. */
export interface OwnLoadOptions extends LoadOptions {
  /** Left out, sketches are found through `read` alone, and none can be compiled. */
  sketches?: SketchOpener;
}

async function fetchFile(path: string): Promise<Uint8Array | undefined> {
  const response = await fetch(path);
  // Many servers answer for a missing file with their front page.
  const isPage = response.ok && response.headers.get('content-type')?.startsWith('text/html');
  if (response.status === 404 || isPage) return undefined;
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

function overridesOf({ set = [], seed, seconds, controller, design }: LoadOptions): Override[] {
  if (!Array.isArray(set) || !set.every((pair) => Array.isArray(pair) && typeof pair[0] === 'string')) {
    const message = "must be a list of pairs: write it like [['robots.0.count', 100]]";
    throw new InputError([{ severity: 'error', code: 'invalid-setting', key: 'set', message }]);
  }
  const flags = [
    { path: 'seed', value: seed, flag: '--seed' },
    { path: 'seconds', value: seconds, flag: '--seconds' },
    { path: 'robots.*.controller', value: controller, flag: '--controller' },
    { path: 'robots.*.design', value: design, flag: '--design' },
  ];
  return [...flags.filter(({ value }) => value !== undefined), ...set.map(toOverride)];
}

function sketchOpenerOf({ sketches, read = fetchFile, sandbox }: OwnLoadOptions): SketchOpener {
  if (sketches) return (path, target) => sketches(path, { ...target, sandbox });
  return async (path, target) => (await import('../arduino/open.ts')).openSketch(path, target, { read });
}

async function readBundle(source: string | URL | SceneInput, options: OwnLoadOptions): Promise<SceneBundle> {
  const loader = new FileLoader(options.read ?? fetchFile);
  const isFile = typeof source === 'string' || source instanceof URL;
  if (!isFile) return gather(source, overridesOf(options), loader, sketchOpenerOf(options));
  const path = normalisePath(String(source));
  const { content } = await loader.peek(path);
  if (content !== undefined && isReplay(path, content)) return openReplay(content, path, options);
  const [entry, implied] = await openEntry(path, loader, options.stock);
  return gather(entry, [...implied, ...overridesOf(options)], loader, sketchOpenerOf(options));
}

const isReplay = (path: string, content: string | Uint8Array) =>
  isReplayName(path) || /^\s*\{"format":"voltarena-replay"/.test(decodeText(content.slice(0, 128)));

/** A replay reads nothing but what it holds, unless an option names another file. */
async function openReplay(content: string | Uint8Array, path: string, options: OwnLoadOptions): Promise<SceneBundle> {
  const { scene, recorded, mms } = (await import('../replay/read.ts')).readReplay(content, path);
  const files = new Map(scene.files);
  const given = overridesOf(options);
  const fallback = given.length > 0 ? (options.read ?? fetchFile) : undefined;
  const loader = new FileLoader(async (file) => (files.has(file) ? files.get(file)?.content : fallback?.(file)));
  const held = sketchesAmong(new Map(scene.files.map(([name, file]) => [name, file.content])));
  const named = fallback && sketchOpenerOf({ ...options, sandbox: options.sandbox || scene.sandbox });
  const openSketch: SketchOpener = async (...sketch) => (await held(...sketch)) ?? named?.(...sketch);
  const bundle = await gather(scene.entry, [...scene.overrides, ...given], loader, openSketch);
  return { ...bundle, recorded, ...(scene.sandbox && { sandbox: true }), ...(mms && { mms }) };
}

/**
 * Reads a scene and every file that it needs, and runs none of them. It throws an `InputError` if the scene itself
 * cannot be read. Any other problem is kept in the bundle, to be reported with the rest when the scene is resolved.
 *
 * Given a bundle, as from another thread, it only imports what that runs on. `sandbox` can then be added to it, but
 * never taken away.
 */
export async function loadScene(
  source: string | URL | SceneInput | SceneBundle,
  options: OwnLoadOptions = {},
): Promise<SceneBundle> {
  if (isSceneBundle(source) && overridesOf(options).length > 0) {
    throw new TypeError('This scene is loaded already: to change it, call set() on its simulation, or load it again.');
  }
  const read = isSceneBundle(source) ? source : await readBundle(source, options);
  const bundle: SceneBundle = options.sandbox ? { ...read, sandbox: true } : read;
  await readyRuntimes(bundle);
  return bundle;
}
