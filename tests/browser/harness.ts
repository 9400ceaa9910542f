import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium, serveFolder } from '../../scripts/browser.js';
import { fromRoot } from '../../scripts/tools.js';

/**
 * Gives a file's tests a browser and the built page, on a static host and below its root. Any test whose page logs an
 * error, draws a warning from Pixi or asks another host for anything fails. Drawing in software takes most of these
 * tests' time, so those that never look at the picture pass `drawn: false`, which leaves it no room. A test that looks at
 * it only later passes that to `visit`, and then calls `showViews`.
 */
export function useBrowser(args = [], defaults = { drawn: true }) {
  let browser: Browser;
  let site: { url: string; close(): void };
  beforeAll(async () => {
    [browser, site] = await Promise.all([launchChromium(args), serveFolder(fromRoot('dist'))]);
  });
  afterAll(async () => {
    await browser?.close();
    site?.close();
  });

  return async function visit({
    scene = '',
    url = `${site.url}app/${scene && `?scene=${scene}`}`,
    drawn = defaults.drawn,
    ...options
  } = {}) {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
    const page = await context.newPage();
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.stack));
    page.on('console', (line) => {
      if (line.type() === 'error' || line.text().includes('PixiJS')) complaints.push(line.text());
    });
    context.on('request', (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) complaints.push(`asked for ${request.url()}`);
    });
    onTestFinished(async () => {
      await context.close();
      expect(complaints).toEqual([]);
    });
    await page.goto(url);
    if (!drawn) await styleViews(page, 'display: none');
    return page;
  };
}

/** By a sheet that is built in code, since the policy of `voltarena view` refuses a style element. */
export function styleViews(page, style) {
  return page.evaluate((style) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`.view, div.close-up { ${style} }`);
    document.adoptedStyleSheets = [sheet];
  }, style);
}

export async function showViews(page) {
  await styleViews(page, '');
  // The scale bar comes with the first drawing.
  await page.getByTestId('scale').waitFor();
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const textOf = (page, id) => page.getByTestId(id).textContent();
export const numberOf = async (page, id) => Number((await textOf(page, id)).replaceAll(',', ''));

export const untilRunning = (page) => expect.poll(() => numberOf(page, 'time')).toBeGreaterThan(0);
export const untilOpen = (page, name) => expect.poll(() => textOf(page, 'scene')).toBe(name);

/** The hash shows once the worker has stopped. */
export async function pause(page) {
  await press(page, 'Pause');
  await page.getByTestId('hash').waitFor({ state: 'attached' });
}

const HIDE_OVERLAYS = '.camera, .scale, .notices, .legend { visibility: hidden }';

/** What an element looks like once it has stopped changing, as a PNG in base 64. */
export async function stillPicture(locator) {
  for (let before = ''; ; ) {
    const now = await locator.screenshot({ style: HIDE_OVERLAYS }).then(
      (png) => png.toString('base64'),
      (error) => {
        // One that was replaced meanwhile has not stopped changing.
        if (!error.message.includes('not attached')) throw error;
      },
    );
    if (now && now === before) return now;
    before = now;
  }
}

/** How many pixels of a picture have about this colour, and where their middle is. */
export function findColour(page, picture, colour) {
  return page.evaluate(
    async ([picture, colour]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0))]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas.drawImage(image, 0, 0);
      const { data } = canvas.getImageData(0, 0, image.width, image.height);
      const wanted = [colour >> 16, (colour >> 8) & 255, colour & 255];
      let [count, x, y] = [0, 0, 0];
      for (let pixel = 0; 4 * pixel < data.length; pixel++) {
        if (wanted.some((value, channel) => Math.abs(data[4 * pixel + channel] - value) > 28)) continue;
        count++;
        x += pixel % image.width;
        y += Math.floor(pixel / image.width);
      }
      return { count, x: x / count, y: y / count };
    },
    [picture, colour],
  );
}

/** Writes files into a new folder that goes when the test ends, and gives the folder and their paths. */
export function writeFiles(files) {
  const folder = mkdtempSync(join(tmpdir(), 'voltarena page '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const paths = Object.entries(files).map(([name, content]) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content.constructor === Object ? JSON.stringify(content, null, 2) : content);
    return path;
  });
  return { folder, paths };
}

/** Drags files or folders from the disk onto the page, as the operating system would. */
export async function drop(page, paths) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  await browser.send('Input.dispatchDragEvent', { type: 'dragEnter', x: 200, y: 30, data });
  await browser.send('Input.dispatchDragEvent', { type: 'dragOver', x: 200, y: 30, data });
  await page.getByText('Drop to run').waitFor();
  await browser.send('Input.dispatchDragEvent', { type: 'drop', x: 200, y: 30, data });
  await page.getByText('Drop to run').waitFor({ state: 'hidden' });
}

export function runCommand(...args) {
  const command = [fromRoot('dist/cli.js'), 'run', ...args, '--json'];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8', stdio: 'pipe' }));
}
