import type { Linker, LinkFault } from '../control/linker.ts';
import type { SceneDraft } from './draft.ts';
import { normalisePath } from './paths.ts';
import { pathOf, type SceneFiles } from './scene-files.ts';
import { entriesOf, get, itemsOf, type Node } from './tree.ts';

/** Why a function or an object that code passed in cannot be part of a sandboxed scene. */
export const NOT_IN_A_FILE = 'is given as code, which the sandbox cannot take in: put it in a file, and name that';

/** The values that name or hold the code of a run: its plugins, its controllers and its measures' modules. */
export function codeOf({ root, robots }: SceneDraft): (Node | undefined)[] {
  const ofGoals = [...entriesOf(get(root, 'goals')).values()].map((goal) => get(goal, 'measure'));
  return [
    ...itemsOf(get(root, 'plugins')),
    ...robots.map(({ node }) => get(node, 'controller')),
    ...[...entriesOf(get(root, 'measures')).values(), ...ofGoals].map((measure) => get(measure, 'module')),
  ];
}

/** With its closing slash, or empty for the working folder. */
const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1);

function isWithin(path: string, folder: string): boolean {
  if (!path.startsWith(folder)) return false;
  const rest = path.slice(folder.length);
  return !rest.startsWith('../') && (folder !== '' || !/^(\/|[a-z][a-z\d+.-]*:)/i.test(rest));
}

/** An import is a way to read a file, so sandboxed code may import only from its scene's folder, or else its own. */
function strayImports(node: Node, linker: Linker): LinkFault[] {
  const entry = pathOf(node);
  const named = node.place.file === undefined ? undefined : folderOf(normalisePath(node.place.file));
  const folder = named !== undefined && isWithin(entry, named) ? named : folderOf(entry);
  return [...linker.reach(entry)]
    .filter(([file]) => isWithin(file, folder))
    .flatMap(([file, module]) =>
      (module?.imports ?? [])
        .filter(({ path }) => path !== undefined && !isWithin(path, folder))
        .map(({ specifier, line }) => {
          const message = `cannot import "${specifier}" in the sandbox, as it is outside ${folder || './'}: move it there`;
          return { file, line, message };
        }),
    );
}

/** What would keep the module that a value names from running. */
export function checkModule(node: Node, linker: Linker, files: SceneFiles): LinkFault[] {
  const stray = files.sandbox ? strayImports(node, linker) : [];
  return stray.length > 0 ? stray : linker.check(pathOf(node));
}
