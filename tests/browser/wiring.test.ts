import { expect, test } from 'vitest';
import { drop, numberOf, press, textOf, untilOpen, untilRunning, useBrowser, writeFiles } from './harness.ts';

const visit = useBrowser([], { drawn: false });

const thing = (page, name) => page.getByRole('button', { name, exact: true });
const partOf = (page, id) => page.getByRole('button', { name: new RegExp(`^${id},`) });
const wireOf = (page, from, to, state = 'Wire') => thing(page, `${state} from ${from} to ${to}`);
const faultsOf = (page) => page.getByRole('region', { name: 'Wiring faults' });
const panelOf = (page) => page.getByRole('region', { name: 'Selection' });
const speedOf = async (page) => Number.parseFloat(await page.getByTitle(/^Plot [\w-]+\.speed$/).textContent());
const focusOf = (page) => page.evaluate(() => document.activeElement.getAttribute('aria-label'));
const wireCount = (page) => page.getByRole('button', { name: /^Wire from/ }).count();

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();
}

/** Drags each of `pack.V_OUT bridge.VCC, …`. */
async function wire(page, text) {
  for (const ends of text.split(', ')) {
    const [from, to] = await Promise.all(ends.split(' ').map((pin) => middleOf(thing(page, pin))));
    const before = await wireCount(page);
    await drag(page, from, to);
    await expect.poll(() => wireCount(page), { message: ends, interval: 20 }).toBeGreaterThan(before);
  }
}

async function add(page, query, id) {
  await press(page, 'Add part');
  await page.getByRole('combobox', { name: 'Search the parts' }).pressSequentially(query);
  await page.keyboard.press('Enter');
  await partOf(page, id).waitFor();
}

/** Clicks the middle of the wire itself. */
async function clickWire(page, locator) {
  const { x, y } = await locator.locator('.core').evaluate((path) => {
    const { x, y } = DOMPoint.fromPoint(path.getPointAtLength(0.5 * path.getTotalLength())).matrixTransform(
      path.getScreenCTM(),
    );
    return { x, y };
  });
  await page.mouse.click(x, y);
}

async function open(scene, files = {}, options = {}) {
  const page = await visit(options);
  await drop(page, writeFiles({ 'scene.json': scene, ...files }).paths);
  await untilOpen(page, 'scene.json');
  await page.getByRole('radio', { name: 'Wiring' }).click();
  await page.getByRole('application', { name: 'Wiring diagram' }).waitFor();
  return page;
}

test('a car is built from an empty design, meets a missing ground, is mended, and drives', async () => {
  const page = await visit();
  await page.getByRole('button', { name: /^Scene/ }).click();
  await page.getByRole('button', { name: /^An empty design/ }).click();
  await page.getByText('Add a battery').waitFor();
  await press(page, 'Add part');
  await page.getByRole('option', { name: /^6xaa-nimh battery/ }).click();
  await partOf(page, 'pack').waitFor();
  const parts = {
    mcu: 'uno',
    bridge: 'l298',
    left: 'tt m',
    right: 'tt m',
    'left-wheel': 'wheel',
    'right-wheel': 'wheel',
  };
  for (const [id, query] of Object.entries({ ...parts, caster: 'cast' })) await add(page, query, id);
  await faultsOf(page).getByText('left gets no power: wire bridge.OUT_A to left.POWER').waitFor();

  await wire(page, 'pack.V_OUT bridge.VCC, pack.GND bridge.GND, bridge.OUT_A left.POWER, right.POWER bridge.OUT_B');
  await wire(page, 'mcu.D5 bridge.ENA, mcu.D7 bridge.IN1, mcu.D8 bridge.IN2, mcu.D6 bridge.ENB, mcu.D9 bridge.IN3');
  await wire(page, 'mcu.D11 bridge.IN4, bridge.5V mcu.5V');
  await faultsOf(page)
    .getByText(/mcu and bridge share no ground.*: wire mcu.GND to bridge.GND/)
    .waitFor();
  const faulty = await page.locator('.pin.error').evaluateAll((pins) => pins.map((pin) => pin.ariaLabel));
  expect(faulty).toEqual(expect.arrayContaining(['mcu.GND', 'bridge.GND']));
  expect(faulty.filter((pin) => !pin.endsWith('.GND'))).toEqual([]);

  await press(page, 'Drive');
  await page.getByText('Arrows, WASD or a gamepad').waitFor();
  await page.keyboard.down('ArrowUp');
  const pressed = await numberOf(page, 'time');
  await expect.poll(() => numberOf(page, 'time')).toBeGreaterThan(pressed + 0.5);
  expect(await speedOf(page)).toBe(0);
  await page.keyboard.up('ArrowUp');

  await thing(page, 'mcu.GND').click();
  await thing(page, 'bridge.GND').click();
  await faultsOf(page).getByText('No wiring faults').waitFor();
  await page.keyboard.down('ArrowUp');
  await expect.poll(() => speedOf(page)).toBeGreaterThan(0.25);
});

