import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type UserConfig } from 'vite';
import { constantBindings, ENGINE_MODULE } from './scripts/constant-bindings.ts';

export const fromRoot = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** The package's own name, as Node would resolve it, but to the source. */
export const sourceAliases = [
  { find: /^voltarena$/, replacement: fromRoot('src/node.ts') },
  { find: /^voltarena\/render$/, replacement: fromRoot('src/render/index.ts') },
];

const isPackage = (id: string) => !/^[.\0]|^voltarena(\/|$)/.test(id) && !isAbsolute(id);

/** Readable ES modules, all directly in `outDir`, so that `../scenes/` and `../package.json` resolve from each. */
export function moduleBuild(entries: Record<string, string>, outDir: string): UserConfig {
  const entry = Object.fromEntries(Object.entries(entries).map(([name, path]) => [name, fromRoot(path)]));
  return {
    root: fromRoot('.'),
    publicDir: false,
    logLevel: 'warn',
    resolve: { alias: sourceAliases },
    plugins: [constantBindings()],
    build: {
      outDir,
      // A client build would take `new URL('../scenes/', import.meta.url)` for an asset and inline it.
      ssr: true,
      target: 'es2022',
      minify: false,
      lib: { entry, formats: ['es'] },
      rolldownOptions: {
        external: isPackage,
        // Otherwise index.js would also export whatever the command imports from the code they share.
        preserveEntrySignatures: 'strict',
        output: {
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          // V8 folds a module's `const` into optimised code, but must reload a `var` at each use.
          topLevelVar: false,
          minifyInternalExports: false,
          // A simulation and all that it imports stay in one chunk, as calls between chunks are slower.
          codeSplitting: { groups: [{ name: 'engine', test: ENGINE_MODULE }] },
        },
      },
    },
  };
}

export default defineConfig(
  moduleBuild(
    {
      index: 'src/index.ts',
      node: 'src/node.ts',
      render: 'src/render/index.ts',
      cli: 'src/cli/main.ts',
      'sweep-runner': 'src/batch/runner.ts',
      'sweep-watchdog': 'src/batch/watchdog.ts',
    },
    'dist',
  ),
);
