import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { DesignInput } from '../scene/input.ts';
import { normalisePath } from '../scene/paths.ts';
import { refusal } from './exit.ts';
import { asArgument, missingFile, readInput, writeOutput } from './files.ts';
import { plain, printJson } from './output.ts';

interface ImportOptions {
  onto: string;
  as: 'scene' | 'design';
  controller?: string;
  out?: string;
  overwrite?: boolean;
  json?: boolean;
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description("put the circuit of a Wokwi diagram on a kit's chassis")
    .argument('<file>', "Wokwi's diagram.json")
    .option('--onto <kit>', 'the kit that gives the chassis, the battery and the motors', 'l298n-car')
    .addOption(new Option('--as <kind>', 'what to write').choices(['scene', 'design']).default('scene'))
    .option('--controller <file>', "the scene's sketch (default: sketch.ino beside the diagram, if it is there)")
    .option('--out <file>', 'where to write it (default: scene.json or design.json beside the diagram)')
    .option('--overwrite', 'replace that file if it exists')
    .option('--json', 'print the outcome as one JSON object')
    .action(importFile);
}

/** JSON with a line for each part and each wire. */
function format(value: unknown, indent = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const items = entries.map(([key, item]) => (isList ? '' : `${JSON.stringify(key)}: `) + format(item, `${indent}  `));
  const [open, close] = isList ? '[]' : '{}';
  const line = isList ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
  if (entries.every(([, item]) => typeof item !== 'object')) return line;
  return `${open}\n${items.map((item) => `${indent}  ${item}`).join(',\n')}\n${indent}${close}`;
}

function sceneAround(design: DesignInput, controller: string | undefined, out: string) {
  const path = controller && normalisePath(relative(dirname(resolve(out)), resolve(controller)));
  const robot = { id: 'car', design: 'car', x: 0, y: 0, yaw: 0, controller: path };
  return { version: 1, seconds: 30, arena: { width: 4, height: 3 }, designs: { car: design }, robots: [robot] };
}

async function importFile(file: string, options: ImportOptions): Promise<void> {
  const { onto, as, out = join(dirname(file), `${as}.json`), overwrite, json } = options;
  const content = await readInput(file);
  const { design, notes } = (await import('../formats/wokwi.ts')).importDiagram(content, file, onto);
  if (options.controller && !existsSync(options.controller)) throw missingFile(options.controller);
  const controller = options.controller ?? [join(dirname(file), 'sketch.ino')].find(existsSync);
  if (resolve(out) === resolve(file))
    throw refusal('unwritable-file', 'is the diagram itself: give --out another name', out);
  if (!overwrite && existsSync(out))
    throw refusal('unwritable-file', 'exists already: give --out another name, or add --overwrite', out);
  writeOutput(out, `${format(as === 'design' ? design : sceneAround(design, controller, out))}\n`);
  if (json) return printJson({ file: out, notes });
  const quoted = asArgument(out);
  const next =
    as === 'design' ? `SCENE --design ${quoted}` : `${quoted}${controller ? '' : ' --controller SKETCH.ino'}`;
  const lines = [`Wrote ${out}, on the chassis of ${onto}.`, ...notes.map((note) => `  - ${note}`)];
  console.log(plain([...lines, `To run it: voltarena run ${next}`].join('\n')));
}