const AHEAD = `export function loop(robot) { for (const side of ['left', 'right']) robot.motor(side).drive(0.8); }`;

test('a wire shows its figures, and is cut, mended, and cut by undo while the robot runs', async () => {
  const robots = [
    { id: 'a', design: 'l298n-car', x: 0, y: 0, controller: 'ahead.js' },
    { id: 'b', design: 'micromouse', x: 0, y: 5 },
  ];
  const page = await open({ robots }, { 'ahead.js': AHEAD });
  await expect.poll(() => speedOf(page)).toBeGreaterThan(0.25);
  await page.locator('.tag', { hasText: '80%' }).first().waitFor();
  await page.locator('.tag[data-id="front.VCC mcu.5V"]').first().click();
  // The HC-SR04's datasheet gives 15 mA.
  await expect.poll(() => textOf(page, 'wire-current')).toBe('15.0 mA');

  const started = await numberOf(page, 'time');
  await clickWire(page, wireOf(page, 'pack.V_OUT', 'power.A'));
  await page.keyboard.press('Delete');
  await wireOf(page, 'pack.V_OUT', 'power.A', 'Cut wire').waitFor({ state: 'attached' });
  await faultsOf(page).getByText('bridge gets no power: wire pack.V_OUT to power.A').waitFor();
  await expect.poll(() => speedOf(page)).toBe(0);
  await press(page, 'Mend wire');
  await expect.poll(() => speedOf(page)).toBeGreaterThan(0.25);
  await page.keyboard.press('Control+z');
  await expect.poll(() => speedOf(page)).toBe(0);
  await press(page, 'Redo');
  await expect.poll(() => speedOf(page)).toBeGreaterThan(0.25);
  // It was one run throughout.
  expect(await page.locator('.timeline .input').count()).toBeGreaterThan(1);
  expect(await numberOf(page, 'time')).toBeGreaterThan(started);

  await press(page, 'Next robot');
  await partOf(page, 'gyro').waitFor();
  await page.getByRole('combobox', { name: 'Design' }).selectOption('my-l298n-car');
  await partOf(page, 'front').waitFor();
});

const LAMP = {
  ground: 'wired',
  parts: {
    pack: { type: 'battery', voltage: 6, resistance: 0, capacity: '2 Ah', curve: 'flat' },
    load: { type: 'resistor', resistance: 10 },
  },
  wires: [['pack.GND', 'load.B']],
};

