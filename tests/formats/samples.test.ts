// Every later release must open these samples as they stand.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSimulation, loadScene } from 'voltarena';
import { diagramOf, spotsOf } from '../../src/app/editors/wiring/diagram.ts';
import { outlineScene } from '../../src/app/project/outline.ts';
import { SweepFolder } from '../../src/batch/folder.ts';
import { Journal } from '../../src/batch/journal.ts';
import { rowsOf } from '../../src/batch/plan.ts';
import { loadRow } from '../../src/cli/row.ts';
import { workshop } from '../batch/harness.ts';

const SAMPLES = 'tests/formats/samples';
const { cwd, read, write } = workshop({});

test('a scene and a design of version 1 run', async () => {
  const { measures, goals, robots } = createSimulation(await loadScene(`${SAMPLES}/scene-1.json`)).run();
  // 6 V over the battery's 0.5 Ω, the wire's 0.5 Ω and the load.
  expect(measures).toEqual({ first: expect.closeTo(6 / 12, 2), last: expect.closeTo(6 / 6, 2) });
  expect([robots.a.x, goals.halfway.passed]).toEqual([expect.closeTo(-1 + 0.5 * 2, 9), true]);
});

test('a design of version 1 puts its parts where its layout says', async () => {
  const { designs, diagnostics } = outlineScene(await loadScene({ designs: { a: `${SAMPLES}/design-1-layout.json` } }));
  const { pack, load } = Object.fromEntries(spotsOf(diagramOf(designs[0])));
  expect({ pack, load, diagnostics }).toEqual({ pack: [0, 350], load: [460, -40], diagnostics: [] });
});

test('a sweep of version 1 gives its finished rows, and runs one again', async () => {
  const folder = new SweepFolder(`${SAMPLES}/sweep-1`);
  const journal = new Journal(folder.pathOf('journal'), 'read');
  const outcomes = rowsOf(folder.readPlan()).map(({ key }) => journal.get(key).outcome);
  journal.close();
  // A disc slides for 2 s at 1 or 3 m/s, with each of two seeds.
  expect(outcomes.map(({ measures }) => measures[0].value)).toEqual([2, 2, 6, 6].map((x) => expect.closeTo(x, 9)));
  const simulation = createSimulation((await loadRow(folder.path, 3, {})).bundle);
  expect([simulation.world.seed, simulation.run().robots.p.x]).toEqual([6, expect.closeTo(6, 9)]);
  await expect(loadRow(folder.path, 4, {})).rejects.toThrow(/its rows are 0 to 3/);
});

const openScene = async (folder) => createSimulation(await loadScene(join(folder, 'scene-1.json')));

test.each([
  ['scene-1.json', openScene],
  ['design-1.json', openScene],
  ['sweep-1/sweep.json', (folder) => loadRow(join(folder, 'sweep-1'), 0, {})],
])('a newer %s is refused, with the cure', async (name, open) => {
  cpSync(SAMPLES, cwd, { recursive: true });
  write(name, read(name).replace('"version": 1', '"version": 2, "unheardOf": true'));
  await expect(open(cwd)).rejects.toThrow(/^[^\n]*version 2[^\n]*update [Vv]oltarena[^\n]*$/);
});
