import { afterAll, beforeAll, expect, test } from 'vitest';
import { palettes } from '../../src/render/palette.ts';
import { serveEmbed } from './embed-site.ts';
import { findColour, stillPicture, useBrowser } from './harness.ts';
import { carScene } from './scenes.ts';

const visit = useBrowser();

let site: { url: string; close(): void };
beforeAll(async () => {
  const files = {
    'index.html': '<!doctype html><div id="a"></div><div id="b"></div><script type="module" src="./main.js"></script>',
    'main.js': `
      import { createSimulation } from 'voltarena';
      import { mount, mountEnergyPlot } from 'voltarena/render';
      const scene = ${JSON.stringify(carScene({ robot: { x: 0, y: 0 } }))};
      scene.robots[0].controller = { loop: (robot) => ['left', 'right'].forEach((id) => robot.motor(id).drive(1)) };
      for (const box of [a, b]) box.style.width = '400px';
      Object.assign(window, { mount, mountEnergyPlot, sim: createSimulation(scene) });`,
  };
  site = await serveEmbed(files, ['index.html']);
});
afterAll(() => site?.close());

test('two views follow one simulation, mistakes are refused, one outlives the other, and robots come and go', async () => {
  const page = await visit({ url: site.url });
  await page.evaluate(async () => {
    window.views = [mount(a, sim), mount(b, sim, { theme: 'dark' })];
    await Promise.all(views.map((view) => view.ready));
  });
  const refusals = await page.evaluate(() =>
    [
      () => mount(null, sim),
      () => mountEnergyPlot(a, { robots: [] }),
      () => mount(a, sim, { theme: 'Dark' }),
      () => mount(a, sim, { interactive: 'no' }),
      () => views[1].setTheme('night'),
      () => views[1].zoom(),
    ].map((mistake) => {
      try {
        return mistake();
      } catch (error) {
        return error.message;
      }
    }),
  );
  expect(refusals.join('\n')).toMatch(/selector\n.*createSimulation.*\n"Dark".*\n"no".*\n"night".*\nzoom.*above 0/);
  const carIn = async (id, theme) => findColour(page, await stillPicture(page.locator(id)), palettes[theme].robots[0]);
  const start = await carIn('#b', 'dark');
  expect(Math.hypot(start.x - 200, start.y - 150)).toBeLessThan(3);
  expect((await carIn('#a', 'light')).count).toBeGreaterThan(100);

  await page.evaluate(() => {
    views[0].destroy();
    sim.step(120);
  });
  await expect.poll(async () => (await carIn('#b', 'dark')).x).toBeGreaterThan(start.x + 30);
  await page.evaluate(() => sim.reset());
  await expect.poll(() => carIn('#b', 'dark')).toEqual(start);
  expect(await page.locator('#a *').count()).toBe(0);

  await page.evaluate(() => sim.addRobots({ like: 'a', id: 'late', x: -0.6, y: 0 }));
  await expect.poll(async () => (await carIn('#b', 'dark')).count).toBeGreaterThan(1.6 * start.count);
  await page.evaluate(() => sim.removeRobots(['a']));
  await expect.poll(async () => (await carIn('#b', 'dark')).x).toBeLessThan(start.x - 90);
});

test('a view can be destroyed before it is ready, twice, and more often than a page has WebGL contexts', async () => {
  const page = await visit({ url: site.url });
  await page.evaluate(async () => {
    const lasting = mount(b, sim);
    for (let i = 0; i < 40; i++) {
      const view = mount(a, sim);
      if (i % 2 === 1) await view.ready;
      view.destroy();
      view.destroy();
      await view.ready;
    }
    await lasting.ready;
  });
  expect(await page.locator('#a *').count()).toBe(0);
  const picture = await stillPicture(page.locator('#b'));
  expect((await findColour(page, picture, palettes.light.robots[0])).count).toBeGreaterThan(100);
});
