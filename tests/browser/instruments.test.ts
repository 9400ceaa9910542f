import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromRoot } from '../../scripts/tools.js';
import {
  drop,
  findColour,
  numberOf,
  pause,
  press,
  runCommand,
  stillPicture,
  textOf,
  untilOpen,
  untilRunning,
  useBrowser,
  writeFiles,
} from './harness.ts';
import { carScene, DRIVE } from './scenes.ts';

const visit = useBrowser([], { drawn: false });

async function open(files, options = {}) {
  const written = writeFiles(files);
  const page = await visit(options);
  await drop(page, written.paths);
  await untilOpen(page, Object.keys(files)[0]);
  return { page, ...written };
}

const timelineOf = (page) => page.getByRole('slider', { name: 'Timeline' });
const speedOf = async (page) => Number.parseFloat(await page.getByTitle(/^Plot [\w-]+\.speed$/).textContent());
const keyOf = (page, name) => page.getByTestId(`plot ${name}`);
const plotted = async (page, name) =>
  Number.parseFloat((await keyOf(page, name).locator('b').textContent()).replace('−', '-'));

async function clickTimeline(page, share) {
  const { width, height } = await timelineOf(page).boundingBox();
  await timelineOf(page).click({ position: { x: share * width, y: height / 2 } });
}

/** Lets so many simulated seconds pass. */
async function runFor(page, seconds) {
  const until = (await numberOf(page, 'time')) + seconds;
  await expect.poll(() => numberOf(page, 'time')).toBeGreaterThan(until);
}

async function exported(page, format) {
  await press(page, 'Export');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: format }).click();
  return { name: (await download).suggestedFilename(), bytes: readFileSync(await (await download).path()) };
}

test('a car without a controller drives by keys, a gamepad and the stick, and not once its ground is cut', async () => {
  const scene = { seconds: 1, robots: [{ id: 'a', design: 'l298n-car', x: 0, y: 0, yaw: 0 }] };
  const { page } = await open({ 'car.json': scene });
  await page.getByText('The run ended').waitFor();
  await press(page, 'Drive');
  await page.getByText('Arrows, WASD or a gamepad').waitFor();
  await press(page, 'Plots');
  await press(page, 'Signals');
  await page.getByRole('checkbox', { name: 'yawRate rad/s' }).waitFor();
  await page.keyboard.type('a.yawrate');
  await page.keyboard.press('Enter');
  // That was typed into a field, and so its letters drove nothing.
  await page.keyboard.press('Escape');
  await runFor(page, 1.1);
  expect(await page.locator('.timeline .input').count()).toBe(0);

  await page.keyboard.down('w');
  await expect.poll(() => speedOf(page)).toBeGreaterThan(0.2);
  await page.keyboard.down('ArrowLeft');
  await expect.poll(() => plotted(page, 'a.yawRate')).toBeGreaterThan(0.5);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await expect.poll(() => speedOf(page)).toBe(0);
  for (const key of ['w', 'ArrowLeft']) await page.keyboard.up(key);

  const stick = await page.getByRole('img', { name: 'The left stick' }).boundingBox();
  await page.mouse.move(stick.x + stick.width / 2, stick.y + stick.height / 2);
  await page.mouse.down();
  await page.mouse.move(stick.x + 2 * stick.width, stick.y - stick.height);
  await expect.poll(() => plotted(page, 'a.yawRate')).toBeLessThan(-0.5);
  await page.mouse.up();
  await expect.poll(() => speedOf(page)).toBe(0);

  // Chromium has no way to plug one in. Away from the driver is −1 in the Gamepad API.
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { mapping: 'standard', axes: [0.05, -1, 0, 0], buttons: [] }];
  });
  await expect.poll(() => speedOf(page)).toBeGreaterThan(0.2);
  // The plot may still show the last turn. A stick that steered would keep it from settling.
  await expect.poll(() => plotted(page, 'a.yawRate')).toBeCloseTo(0, 1);
  expect(await speedOf(page)).toBeGreaterThan(0.2);
  await page.evaluate(() => delete navigator.getGamepads);

  const events = [{ time: 0, cut: ['bridge.GND', 'mcu.GND'] }];
  await drop(page, writeFiles({ 'cut.json': { ...scene, events } }).paths);
  await untilOpen(page, 'cut.json');
  await page.getByText('The run ended').waitFor();
  await page.keyboard.press('k');
  await page.getByText('Arrows, WASD or a gamepad').waitFor();
  await page.keyboard.down('ArrowUp');
  await page.locator('.timeline .input').waitFor();
  await runFor(page, 1);
  expect(await speedOf(page)).toBe(0);
  expect(await page.getByRole('region', { name: 'Messages' }).textContent()).toContain('mcu.GND');
});