test('the keyboard alone wires, moves and removes; fields and undo follow; HTML stays text', async () => {
  const page = await open({ robots: [{ id: 'a', design: LAMP }] });
  await untilRunning(page);
  await thing(page, 'Show the whole diagram').focus();
  for (const key of ['Tab', 'ArrowRight', 'Enter', 'Tab', 'ArrowRight']) await page.keyboard.press(key);
  expect(await focusOf(page)).toBe('load.A');
  await page.keyboard.press('Enter');
  await wireOf(page, 'pack.V_OUT', 'load.A').waitFor({ state: 'attached' });
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  // 6 V across 10 Ω, and then across 12 Ω.
  await expect.poll(() => textOf(page, 'wire-current')).toBe('600 mA');
  await panelOf(page).getByLabel('resistance', { exact: true }).fill('2 ohm');
  await page.keyboard.press('Enter');
  await expect.poll(() => textOf(page, 'wire-current')).toBe('500 mA');

  await partOf(page, 'load').press('Enter');
  await panelOf(page).getByLabel('resistance', { exact: true }).fill('22 ohm');
  await page.keyboard.press('Enter');
  await page.locator('.tag', { hasText: '250 mA' }).first().waitFor();
  await panelOf(page).getByLabel('id', { exact: true }).fill('<img src=x>');
  await page.keyboard.press('Enter');
  expect(await panelOf(page).getByRole('alert').textContent()).toContain('<img src=x>');
  await panelOf(page).getByLabel('id', { exact: true }).fill('heater');
  await page.keyboard.press('Enter');
  await wireOf(page, 'pack.GND', 'heater.B').waitFor({ state: 'attached' });

  const { x, y } = await middleOf(partOf(page, 'heater'));
  await partOf(page, 'heater').press('Shift+ArrowDown');
  await expect.poll(async () => (await middleOf(partOf(page, 'heater'))).y).toBeGreaterThan(y + 5);
  await expect.poll(() => thing(page, 'Undo').getAttribute('title')).toContain('move heater');
  await page.keyboard.press('Delete');
  await partOf(page, 'heater').waitFor({ state: 'detached' });
  for (let count = 0; count < 2; count++) await page.keyboard.press('Control+z');
  await expect
    .poll(() => middleOf(partOf(page, 'heater')))
    .toEqual({ x: expect.closeTo(x, -1), y: expect.closeTo(y, -1) });

  const markup = '<img src=x onerror=alert(1)>';
  const design = { parts: { [markup]: { type: markup } }, wires: [[`${markup}.<b>`, `${markup}.B`]] };
  await drop(page, writeFiles({ 'markup.json': { robots: [{ design }] } }).paths);
  await press(page, 'Mend it here');
  await page.getByRole('radio', { name: 'Wiring' }).click();
  await faultsOf(page).getByText(markup).first().waitFor();
  await page.locator('.wiring-sheet .name', { hasText: '<img src=x' }).waitFor();
  expect(await page.locator('.wiring img, .wiring image').count()).toBe(0);
});

test('fingers wire, drag a part and pinch, at phone width, and a moved part changes no hash', async () => {
  const page = await open(
    { seconds: 0.2, robots: [{ id: 'a', design: LAMP }] },
    {},
    { viewport: { width: 390, height: 844 }, hasTouch: true },
  );
  const device = await page.context().newCDPSession(page);
  async function swipe(...fingers) {
    for (const [type, end] of [
      ['touchStart', 0],
      ['touchMove', 1],
    ]) {
      await device.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: fingers.map((path, id) => ({ ...path[end], id })),
      });
    }
    await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }
  async function hashAtEnd() {
    await expect.poll(() => numberOf(page, 'steps')).toBe(24);
    await page.getByTestId('hash').waitFor({ state: 'attached' });
    return textOf(page, 'hash');
  }
  const hash = await hashAtEnd();
  const load = await middleOf(partOf(page, 'load'));
  await swipe([load, { x: load.x - 20, y: load.y + 120 }]);
  await expect.poll(() => thing(page, 'Undo').getAttribute('title')).toContain('move load');
  expect((await middleOf(partOf(page, 'load'))).y).toBeCloseTo(load.y + 120, -1);
  await press(page, 'Rerun');
  await page.locator('.notice', { hasText: /Edited since|Starting/ }).waitFor({ state: 'detached' });
  expect(await hashAtEnd()).toBe(hash);

  await thing(page, 'Add part').scrollIntoViewIfNeeded();
  await swipe(await Promise.all(['pack.V_OUT', 'load.A'].map((pin) => middleOf(thing(page, pin)))));
  await wireOf(page, 'pack.V_OUT', 'load.A').waitFor({ state: 'attached' });
  const { x, y, width } = await partOf(page, 'pack').boundingBox();
  await swipe(
    [
      { x: x + 80, y },
      { x: x + 60, y },
    ],
    [
      { x: x + 120, y },
      { x: x + 140, y },
    ],
  );
  await expect.poll(async () => (await partOf(page, 'pack').boundingBox()).width / width).toBeCloseTo(2, 1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('Drive is never disabled while the run is loaded again, which would lose a click', async () => {
  const page = await open({ robots: [{ id: 'a', design: LAMP }] });
  await untilRunning(page);
  const disablings = await thing(page, 'Drive').evaluateHandle((button) => {
    const changes = [];
    new MutationObserver(() => changes.push(button.disabled)).observe(button, { attributeFilter: ['disabled'] });
    return changes;
  });
  await partOf(page, 'load').press('Shift+ArrowDown');
  await press(page, 'Rerun');
  await page.locator('.notice', { hasText: /Edited since|Starting/ }).waitFor({ state: 'detached' });
  await untilRunning(page);
  expect(await disablings.jsonValue()).toEqual([]);
});
