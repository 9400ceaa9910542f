import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { fromDist } from '../batch/engine.ts';
import { InputError } from '../scene/problem.ts';
import { refusal } from './exit.ts';
import { wholeNumber } from './flag-values.ts';
import { addMmsOptions, type MmsFlags, mmsOptionsOf } from './mms-options.ts';
import { addRowOption, addSceneOptions, loadFromOptions, SCENE_FILE, type SceneOptions } from './scene-options.ts';
import type { Served, Site } from './view-server.ts';

type ViewOptions = SceneOptions & MmsFlags & { mms?: string; port?: number; open: boolean };

/** Tried first, so that the browser finds the page's settings again. */
const USUAL_PORT = 4680;

export function addViewCommand(program: Command): void {
  const command = program
    .command('view')
    .description('open a scene in the workbench, in your browser')
    .argument('[file]', `${SCENE_FILE} (default: a generated maze)`)
    .option(
      '--port <n>',
      `the port to listen on, or 0 for any (default: ${USUAL_PORT} if it is free)`,
      wholeNumber(0, 65535),
    )
    .option('--no-open', 'print the address without opening a browser');
  addMmsOptions(addSceneOptions(addRowOption(command)));
  command.action(view);
}

async function view(file: string | undefined, options: ViewOptions): Promise<void> {
  const path = file ?? fromDist('../scenes/maze.json');
  const mms = mmsOptionsOf(options);
  const { SceneOnDisk } = await import('./view-scene.ts');
  const onDisk = new SceneOnDisk(path, options, fromDist('../scenes'));
  const { scene, bundle } = await onDisk.read();
  // A mistake in a file is left to the page, which shows it so that it can be mended. One in a flag is not.
  if (scene.unapplied?.some(({ code }) => code === 'invalid-setting')) throw new InputError(scene.unapplied);
  if (options.mms !== undefined) {
    const { tapeMms } = await import('./mms.ts');
    const taped = await tapeMms(bundle ?? (await loadFromOptions(path, options)), options.mms, mms);
    if (!taped) return;
    scene.loaded = { bundle: taped, force: scene.force };
  }
  // Unlike JSON, this keeps a binary maze's bytes and every number's bits.
  const { stringify } = await import('devalue');
  const app = fromDist('app');
  if (!existsSync(join(app, 'index.html'))) throw refusal('view', `the page is missing from ${app}: run npm run build`);

  const { url, update } = await listen({ app, name: scene.name, payload: stringify(scene) }, options.port);
  console.log(url);
  const follows = !scene.loaded && !options.bundle;
  if (follows) void onDisk.watch((changed) => update(stringify(changed)));
  console.error(
    `Showing ${scene.name} at the address above${follows ? ', and again whenever you save it' : ''}. Ctrl+C stops the server.`,
  );
  if (options.open) await openBrowser(url);
}

async function listen(site: Site, port: number | undefined): Promise<Served> {
  const { serveSite } = await import('./view-server.ts');
  try {
    return await serveSite(site, port ?? USUAL_PORT);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall !== 'listen') throw error;
    if (port === undefined) return serveSite(site, 0);
    const cause = code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${code})`;
    throw refusal('view', `port ${port} ${cause}: choose another with --port, or leave --port out`);
  }
}

/** A computer without a browser, as over SSH, is no reason to stop serving. */
async function openBrowser(url: string): Promise<void> {
  const apologise = () => console.error('No browser could be opened: go to the address yourself.');
  try {
    const { default: open } = await import('open');
    (await open(url)).on('error', apologise).on('exit', (status) => status && apologise());
  } catch {
    apologise();
  }
}
