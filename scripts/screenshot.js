// Makes the manual's pictures from the production build: `npm run screenshot -- [NAME...]`.
import { launchChromium, serveFolder, startView } from './browser.js';
import { fromRoot } from './tools.js';

/** `seconds` is simulated, and `keys` are pressed before it plays. With `view`, the command serves the scene. */
const PICTURES = {
  workbench: { scene: 'arduino/avoider', mode: 'Wiring', seconds: 24, theme: 'dark', keys: '', size: [1600, 900] },
  maze: { scene: 'maze', seconds: 36, theme: 'dark', keys: '' },
  race: { scene: 'race', seconds: 34, theme: 'dark', keys: 'nn]' },
  mechanisms: { scene: 'mechanisms', seconds: 4.2, theme: 'light', keys: '3' },
  arduino: { scene: 'arduino/speed-control', seconds: 5.2, theme: 'dark', keys: '', mode: 'Code' },
  wiring: { scene: 'veer', seconds: 5.8, theme: 'dark', keys: '', mode: 'Wiring' },
  design: { scene: 'arduino/avoider', seconds: 12, theme: 'light', keys: '', mode: 'Design' },
  arena: { scene: 'arduino/line-follower', seconds: 10, theme: 'light', keys: '', mode: 'Arena' },
  'cloth-curtain': { scene: 'curtain', seconds: 9.8, theme: 'dark', keys: '' },
  swarm: {
    view: [
      'scenes/swarm.json',
      '--set',
      'robots.0.count=10000',
      '--controller',
      'scenes/swarm/aggregate.ts',
      '--set',
      'description=Ten thousand wired cars search for each other and rest in clusters.',
    ],
    seconds: 0.4,
    theme: 'dark',
    keys: '3',
  },
};

async function photograph(browser, url, name) {
  const { seconds, theme, keys, mode, size = [1366, 768] } = PICTURES[name];
  const page = await browser.newPage({ viewport: { width: size[0], height: size[1] }, colorScheme: theme });
  await page.goto(url);
  const subject = page.getByTestId('robot').or(page.getByText(/\d masses/));
  await subject.first().waitFor({ timeout: 120_000 });
  if (mode) {
    // Paused, as a short run could end while the editor is fetched.
    await page.keyboard.press('Space');
    await page.getByRole('radio', { name: mode }).click();
    await page.locator('.editor-pane :is([role="application"], .cm-editor)').first().waitFor();
    // The keys are the page's only while no control has the focus.
    await page.evaluate(() => document.activeElement.blur());
    await page.keyboard.press('Space');
  }
  for (const key of keys) await page.keyboard.press(key);
  while (Number(await page.getByTestId('time').textContent()) < seconds) {
    const [notice] = await page.locator('.notice:not(.opening)').allTextContents();
    if (notice) throw new Error(`${name} stopped before ${seconds} s: ${notice}`);
    await page.waitForTimeout(50);
  }
  // A busy computer takes seconds over a picture, in which the run could end.
  await page.keyboard.press('Space');
  await page.getByTestId('hash').waitFor({ state: 'attached' });
  await page.screenshot({ path: fromRoot(`docs/images/${name}.png`) });
  await page.close();
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES);
const unknown = names.find((name) => !Object.hasOwn(PICTURES, name));
if (unknown) throw new Error(`There is no picture "${unknown}": use ${Object.keys(PICTURES).join(', ')}.`);

const browser = await launchChromium();
try {
  for (const name of names) {
    const { scene, view } = PICTURES[name];
    const site = await (view ? startView(...view) : serveFolder(fromRoot('dist/app')));
    await photograph(browser, view ? site.url : `${site.url}?scene=${scene}`, name).finally(site.close);
  }
} finally {
  await browser.close();
}
