// What the browser tests and the screenshot share.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { fromRoot } from './tools.js';

/** The program that an environment variable names, or else the first of these on PATH. */
function findProgram(variable, names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path =
    process.env[variable] ?? names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`No ${names[0]} on PATH: install it, or set ${variable} to where it is.`);
  return path;
}

export const findFirefox = () => findProgram('FIREFOX_PATH', ['firefox-esr', 'firefox', 'firefox.exe']);

/** Chromium heeds only one such list, so this has Playwright's own in it: what calls home, and what upsets a driver. */
const DISABLED_FEATURES = [
  // Each new window would load these pages for its address bar, which is a quarter of the cost of a short test.
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,PreloadTopChromeWebUI',
  'AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
  'AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,PaintHolding,SuppressFullscreenFromUnfocusedView',
  'TcpPortRandomizationWin,ThirdPartyStoragePartitioning',
];

export function launchChromium(extraArgs = []) {
  const executablePath = findProgram('CHROMIUM_PATH', ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']);
  // Without a graphics card, WebGL runs in software only if this allows it.
  const args = ['--enable-unsafe-swiftshader', '--disable-quic', `--disable-features=${DISABLED_FEATURES}`];
  return chromium.launch({ executablePath, args: [...args, ...extraArgs] });
}

/** Serves a folder on loopback as any static host would. */
export async function serveFolder(folder, headers = {}) {
  const setHeaders = (response) => response.setHeaders(new Headers(headers));
  const server = createServer(sirv(folder, { setHeaders }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

/** Runs the built `voltarena view` on a free port until `close`. */
export async function startView(...args) {
  const child = spawn(process.execPath, [fromRoot('dist/cli.js'), 'view', '--port', '0', '--no-open', ...args]);
  let errors = '';
  child.stderr.on('data', (chunk) => {
    errors += chunk;
  });
  const closed = once(child, 'close');
  for await (const url of createInterface(child.stdout)) return { url, close: () => child.kill() };
  const [status] = await closed;
  throw new Error(`voltarena view stopped with status ${status}: ${errors}`);
}
