import { expect, test } from 'vitest';
import { palettes } from '../../src/render/palette.ts';
import {
  drop,
  findColour,
  numberOf,
  pause,
  press,
  showViews,
  stillPicture,
  textOf,
  untilOpen,
  untilRunning,
  useBrowser,
  writeFiles,
} from './harness.ts';
import { carScene, DRIVE } from './scenes.ts';

const visit = useBrowser();
const { light, dark } = palettes;

const arena = (page) => page.getByRole('img', { name: 'The arena' });
const find = async (page, colour) => findColour(page, await stillPicture(arena(page)), colour);

async function pictureAfterReset(page) {
  await press(page, 'Reset');
  await expect.poll(() => numberOf(page, 'steps')).toBe(0);
  return stillPicture(arena(page));
}

/** A car that stands 0.5 m east and 0.25 m north of the middle of its arena. */
async function visitParkedCar(options) {
  const page = await visit({ ...options, drawn: false });
  const scene = carScene({ seconds: 0.1, robot: { x: 0.5, y: 0.25, controller: undefined } });
  await drop(page, writeFiles({ 'car.json': scene }).paths);
  await page.getByText('The run ended').waitFor();
  await press(page, 'Dismiss');
  await showViews(page);
  return page;
}

test('the maze has walls, a mouse, its rays and its trail, in both themes; a reset wipes the trail', async () => {
  const page = await visit({ colorScheme: 'dark' });
  await untilRunning(page);
  const start = await pictureAfterReset(page);
  await press(page, 'Play');
  await expect.poll(() => numberOf(page, 'time')).toBeGreaterThan(2);
  await pause(page);
  await press(page, 'Follow the robot');
  for (let i = 0; i < 3; i++) await press(page, 'Zoom in');
  for (const palette of [dark, light]) {
    const picture = await stillPicture(arena(page));
    for (const colour of [palette.wall, palette.noted, palette.robots[0], palette.ray, palette.trail]) {
      expect((await findColour(page, picture, colour)).count, colour.toString(16)).toBeGreaterThan(10);
    }
    await press(page, palette === dark ? 'Light theme' : 'Dark theme');
  }
  await press(page, 'Show the whole arena');
  expect((await pictureAfterReset(page)) === start).toBe(true);
});

test('north is up; a drag, the wheel, follow and fit move the picture as they should', async () => {
  const page = await visitParkedCar();
  const box = await arena(page).boundingBox();
  const fitted = await find(page, light.robots[0]);
  expect((fitted.x - box.width / 2) / (box.height / 2 - fitted.y)).toBeCloseTo(0.5 / 0.25, 0);

  await page.mouse.move(300, 400);
  await page.mouse.down();
  await page.mouse.move(180, 480, { steps: 4 });
  await page.mouse.up();
  const dragged = await find(page, light.robots[0]);
  expect(Math.hypot(dragged.x - fitted.x + 120, dragged.y - fitted.y - 80)).toBeLessThan(2);

  await page.mouse.move(box.x + dragged.x, box.y + dragged.y);
  await page.mouse.wheel(0, -240);
  await expect.poll(async () => (await find(page, light.robots[0])).count).toBeGreaterThan(2 * dragged.count);
  const zoomed = await find(page, light.robots[0]);
  expect(Math.hypot(zoomed.x - dragged.x, zoomed.y - dragged.y)).toBeLessThan(3);

  await press(page, 'Follow the robot');
  const followed = await find(page, light.robots[0]);
  expect(Math.hypot(followed.x - box.width / 2, followed.y - box.height / 2)).toBeLessThan(10);

  await press(page, 'Show the whole arena');
  expect(await find(page, light.robots[0])).toEqual(fitted);
});

test('on a phone nothing overflows, the canvas has the screen’s density, and a pinch zooms', async () => {
  const phone = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const page = await visitParkedCar(phone);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await arena(page).evaluate((canvas) => canvas.width)).toBe(720);

  const before = await find(page, light.robots[0]);
  const [x, y] = [before.x / 2, (await arena(page).boundingBox()).y + before.y / 2];
  const browser = await page.context().newCDPSession(page);
  const fingers = (apart) => [-1, 1].map((side) => ({ x: x + side * apart, y }));
  await browser.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(30) });
  await browser.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(60) });
  await browser.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  // Twice the size is four times the area.
  await expect.poll(async () => (await find(page, light.robots[0])).count / before.count).toBeCloseTo(4, 0);

  await page.setViewportSize({ width: 500, height: 740 });
  await expect.poll(() => arena(page).evaluate((canvas) => canvas.width)).toBe(1000);
});

test('two thousand cars are drawn, and a click selects one', async () => {
  const page = await visit();
  const scene = carScene({ arena: { density: 0.1 }, robot: { count: 2000 } });
  scene.robots.push({ id: 'middle', design: 'car', x: 0, y: 0 });
  await drop(page, writeFiles({ 'crowd.json': scene, 'drive.js': DRIVE }).paths);
  await untilOpen(page, 'crowd.json');
  await untilRunning(page);
  await press(page, 'Reset');
  await expect.poll(() => numberOf(page, 'steps')).toBe(0);
  await arena(page).click();
  await expect.poll(() => textOf(page, 'robot')).toBe('middle');

  await page.getByRole('radio', { name: 'design', exact: true }).click();
  for (let i = 0; i < 4; i++) await press(page, 'Zoom in');
  const { width, height } = await arena(page).boundingBox();
  // The cars cover a tenth of the floor, and their parts hide some of each chassis.
  const share = (await find(page, light.robots[0])).count / (width * height);
  expect(share).toBeGreaterThan(0.03);
  expect(share).toBeLessThan(0.12);
  await press(page, 'Dark theme');
  expect((await find(page, dark.robots[0])).count / (width * height)).toBeGreaterThan(0.03);
});