test('a driven run repeats after scrubbing back, forks at a new input, and its replay outlasts a reload', async () => {
  const own = `export function loop(robot) {
    for (const side of ['left', 'right']) robot.motor(side).drive(robot.gamepad.leftY);
  }`;
  const { page, folder } = await open({ 'own.json': carScene({ seconds: 1000 }), 'drive.js': own });
  await runFor(page, 0.3);
  await press(page, 'Drive');
  await page.getByText('Arrows, WASD or a gamepad').waitFor();
  await page.keyboard.down('ArrowUp');
  await page.locator('.timeline .collision').first().waitFor();
  await page.keyboard.up('ArrowUp');
  await runFor(page, 0.2);
  await pause(page);
  const [steps, hash] = [await numberOf(page, 'steps'), await textOf(page, 'hash')];

  await clickTimeline(page, 0.05);
  await expect.poll(() => numberOf(page, 'steps')).toBeLessThan(0.1 * steps);
  await expect.poll(() => textOf(page, 'hash')).not.toBe(hash);
  const replay = join(folder, 'own.replay');
  writeFileSync(replay, (await exported(page, 'Replay')).bytes);
  expect(runCommand(replay)).toMatchObject({ steps, hash });
  await timelineOf(page).press('End');
  await expect.poll(() => textOf(page, 'hash')).toBe(hash);

  await clickTimeline(page, 0.02);
  await press(page, 'Step');
  await page.keyboard.press('[');
  await page.keyboard.press('[');
  await page.keyboard.press('[');
  await press(page, 'Play');
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press('s');
  await expect.poll(() => page.locator('.timeline .collision').count()).toBe(0);
  expect(Number(await timelineOf(page).getAttribute('aria-valuemax'))).toBeLessThan(steps / 120);

  await drop(page, [replay]);
  await untilOpen(page, 'own.replay');
  await page.waitForURL(/\?work=/);
  await page.reload();
  await page.getByRole('slider', { name: 'Speed' }).press('End');
  await expect.poll(() => textOf(page, 'hash')).toBe(hash);
});

test('scrubbing shows the past, playing on gives the same hash, and plots and exports match the command', async () => {
  const events = [{ time: 1.5, cut: ['bridge.OUT_A', 'left.POWER'] }];
  const { page, folder, paths } = await open({ 'car.json': carScene({ seconds: 2, events }), 'drive.js': DRIVE });
  const files = ['csv', 'mcap', 'wpilog'].map((format) => join(folder, `car.${format}`));
  // From the scene's own folder, since a recorded fault names its file as it was given.
  const command = [
    fromRoot('dist/cli.js'),
    'run',
    'car.json',
    '--json',
    ...files.flatMap((file) => ['--record', file]),
  ];
  const whole = JSON.parse(execFileSync(process.execPath, command, { cwd: folder, encoding: 'utf8', stdio: 'pipe' }));
  await page.getByText('The run ended').waitFor();
  expect(await textOf(page, 'hash')).toBe(whole.hash);
  expect(await page.locator('.timeline .fault').getAttribute('title')).toMatch(/^Fault at 1\.5\d s: left/);

  await clickTimeline(page, 0.5);
  await expect.poll(() => numberOf(page, 'time')).toBeCloseTo(1, 1);
  expect(await page.getByText('No wiring faults').count()).toBe(1);
  const half = runCommand(paths[0], '--seconds', String((await numberOf(page, 'steps')) / 120));
  await expect.poll(() => textOf(page, 'hash')).toBe(half.hash);
  expect(await numberOf(page, 'voltage')).toBeCloseTo(half.robots.a.parts.pack.voltage, 1.5);

  // These are picked after the run, so their past comes by replay.
  await page.getByTitle('Plot a.speed').click();
  await page.getByTitle('Plot a.pack.current').click();
  await expect.poll(() => plotted(page, 'a.speed')).toBeCloseTo(half.robots.a.speed, 2);
  for (const key of 'll') await page.keyboard.press(key);
  await expect.poll(() => numberOf(page, 'time')).toBe(2);
  await expect.poll(() => plotted(page, 'a.pack.current')).toBeCloseTo(whole.robots.a.parts.pack.current, 2);
  // The chart is made anew a frame after its units have come.
  await expect.poll(() => page.locator('.u-axis').allTextContents()).toEqual(['', 'm/s', 'A']);
  const picture = await stillPicture(page.locator('.u-over'));
  for (const colour of [0x0072b2, 0xc77700])
    expect((await findColour(page, picture, colour)).count).toBeGreaterThan(300);

  const { x, y, width } = await page.locator('.u-over').boundingBox();
  await page.mouse.move(x + 0.25 * width, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 0.75 * width, y + 20, { steps: 3 });
  await page.mouse.up();
  await page.getByRole('img', { name: 'from 0.50 s to 1.50 s' }).waitFor();
  await page.mouse.click(x + 0.1 * width, y + 20);
  await expect.poll(() => numberOf(page, 'time')).toBeCloseTo(0.6, 1);
  await timelineOf(page).press('PageDown');
  await expect.poll(() => numberOf(page, 'time')).toBeCloseTo(1.5, 1);
  await timelineOf(page).press('Shift+ArrowLeft');
  await expect.poll(() => numberOf(page, 'time')).toBeLessThan(0.6);

  for (const [index, format] of ['CSV', 'MCAP', 'WPILOG'].entries()) {
    const { name, bytes } = await exported(page, format);
    expect([name, bytes.equals(readFileSync(files[index]))]).toEqual([`car.${format.toLowerCase()}`, true]);
  }
  // A slow page may take a click before it has drawn the menu.
  const hasty = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export', exact: true }).evaluate(async (button) => {
    button.click();
    await Promise.resolve();
    document.querySelector('.export button[aria-busy]').click();
  });
  expect((await hasty).suggestedFilename()).toBe('car.csv');

  await press(page, 'Play');
  await page.getByText('The run ended').waitFor();
  expect([await numberOf(page, 'steps'), await textOf(page, 'hash')]).toEqual([whole.steps, whole.hash]);

  await press(page, 'Reset');
  await expect.poll(() => plotted(page, 'a.speed')).toBe(0);
  await press(page, 'Play');
  await untilRunning(page);
  await expect.poll(() => plotted(page, 'a.speed')).toBeGreaterThan(0);
});
