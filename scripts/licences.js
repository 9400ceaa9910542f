// The page is bundled with other people's packages, whose licences ask that their notices go with it. Vite's own
// `build.license` sees neither the workers nor the font.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from './tools.js';

/** These reach the page as a font file and as embedded bytes, and so are among no chunk's modules. */
const EMBEDDED = ['@fontsource-variable/inter', '@jitl/quickjs-wasmfile-release-sync'];
const PACKAGE_FOLDER = /^[^\0]*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`== ${name} ${version} (${license}), whose source is on the npm registry`, ...texts].join('\n\n');
}

/** Vite settings with which a build also writes licences.txt. */
export function withLicences() {
  const folders = new Set(EMBEDDED.map((name) => fromRoot(`node_modules/${name}`)));
  const gather = {
    name: 'gather-licences',
    generateBundle(_, bundle) {
      const ids = Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds);
      for (const folder of ids.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? [])) folders.add(folder);
    },
  };
  // The workers are bundled before the page is.
  const write = {
    name: 'write-licences',
    generateBundle() {
      const source = `${[...folders].map(noticeOf).sort().join('\n\n')}\n`;
      this.emitFile({ type: 'asset', fileName: 'licences.txt', source });
    },
  };
  return { plugins: [gather, write], worker: { plugins: () => [gather] } };
}
