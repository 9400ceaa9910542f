import { readFile } from 'node:fs/promises';
import { uneval } from 'devalue';
import { createServer, defineConfig, type Plugin } from 'vite';
import { generateSources } from './scripts/tools.js';
import { fromRoot } from './vite.lib.config.ts';

/**
 * Importing `scenes/NAME.json?loaded` gives that scene's bundle, as `loadScene` would make it in the page. The first
 * view then needs no TypeScript compiler, which is a sixth of its size.
 */
function loadedScenes(): Plugin {
  const prefix = '\0loaded:';
  return {
    name: 'loaded-scenes',
    enforce: 'pre',
    resolveId(id) {
      const name = /\/scenes\/([^/]+)\.json\?loaded$/.exec(id)?.[1];
      return name && prefix + name;
    },
    async load(id) {
      if (!id.startsWith(prefix)) return;
      const read = async (path: string) => {
        const text = await readFile(fromRoot(`scenes/${path}`), 'utf8').catch(() => undefined);
        if (text !== undefined) this.addWatchFile(fromRoot(`scenes/${path}`));
        return text;
      };
      // It listens on no port: it is only here to run the loader's TypeScript.
      const runner = await createServer({
        root: fromRoot('.'),
        configFile: false,
        server: { middlewareMode: true, ws: false, watch: null },
        optimizeDeps: { noDiscovery: true },
        cacheDir: fromRoot('node_modules/.vite-loader'),
      });
      try {
        const { loadScene } = await runner.ssrLoadModule(fromRoot('src/scene/load.ts'));
        return `export default ${uneval(await loadScene(`${id.slice(prefix.length)}.json`, { read }))};`;
      } finally {
        await runner.close();
      }
    },
  };
}

/**
 * The page and each worker are bundled apart, and all three can load a scene. Only the simulation's worker runs one,
 * so the others go without the sandbox, which is 730 kB.
 */
function oneSandbox(): Plugin {
  const absent = '\0no-sandbox';
  let runsScenes = false;
  return {
    name: 'one-sandbox',
    apply: 'build',
    enforce: 'pre',
    buildStart({ input }) {
      runsScenes = Object.values(input).some((path) => /worker[\\/]main\.ts$/.test(path));
    },
    resolveId: (id) => (!runsScenes && id.endsWith('/sandbox/index.ts') ? absent : undefined),
    load: (id) => (id === absent ? 'throw new Error("Sandboxed code runs only in the simulation.");' : undefined),
  };
}

/** The page. Its base is relative, so dist/app works as a static site under any path. */
export default defineConfig({
  root: fromRoot('src/app'),
  base: './',
  cacheDir: fromRoot('node_modules/.vite'),
  plugins: [{ name: 'generated-sources', config: generateSources }, loadedScenes(), oneSandbox()],
  worker: {
    format: 'es',
    plugins: () => [loadedScenes(), oneSandbox()],
    rolldownOptions: { output: { topLevelVar: false } },
  },
  // The scanner does not follow `new Worker`, and finding the worker's packages late would reload the page.
  optimizeDeps: { entries: ['index.html', 'worker/main.ts'] },
  // The largest chunk is the sandbox, which loads on demand.
  build: { outDir: fromRoot('dist/app'), emptyOutDir: true, target: 'es2022', chunkSizeWarningLimit: 800 },
});
