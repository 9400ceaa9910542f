import { sketchesAmong } from '../../arduino/among.ts';
import { failure, type SketchCompiler } from '../../arduino/sketch.ts';
import { loadScene } from '../../scene/load.ts';
import { isBuilt } from '../project/content.ts';
import type { Work } from '../project/project.ts';
import type { Compiled } from '../run/opening.ts';

const SANDBOXED =
  'a sandboxed sketch, such as one that came by link, is never compiled here, for the compiler can read your files: if you trust it, press Save, unzip it, and open its scene with "voltarena view"';

/** Has `voltarena view` compile the sketches that have no machine code, or have changed since it was made. */
export async function compileSketches({ entry, files, sandbox }: Work, url: URL): Promise<Compiled> {
  const compile: SketchCompiler = async (sources, { board }) => {
    if (sandbox) return { problems: [failure(SANDBOXED)] };
    const body = JSON.stringify({ ...sources, board });
    const request = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body };
    const response = await fetch(url, request).catch(() => undefined);
    if (response?.ok) return response.json();
    return { problems: [failure((await response?.text()) ?? 'cannot be compiled: run "voltarena view" again')] };
  };
  const options = { read: async (path: string) => files.get(path), sketches: sketchesAmong(files, compile) };
  const bundled = Object.entries((await loadScene(entry, options)).files);
  return {
    built: new Map(bundled.flatMap(([path, { content }]) => (isBuilt(path) && content ? [[path, content]] : []))),
    problems: bundled.flatMap(([, { sketch, firmware }]) => (firmware ? [] : (sketch?.problems ?? []))),
  };
}
