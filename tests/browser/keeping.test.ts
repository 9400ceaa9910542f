import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startView } from '../../scripts/browser.js';
import { press, runCommand, untilOpen, useBrowser, writeFiles } from './harness.ts';
import { carScene } from './scenes.ts';
import { code, finalHash, pick, problemsOf, retype, shareLink, untilStored } from './workbench.ts';

const visit = useBrowser([], { drawn: false });

const saying = (text) => `export const setup = (robot) => robot.log(${text});\nexport function loop() {}\n`;
const untilSaid = (page, text) => page.getByRole('log').getByText(text).first().waitFor();

test('two tabs that edit one piece of work each keep theirs, and so does one whose storage is full', async () => {
  const first = await visit({ scene: 'veer' });
  await pick(first, 'Code');
  await retype(first, saying("'first'"));
  await first.waitForURL(/\?work=/);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await pick(second, 'Code');
  await retype(second, saying("'second'"));
  await untilStored(second, 'second');
  const shared = second.url();
  await second.close();

  await retype(first, saying("'first again'"));
  await first.getByText('Another tab has changed this work').waitFor();
  expect(first.url()).not.toBe(shared);

  await first.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await retype(first, saying("'not stored'"));
  await first.getByText('This browser is not storing your work').waitFor();
  for (const [index, text] of [
    [1, 'second'],
    [0, 'not stored'],
  ]) {
    await press(first, /^Scene/);
    await first.getByRole('region', { name: 'Your work' }).getByRole('link').nth(index).click();
    await untilSaid(first, text);
  }
});

test('with storage blocked the page still runs, and says that it keeps nothing', async () => {
  const page = await visit({ scene: 'veer' });
  await page.addInitScript(() => {
    Object.defineProperty(window, 'indexedDB', {
      get() {
        throw new DOMException('Blocked', 'SecurityError');
      },
    });
  });
  await page.goto(page.url().replace('scene=veer', 'work=elsewhere'));
  await page.getByText('not stored in this browser').waitFor();
  await untilOpen(page, 'scenes/maze.json');
  await press(page, /^Scene/);
  await press(page, /^A kit car/);
  const saving = page.waitForEvent('download');
  await press(page, 'Save as files');
  expect((await saving).suggestedFilename()).toBe('my-car.zip');
});

test('voltarena view opens a broken scene, follows each save, and asks before it drops an edit', async () => {
  const scene = JSON.stringify(carScene(), null, 2);
  const { folder, paths } = writeFiles({
    'car.json': scene.replace('"robots"', '"robts"'),
    'drive.js': saying("'one'"),
  });
  const save = (name, text) => {
    writeFileSync(join(folder, 'saving.tmp'), text);
    renameSync(join(folder, 'saving.tmp'), join(folder, name));
  };
  const flags = ['--seed', '9', '--seconds', '0.5', '--set', 'arena.width=7'];
  const { url, close } = await startView(paths[0], ...flags);
  onTestFinished(close);
  const page = await visit({ url });
  await problemsOf(page).getByText('did you mean "robots"').waitFor();
  save('car.json', scene);
  await untilSaid(page, 'one');

  save('drive.js', `import { word } from './word.js';\n${saying('word')}`);
  await problemsOf(page).getByText('cannot find "./word.js"').waitFor();
  save('word.js', "export const word = 'two';");
  await untilSaid(page, 'two');
  save('car.json', scene.slice(0, 40));
  await page.getByRole('alert').waitFor();
  save('car.json', scene);
  await page.getByRole('alert').waitFor({ state: 'hidden' });
  expect(await finalHash(page)).toBe(runCommand(paths[0], ...flags).hash);
  expect(page.url()).toBe(url);
  const stranger = await visit({ url: await shareLink(page) });
  expect(await finalHash(stranger)).toBe(runCommand(paths[0], ...flags).hash);

  await pick(page, 'word.js');
  await retype(page, "export const word = 'mine';");
  await page.waitForURL(/\?work=/);
  await page.reload();
  save('drive.js', `import { word } from './word.js';\n${saying('word, word')}`);
  await untilSaid(page, 'mine mine');
  await pick(page, 'word.js');
  save('word.js', "export const word = 'theirs';");
  await page.getByText('word.js changed on the disk').waitFor();
  expect(await code(page).textContent()).toContain('mine');
  await press(page, 'Take the disk’s');
  await untilSaid(page, 'theirs theirs');
  await press(page, 'Undo');
  await expect.poll(() => code(page).textContent()).toContain('mine');
});
