// Builds dist/: the library and the command, then the scene's schema, the types and the page. With --lib, only the first two.
import { existsSync, rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { build } from 'vite';
import { buildSchema } from './build-schema.js';
import { buildLibrary } from './library.js';
import { withLicences } from './licences.js';
import { fromRoot, generateSources, runNode } from './tools.js';

const { values } = parseArgs({ options: { lib: { type: 'boolean' } } });

// In a clone, every `npx voltarena` links the folder afresh and so runs `prepare`, which would replace the build in use.
// So would the `npm pack` of the package's tests.
const { npm_lifecycle_event: event, npm_command: command, VOLTARENA_SKIP_BUILD: skipsBuild } = process.env;
const keepsBuild = event === 'prepare' && (command === 'exec' || (command === 'pack' && skipsBuild));
if (keepsBuild && existsSync(fromRoot('dist/app/index.html'))) process.exit(0);

generateSources();
await buildLibrary({ keepSeconds: values.lib ? 3600 : 0 });
if (!values.lib) {
  await buildSchema();
  rmSync(fromRoot('dist/types'), { recursive: true, force: true });
  runNode(fromRoot('node_modules/typescript/bin/tsc'), '--project', 'tsconfig.build.json');
  await build({ configFile: fromRoot('vite.config.ts'), logLevel: 'warn', ...withLicences() });
}
