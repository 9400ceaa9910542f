import { existsSync, lstatSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import { fromDist } from '../batch/engine.ts';
import { writeWhole } from '../batch/files.ts';
import { refusal } from './exit.ts';
import { asArgument } from './files.ts';
import { plain } from './output.ts';

const PACKAGE = fromDist('..');

/** Controllers are compiled a file at a time, and have the language's own globals and a console. */
const COMPILER_OPTIONS = {
  target: 'es2022',
  module: 'preserve',
  moduleResolution: 'bundler',
  allowImportingTsExtensions: true,
  isolatedModules: true,
  noEmit: true,
  strict: true,
  skipLibCheck: true,
};

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('start a project: a scene, a controller, and what an editor needs to complete them')
    .argument('<dir>', 'its folder, which is made if need be')
    .action(init);
}

/** The package as an editor will find it from a folder, if it is installed there or above. */
function installedFor(folder: string): string | undefined {
  const installed = join(folder, 'node_modules', 'voltarena');
  if (existsSync(join(installed, 'package.json'))) return installed;
  return dirname(folder) === folder ? undefined : installedFor(dirname(folder));
}

/** With forward slashes. It is absolute only if it is on another drive. */
function pathFrom(folder: string, target: string): string {
  const path = relative(folder, target).replaceAll('\\', '/');
  return isAbsolute(path) || path.startsWith('../') ? path : `./${path}`;
}

function filesFor(folder: string): Record<string, string> {
  const installed = installedFor(folder);
  const inPackage = (name: string) => pathFrom(folder, join(installed ?? PACKAGE, 'dist', name));
  const template = (name: string) => readFileSync(join(PACKAGE, 'template', name), 'utf8');
  const path = inPackage('scene.schema.json');
  const schema = isAbsolute(path) ? pathToFileURL(path).href : path.split('/').map(encodeURIComponent).join('/');
  // A command that is installed globally, or run from a clone, is not where TypeScript would look.
  const paths = installed ? undefined : { voltarena: [inPackage('types/src/index.d.ts')] };
  return {
    'scene.json': template('scene.json').replace('../dist/scene.schema.json', schema),
    'controller.ts': template('controller.ts'),
    'tsconfig.json': `${JSON.stringify({ compilerOptions: { ...COMPILER_OPTIONS, paths } }, undefined, 2)}\n`,
  };
}

function init(dir: string): void {
  const files = filesFor(resolve(dir));
  const lines: string[] = [];
  try {
    const isThere = (name: string) => lstatSync(join(dir, name), { throwIfNoEntry: false }) !== undefined;
    const taken = ['scene.json', 'controller.ts'].find(isThere);
    if (taken)
      throw refusal('unwritable-file', 'exists already, so nothing was written: name another folder', join(dir, taken));
    mkdirSync(dir || '.', { recursive: true });
    for (const [name, text] of Object.entries(files)) {
      const isKept = isThere(name);
      if (!isKept) writeWhole(join(dir, name), [text]);
      lines.push(`${isKept ? 'kept ' : 'wrote'} ${join(dir, name)}`);
    }
  } catch (error) {
    const { syscall, message } = Object(error);
    throw syscall ? refusal('unwritable-file', `cannot be written (${message}): name another folder`, dir) : error;
  }
  const scene = asArgument(join(dir, 'scene.json'));
  const isByNpx = process.env.npm_command === 'exec';
  const command = isByNpx || installedFor(process.cwd()) ? 'npx voltarena' : 'voltarena';
  console.log(
    plain([...lines, '', `Watch it:  ${command} view ${scene}`, `Grade it:  ${command} run ${scene}`].join('\n')),
  );
}
