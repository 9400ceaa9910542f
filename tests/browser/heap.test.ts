import { expect, test } from 'vitest';
import {
  drop,
  numberOf,
  pause,
  press,
  styleViews,
  untilOpen,
  untilRunning,
  useBrowser,
  writeFiles,
} from './harness.ts';
import { carScene } from './scenes.ts';

const visit = useBrowser();
const MB = 1e6;

/** Every layer is built and drawn as ever, but on few pixels, which cost most of the time in software. */
async function visitSmall() {
  const page = await visit({ viewport: { width: 800, height: 480 } });
  await styleViews(page, 'max-width: 64px; max-height: 48px');
  return page;
}

/**
 * The page's bytes but for compiled code, which grows for as long as V8 finds more to optimise. `native` is what lies
 * outside the JavaScript heap: typed arrays' contents, the DOM, and the browser's own records of requests and timings.
 */
async function dataOf(page) {
  const browser = await page.context().newCDPSession(page);
  const chunks = [];
  browser.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => chunks.push(chunk));
  await browser.send('HeapProfiler.takeHeapSnapshot');
  await browser.detach();
  const { snapshot, nodes } = JSON.parse(chunks.join(''));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, size] = [fields.indexOf('type'), fields.indexOf('self_size')];
  const bytes = { objects: 0, native: 0 };
  for (let at = 0; at < nodes.length; at += fields.length) {
    const kind = types[type][nodes[at + type]];
    if (kind !== 'code') bytes[kind === 'native' ? 'native' : 'objects'] += nodes[at + size];
  }
  return bytes;
}

/** Bytes after a collection, with those of typed arrays: in the page, and in all its workers. */
async function heapsOf(page) {
  const browser = await page.context().newCDPSession(page);
  let calls = 0;
  const inWorker = (sessionId) => (method) =>
    new Promise((resolve) => {
      const id = ++calls;
      browser.on('Target.receivedMessageFromTarget', ({ message }) => {
        if (JSON.parse(message).id === id) resolve(JSON.parse(message).result);
      });
      void browser.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) });
    });
  async function weigh(send) {
    // Some of what one collection frees lets go of more.
    for (let round = 0; round < 3; round++) await send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await send('Runtime.getHeapUsage');
    return usedSize + backingStorageSize;
  }
  const workers = (await browser.send('Target.getTargets')).targetInfos.filter(({ type }) => type === 'worker');
  const heaps = { page: await weigh((method) => browser.send(method)), worker: 0, workers: workers.length };
  for (const { targetId } of workers) {
    heaps.worker += await weigh(inWorker((await browser.send('Target.attachToTarget', { targetId })).sessionId));
  }
  const { nodes, jsEventListeners: listeners } = await browser.send('Memory.getDOMCounters');
  await browser.detach();
  return { ...heaps, nodes, listeners };
}

const BUMPER = `export function* loop(robot) {
  for (const duty of [1, -1]) {
    robot.motor('left').drive(duty);
    robot.motor('right').drive(duty * (0.7 + 0.3 * robot.random()));
    for (let beat = 0; beat < 15; beat++) {
      robot.log('beat', (robot.memory.beats = (robot.memory.beats ?? 0) + 1));
      yield robot.wait(0.2);
    }
  }
}`;

test('the heap is flat over ten simulated minutes of a car that bumps, logs and is plotted', async () => {
  const page = await visitSmall();
  await drop(page, writeFiles({ 'car.json': carScene(), 'drive.js': BUMPER }).paths);
  await untilOpen(page, 'car.json');
  await page.getByTitle('Plot a.speed').click();
  await page.getByTitle('Plot a.pack.voltage').click();
  await page.getByRole('slider', { name: 'Speed' }).press('End');
  // The page goes no faster than 10×, so its worker is given a clock that runs four times too fast.
  await expect.poll(() => page.workers().length).toBe(1);
  await page.workers()[0].evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => 4 * now();
  });
  async function heapsAt(time) {
    await expect.poll(() => numberOf(page, 'time'), { timeout: 240_000, interval: 500 }).toBeGreaterThan(time);
    await pause(page);
    return heapsOf(page);
  }
  // By then the history, the traces and the log are full. The 250 inspections, one each second at 10×, take longest.
  const before = await heapsAt(300);
  await press(page, 'Play');
  const after = await heapsAt((await numberOf(page, 'time')) + 600);
  console.log('over ten simulated minutes:', before, after);
  expect(await page.locator('.timeline .collision').count()).toBeGreaterThan(10);
  expect(before.worker).toBeGreaterThan(MB);
  expect(after.page - before.page).toBeLessThan(1.5 * MB);
  expect(after.worker - before.worker).toBeLessThan(MB);
}, 300_000);

test('and over twenty changes of scene, with each editor and a plot open in turn', async () => {
  const page = await visitSmall();
  const round = [
    ['race', 'Watch'],
    ['line', 'Code'],
    ['brownout', 'Wiring'],
    ['swerve', 'Design'],
    ['maze', 'Arena'],
  ];
  async function heapsAfter(rounds) {
    for (const [scene, mode] of Array(rounds).fill(round).flat()) {
      await page.getByTitle('Choose a scene').click();
      await page.locator(`a[href$="scene=${scene}"]`).click();
      await untilOpen(page, `scenes/${scene}.json`);
      await untilRunning(page);
      // A click would first wait for several drawings.
      await page.keyboard.press('Space');
      await page.getByTestId('hash').waitFor({ state: 'attached' });
      await page.getByRole('radio', { name: mode, exact: true }).check();
      if (mode !== 'Watch') await page.locator('.editor-pane > *').first().waitFor();
      await page.getByTitle(/^Plot [\w-]+\.speed$/).click();
      await page.locator('.u-over').waitFor();
    }
    // How far the last run got is a matter of chance.
    await press(page, 'Reset');
    await expect.poll(() => numberOf(page, 'steps')).toBe(0);
    return { ...(await heapsOf(page)), ...(await dataOf(page)) };
  }
  const before = await heapsAfter(1);
  const after = await heapsAfter(4);
  console.log('over twenty changes of scene:', before, after);
  // The run's, and the open editor's.
  expect(after.workers).toBe(2);
  expect(after.listeners).toBeLessThanOrEqual(before.listeners);
  expect(after.nodes - before.nodes).toBeLessThan(20);
  // V8 compiles the editors further as they run again, and that code takes about 3 MB of the heap.
  expect(after.page - before.page).toBeLessThan(5 * MB);
  expect(before.objects).toBeGreaterThan(MB);
  expect(after.objects - before.objects).toBeLessThan(0.6 * MB);
  expect(after.native - before.native).toBeLessThan(1.5 * MB);
  expect(after.worker - before.worker).toBeLessThan(MB);
}, 400_000);
