import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { workshop } from '../batch/harness.ts';

const { run, has, read, table } = workshop({
  'car.json': JSON.stringify({ seconds: 0.1, robots: [{ id: 'a', design: 'l298n-car' }] }),
  'handed in/team-1.ts': 'export function loop(robot) { robot.motor("left").drive(1); }',
  'handed in/team-2.ts': 'export function loop() {\n  process.getBuiltinModule("fs").writeFileSync("out.txt", "");\n}',
  'stuck.ts': 'export function loop(robot) {\n  robot.log(robot.time);\n  while (robot.time > 0.01) {}\n}',
  'maze.txt': '+---+---+\n|       |\n+   +   +\n|   |   |\n+---+---+\n',
});

test('a sandboxed sweep fails only the row that reaches out, and --row keeps the sandbox', async () => {
  const vary = ['--vary', 'robots.0.controller=handed in/*.ts'];
  await run('sweep', 'car.json', '--sandbox', ...vary, '--workers', '1', '--out', 'marks');
  expect(table('marks/results.csv')).toMatchObject([
    { status: 'ok' },
    { status: 'failed', reason: expect.stringMatching(/team-2\.ts:2.*'process' is not defined/) },
  ]);
  expect(JSON.parse(read('marks/sweep.json')).variants[0].run.options.sandbox).toBe(true);
  expect([(await run('run', 'marks', '--row', '1')).status, has('out.txt')]).toEqual([2, false]);
});

test('an endless loop is a failure of the controller', async () => {
  const { status, err } = await run('run', 'car.json', '--sandbox', '--controller', 'stuck.ts');
  expect([status, err]).toEqual([2, expect.stringMatching(/stuck\.ts:3.*failed at 0\.016667 s: it ran too long/)]);
});

test.each(['run', 'sweep'])('%s refuses --mms with --sandbox, before it starts the program', async (command) => {
  const { status, err } = await run(command, 'maze.txt', '--sandbox', '--mms', 'echo > ran.txt');
  expect([status, err, has('ran.txt')]).toEqual([1, expect.stringContaining('cannot confine'), false]);
});

test('a bundle from another process is refused until it has been through loadScene', () => {
  const script = `
    import { createSimulation, loadScene } from '${new URL('../../dist/node.js', import.meta.url)}';
    const bundle = { format: 'voltarena-bundle', entry: {}, files: {}, overrides: [], sandbox: true };
    try { createSimulation(bundle); } catch (error) { console.log(error.message); }
    console.log(createSimulation(await loadScene(bundle)).time);`;
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });
  expect(stdout).toMatch(/needs the sandbox.*await loadScene\(bundle\)"\n0\n$/);
});
