import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { expectEditable, takeFirstSteps } from './first-steps.ts';
import { attempt, node, voltarena, write } from './support.ts';

const { scratch, project, installed } = inject('paths');
const cli = join(installed, 'dist/cli.js');

test('from the tarball: init, run and view work, in the sandbox too', async () => {
  await takeFirstSteps(project);
  await expectEditable(join(project, 'my robot'));
});

test('a project outside the install, as from a global command, still finds its schema and types', async () => {
  await node(scratch, cli, 'init', 'far/away');
  await expectEditable(join(scratch, 'far/away'));
});

test('init overwrites nothing', async () => {
  const folder = write(join(project, 'used'), { 'a/controller.ts': 'mine', 'b/tsconfig.json': 'mine', file: 'mine' });
  const init = (dir) => attempt(folder, process.execPath, cli, 'init', dir);
  expect(await init('a')).toMatchObject({ status: 1, err: expect.stringMatching(/controller\.ts.*exists already/) });
  expect(existsSync(join(folder, 'a/scene.json'))).toBe(false);
  expect(await init('b')).toMatchObject({ status: 0, out: expect.stringMatching(/kept +b.tsconfig\.json/) });
  expect(await init('file')).toMatchObject({ status: 1, err: expect.stringContaining('cannot be written') });
  for (const name of ['a/controller.ts', 'b/tsconfig.json', 'file'])
    expect(readFileSync(join(folder, name), 'utf8')).toBe('mine');
});

test("the page carries the notices of the packages that are bundled into it, its worker's too", () => {
  const notices = readFileSync(join(installed, 'dist/app/licences.txt'), 'utf8');
  for (const name of ['pixi.js', 'matter-js', 'SIL Open Font License']) expect(notices).toContain(name);
});

test('the stock scenes and the sweep runner are in the package', async () => {
  write(project, { 'maze.txt': '+---+---+\n|       |\n+   +   +\n|   |   |\n+---+---+\n' });
  const flags = ['--seconds', '1', '--seeds', '1..2', '--workers', '1', '--sandbox', '--json'];
  expect(JSON.parse(await voltarena(project, 'sweep', 'maze.txt', ...flags)).statuses.ok).toBe(2);
});
