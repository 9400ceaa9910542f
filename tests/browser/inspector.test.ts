import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { fromRoot } from '../../scripts/tools.js';
import { drop, press, runCommand, textOf, untilOpen, untilRunning, useBrowser, writeFiles } from './harness.ts';
import { carScene, DRIVE, LAMP, SMALL_MAZE } from './scenes.ts';

const visit = useBrowser([], { drawn: false });

const region = (page, name) => page.getByRole('region', { name, exact: true });
const openTab = (page, name) => page.getByRole('radio', { name }).click();
const cellsOf = (page, name) => page.getByRole('row', { name }).locator('th, td').allTextContents();

test('the first view, with its worker and its font, is under 500 kB gzipped', async () => {
  const page = await visit();
  await untilRunning(page);
  await page.locator('.view canvas').waitFor({ state: 'attached' });
  const fetched = () => performance.getEntriesByType('resource').map(({ name }) => name);
  await expect.poll(async () => (await page.evaluate(fetched)).join()).toContain('/stage-');
  await page.waitForLoadState('networkidle');
  const [worker] = page.workers();
  const urls = new Set([
    page.url(),
    worker.url(),
    ...(await page.evaluate(fetched)),
    ...(await worker.evaluate(fetched)),
  ]);
  let bytes = 0;
  for (const url of urls) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  console.log(`the first view: ${Math.round(bytes / 1000)} kB gzipped, in ${urls.size} files`);
  expect(bytes).toBeLessThan(500_000);
});

test('the picker lists every shipped scene, and the address remembers the choice', async () => {
  const shipped = readdirSync(fromRoot('scenes'), { recursive: true })
    .filter((path) => path.endsWith('.json'))
    .map((path) => parse(readFileSync(join(fromRoot('scenes'), path), 'utf8')))
    .filter(({ robots, cloths }) => robots || cloths);
  const page = await visit({ scene: 'veer' });
  await untilOpen(page, 'scenes/veer.json');
  await page.getByRole('button', { name: /^Scene/ }).click();
  await page.getByRole('link').first().waitFor();
  const listed = await page.getByRole('link').allTextContents();
  expect(listed.sort()).toEqual(shipped.map(({ title, description }) => title + description).sort());

  await page.getByRole('link', { name: /^Brown-out/ }).click();
  await untilOpen(page, 'scenes/brownout.json');
  expect(new URL(page.url()).search).toBe('?scene=brownout');
  await page.getByRole('slider', { name: 'Speed' }).press('End');
  await region(page, 'Messages').getByRole('listitem').first().waitFor();
  await page.goBack();
  await untilOpen(page, 'scenes/veer.json');
  await drop(page, writeFiles({ 'small.txt': SMALL_MAZE }).paths);
  await untilOpen(page, 'small.txt');
  await page.waitForURL(/\?work=\w+$/);
});

test('the ledger, the goals and the memory agree with the command, and what a user wrote stays text', async () => {
  const html = '<img src=x>';
  const goals = { moves: { measure: 'a.speed', min: 0.01 }, flies: { measure: 'a.speed', min: 50 } };
  const controller = `${DRIVE}\nexport function setup(robot) { robot.memory['${html}'] = { note: '${html}', third: 1 / 3 }; }`;
  const scene = carScene({ seconds: 1, title: html, description: html, goals });
  const { paths } = writeFiles({ 'car.json': scene, 'drive.js': controller });
  const page = await visit({ scene: 'veer' });
  await drop(page, paths);
  await page.getByText('1 of 2 goals met').waitFor();
  await page.getByRole('row', { name: 'moves' }).waitFor();
  expect([(await cellsOf(page, 'moves'))[2], (await cellsOf(page, 'flies'))[2]]).toEqual(['Pass', 'Fail']);

  const { energy } = runCommand(writeFiles({ 'car.json': carScene({ seconds: 1 }), 'drive.js': DRIVE }).paths[0]).robots
    .a;
  await openTab(page, 'Energy');
  await page.getByRole('row', { name: 'Supplied' }).first().waitFor();
  const joules = (text) => Number.parseFloat(text) / (text.endsWith('mJ') ? 1000 : 1);
  expect(joules((await cellsOf(page, /^Supplied/))[2])).toBeCloseTo(energy.supplied, 1);
  expect(joules((await cellsOf(page, /^Driver/))[3])).toBeCloseTo(energy.losses.driver, 1);

  await openTab(page, 'Memory');
  await expect.poll(() => region(page, 'Robot').textContent()).toContain(`${html}note: ${html}\nthird: 0.3333`);
  expect(await page.locator('img[src=x]').count()).toBe(0);
});

test('a switch and a button work a lamp while it runs', async () => {
  const page = await visit({ scene: 'veer' });
  await drop(page, writeFiles({ 'lamp.json': LAMP }).paths);
  await untilOpen(page, 'lamp.json');
  await openTab(page, 'Parts');
  const lamp = page.getByRole('listitem').filter({ hasText: 'lamp' });
  const shows = (current) => expect.poll(() => lamp.textContent()).toContain(`current${current}`);
  await shows('0 A');
  await page.getByRole('switch', { name: 'main' }).click();
  // (5 V − 1.8 V) / (310 Ω + 10 Ω)
  await shows('10.0 mA');
  await page.getByRole('button', { name: 'stop' }).hover();
  await page.mouse.down();
  await shows('0 A');
  await page.mouse.up();
  await shows('10.0 mA');
  await press(page, 'Reset');
  await page.getByRole('switch', { name: 'main', checked: false }).waitFor();
});

test('a contest lists its runs, and ends by naming the best', async () => {
  const robots = [{ id: 'mouse', design: 'micromouse', controller: 'scenes/maze/mouse.ts' }];
  const scene = { rate: 250, arena: { maze: 'small.txt', contest: { maxRuns: 2 } }, robots };
  const { folder } = writeFiles({ 'contest.json': scene, 'small.txt': SMALL_MAZE, 'notes/empty.md': '' });
  const page = await visit({ scene: 'veer' });
  await page.getByRole('slider', { name: 'Speed' }).press('End');
  await drop(page, [folder]);
  const [, best] = /Best run ([\d.]+ s)/.exec(await page.getByText(/^Best run/).textContent());
  const [first, second] = [await cellsOf(page, 'Run 1'), await cellsOf(page, 'Run 2 best')];
  expect(second[1]).toBe(best);
  expect(Number.parseFloat(second[1])).toBeLessThan(Number.parseFloat(first[1]));
});

test('an arm, an elevator and a shooter are shown from the side, as they end up', async () => {
  const { hash, robots } = runCommand(fromRoot('scenes/mechanisms.json'));
  const { arm, lift, shooter } = robots.bench.parts;
  const page = await visit({ scene: 'mechanisms' });
  await page.getByRole('slider', { name: 'Speed' }).press('End');
  // A run shows a hash before it starts, too.
  await expect.poll(() => textOf(page, 'hash')).toBe(hash);
  const figure = (name) => page.getByRole('figure', { name, exact: true });
  expect(await figure('shooter').textContent()).toContain(`${shooter.shots} thrown`);
  expect(await figure('lift').textContent()).toContain(`${lift.position.toFixed(lift.position < 1 ? 3 : 2)} m`);
  // In SVG, y is down, so a raised arm turns the negative way.
  const turned = await figure('arm').locator('g').getAttribute('transform');
  expect(Number(/rotate\((.*)\)/.exec(turned)[1])).toBeCloseTo((-arm.angle * 180) / Math.PI, 3);
});
