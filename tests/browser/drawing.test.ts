import { expect, test } from 'vitest';
import { drop, press, textOf, untilOpen, useBrowser, writeFiles } from './harness.ts';

const visit = useBrowser([], { drawn: false });

/** The editor of this mode on a scene, worked in m. */
async function edit(mode, scene, options = {}) {
  const page = await visit(options);
  await drop(page, writeFiles({ 'scene.json': scene }).paths);
  await untilOpen(page, 'scene.json');
  await page.getByRole('radio', { name: mode }).click({ force: true });
  const pane = page.locator('.editor-pane');
  const settled = () => pane.locator('[aria-busy="false"]').waitFor();
  await settled();
  const pixelAt = (point) =>
    page.getByTestId('drawing').evaluate((drawing, [x, y]) => {
      const pixel = new DOMPoint(x, y).matrixTransform(drawing.getScreenCTM());
      return [pixel.x, pixel.y];
    }, point);
  const field = (name) => pane.getByLabel(name, { exact: true });
  return {
    page,
    pane,
    field,
    pixelAt,
    settled,
    shows: (name, value) => expect.poll(() => field(name).inputValue()).toBe(value),
    reads: (text) => expect.poll(() => textOf(page, 'reading')).toBe(text),
    click: async (point) => page.mouse.click(...(await pixelAt(point))),
    async drag(from, to) {
      await page.mouse.move(...(await pixelAt(from)));
      await page.mouse.down();
      await page.mouse.move(...(await pixelAt(to)), { steps: 3 });
      await page.mouse.up();
    },
    async type(name, text) {
      await field(name).click({ clickCount: 3 });
      await page.keyboard.type(`${text}\n`);
    },
  };
}

/** Each edit reloads the run and pauses it, so this presses Play whenever it can. */
async function playUntil(page, locator) {
  const play = page.getByRole('button', { name: 'Play', exact: true });
  const step = async () => {
    if (await locator.isVisible()) return true;
    if (await play.isVisible()) await play.click({ timeout: 1000 }).catch(() => {});
    return false;
  };
  await expect.poll(step, { timeout: 90_000, interval: 300 }).toBe(true);
}

test('wheels and a sensor go on an empty chassis, and fields take units', async () => {
  const { page, pane, field, shows, reads, click, drag, type } = await edit('Design', {
    robots: [{ design: { chassis: { mass: '500 g', length: '160 mm', width: '120 mm' } } }],
  });
  await drag([0.08, 0.06], [0.09, 0.07]);
  await shows('length', '180 mm');
  await shows('width', '140 mm');

  await press(pane, 'Wheel');
  await click([0.021, 0.069]);
  await reads('left-wheel: x 20 mm, y 70 mm, 0°');
  await pane.getByText('the centre of mass is behind its wheels').waitFor();
  await press(pane, 'Add a motor for it');
  await shows('motor', 'left');

  await type('radius', '3 kg');
  await pane.getByText('"3 kg" is a mass, not a length').waitFor();
  await click([0.02, -0.07]);
  await shows('id', 'right-wheel');
  await click([0.02, 0.07]);
  await shows('radius', '3 kg');
  await type('radius', '1.25 in');
  await type('id', 'right-wheel');
  await pane.getByText('the id "right-wheel" is taken').waitFor();
  await shows('id', 'right-wheel');
  await page.keyboard.press('Escape');

  // Its twin follows what is typed, dragged and nudged.
  await drag([0.02, 0.07], [0.01, 0.07]);
  await page.keyboard.press('ArrowLeft');
  await shows('x', '5 mm');
  await field('Selected').selectOption('right-wheel');
  await shows('x', '5 mm');
  await shows('radius', '1.25 in');

  await press(pane, 'Sensor');
  await click([0.09, 0]);
  await shows('model', 'hc-sr04');
  await page.keyboard.press('q');
  await shows('angle', '15 deg');
  expect(await pane.locator('[data-thing="ultrasonic"] .cone').count()).toBe(1);
  const reach = await field('range').inputValue();
  await type('range', '50 cm');
  await pane.getByRole('button', { name: `range: Go back to ${reach}, from the model hc-sr04` }).click();
  await shows('range', reach);
  await press(pane, 'Delete');
  await pane.locator('[data-thing="ultrasonic"]').waitFor({ state: 'detached' });
  await press(page, 'Undo');
  await pane.locator('[data-thing="ultrasonic"]').waitFor({ state: 'attached' });
});

test('a robot is dragged, hits a wall that is drawn, and then laps a tape that is drawn', async () => {
  const { page, pane, field, shows, reads, click, drag, type } = await edit('Arena', {
    rate: 250,
    arena: { width: 2.4, height: 2.4 },
    robots: [{ id: 'bot', design: 'line-follower', x: 0, y: 0 }],
    until: { signal: 'x', above: 0.9 },
  });
  await drag([0, 0], [-0.5, 0.25]);
  await reads('bot: x −500 mm, y 250 mm, 0°');
  await page.keyboard.press('Control+z');
  await shows('x', '0');
  await field('controller').selectOption('veer/ahead.ts');
  // Its files are fetched first, and only then is it a step of undo.
  await page.getByTitle(/Undo.*the controller of bot/).waitFor();

  await press(pane, 'Measure');
  await drag([0, 0], [0.6, 0.8]);
  await reads('1 m at 53.1°');

  await press(pane, 'Wall');
  await drag([0.5, -0.5], [0.5, 0.5]);
  await shows('to', '0.5, 0.5');
  // The scene ends before the robot could reach the outer wall.
  await playUntil(page, page.locator('dt:text-is("Collisions") + dd', { hasText: /[1-9]/ }));
  await press(page, 'Undo');
  await pane.locator('[data-thing="Wall 1"]').waitFor({ state: 'detached' });

  await press(pane, 'Tape');
  for (const corner of [
    [-0.5, -0.5],
    [0.5, -0.5],
    [0.5, 0.5],
    [-0.5, 0.5],
    [-0.5, -0.5],
  ])
    await click(corner);
  await pane.getByText('4 m long, through 4 points. Laps are counted').waitFor();
  await press(pane, 'Round its corners');
  await press(pane, 'Round its corners');
  await click([0, 0]);
  await press(pane, 'Let the arena place it');
  await field('controller').selectOption('race/follow-line.ts');
  await playUntil(page, page.getByRole('cell', { name: 'Done' }));

  await field('Selected').selectOption('Floor and scene');
  await type('seconds', '2 min');
  await shows('seconds', '2 min');
});

test('a stock controller that comes late is not given to the robot that took its robot’s place', async () => {
  const robots = [-0.5, 0, 0.5].map((x) => ({ design: 'line-follower', x, y: 0 }));
  const { page, pane, field, shows, click } = await edit('Arena', { arena: { width: 2, height: 2 }, robots });
  const held = [];
  await page.route('**/assets/ahead-*.js', (route) => held.push(route));
  await click([-0.5, 0]);
  await shows('x', '-0.5');
  await field('controller').selectOption('veer/ahead.ts');
  await expect.poll(() => held.length).toBe(1);
  await press(pane, 'Delete');
  await page.getByTitle(/Undo.*robot0/).waitFor();
  await held[0].continue();
  // The form that asked has gone, so the refusal shows in the next one to be opened after it.
  const isRefused = async () => {
    for (const name of ['Floor and scene', 'robot0']) await field('Selected').selectOption(name);
    await shows('x', '0');
    return pane.getByText('robot0 changed while veer/ahead.ts was being fetched: choose it again').isVisible();
  };
  await expect.poll(isRefused).toBe(true);
  expect(await page.getByTitle(/Undo.*the controller/).count()).toBe(0);
});

test('a maze’s walls are toggled by mouse, by keys and by touch', async () => {
  const scene = { arena: { maze: {} }, robots: [{ design: 'micromouse' }] };
  const { page, pane, pixelAt, drag, type } = await edit('Arena', scene, { hasTouch: true });
  const noteSays = (text) => expect.poll(() => textOf(page, 'floor-note')).toBe(`From maze.txt. ${text}`);
  await pane.getByRole('group', { name: 'Blank maze' }).getByLabel('cols').fill('3');
  await pane.getByRole('group', { name: 'Blank maze' }).getByLabel('rows').fill('3');
  await press(pane, 'New blank maze');
  await noteSays('The shortest way to the goal is 2 cells.');

  await press(pane, 'Maze');
  await drag([0.02, 0.18], [0.34, 0.18]);
  // Round the end of a wall that is two cells long: east, east, north and west.
  await noteSays('The shortest way to the goal is 4 cells.');
  await page.touchscreen.tap(...(await pixelAt([0.45, 0.18])));
  await noteSays('There is no way from the start to the goal.');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Enter']) await page.keyboard.press(key);
  await noteSays('The shortest way to the goal is 2 cells.');
  await page.keyboard.press('Control+z');
  await noteSays('There is no way from the start to the goal.');
  await page.getByText('3 × 3 maze').waitFor();
  await type('cell', '90 mm');
  await pane.getByRole('button', { name: 'cell: Go back to 180 mm' }).waitFor();
});
