import { expect, test } from 'vitest';
import { isAlive } from '../../src/batch/processes.ts';
import { until, workshop } from './harness.ts';

const loop = (body) => `export function loop(robot) {\n${body}\n}`;
const note = (name, pid) => `process.getBuiltinModule('fs').writeFileSync('${name}', String(${pid}));`;
const WALL = '+---+---+\n|       |\n+   +   +\n|   |   |\n+---+---+\n';

const { read, table, run } = workshop({
  'bench.json': JSON.stringify({ seconds: 0.1, robots: [{ id: 'a', design: 'l298n-car' }] }),
  '=1+1.ts': loop('throw new Error(\'<script>alert(1)</script>, "quoted"\');'),
  'class/1 litters.ts': loop('globalThis.litter = true;'),
  'class/2 tidy.ts': loop("if (globalThis.litter) throw new Error('another row has been here');"),
  'class/3 typo.ts': 'export function loop( {',
  'class/4 exits.ts': loop('process.exit(7);'),
  'class/10 hoards.ts': `const kept = [];\n${loop('for (;;) kept.push(new Uint8Array(1 << 24).fill(1));')}`,
  'hangs.ts': loop(`
    const child = process.getBuiltinModule('child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { detached: process.platform === 'linux' });
    ${note('child.txt', 'child.pid')} ${note('runner.txt', 'process.pid')}
    for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`),
  'maze.txt': WALL,
  "mice/it's me/mouse.cjs": `
    const moves = ['moveForward', 'turnRight', 'moveForward'];
    console.log(moves.shift());
    process.stdin.on('data', () => (moves.length > 0 ? console.log(moves.shift()) : process.exit()));`,
  'mice/quits/mouse.cjs': 'process.exit(3);',
});

test('a marking run gives a row for every controller, whatever it does, and text stays text', async () => {
  const vary = 'robots.0.controller=class/*,=1+1.ts,absent.ts';
  const { status } = await run('sweep', 'bench.json', '--vary', vary, '--workers', '1', '--memory', '300');
  expect(status).toBe(0);
  const rows = table('bench-sweep/results.csv');
  expect(rows.map((row) => [row['robots.0.controller'], row.status, row.reason])).toEqual([
    ['class/1 litters.ts', 'ok', ''],
    ['class/2 tidy.ts', 'ok', ''],
    ['class/3 typo.ts', 'failed', expect.stringContaining('class/3 typo.ts:1')],
    ['class/4 exits.ts', 'crashed', 'its process ended with status 7'],
    ['class/10 hoards.ts', 'out-of-memory', expect.stringContaining('300 MB')],
    ["'=1+1.ts", 'failed', expect.stringMatching(/^'=1\+1\.ts:2: .*<\/script>, "quoted"$/)],
    ['absent.ts', 'refused', expect.stringContaining('does not exist')],
  ]);
  expect(rows.map(({ energy }) => energy !== '')).toEqual([true, true, false, false, false, false, false]);
  const report = read('bench-sweep/report.html');
  expect(report).toContain('&#60;script&#62;alert(1)');
  expect(report).not.toMatch(/<script|src=|https?:/);
});

test('a row that hangs is ended, with the processes that it started', async () => {
  // On a busy machine the limit may pass before the controller has started.
  for (let seconds = 1; !read('runner.txt'); seconds *= 2) {
    await run('sweep', 'bench.json', '--controller', 'hangs.ts', '--timeout', `${seconds}`, '--out', 'hung');
  }
  expect(table('hung/results.csv')).toMatchObject([
    { status: 'timeout', reason: expect.stringContaining('--timeout') },
  ]);
  expect(isAlive(Number(read('runner.txt')))).toBe(false);
  await until(() => !isAlive(Number(read('child.txt'))));
});

test('a glob of folders marks mms mice, and a row runs again from its mouse or its replay', async () => {
  const mouse = ['--mms', `"${process.execPath}" {}/mouse.cjs`, '--vary', 'mms=mice/*', '--mms-silence', '50'];
  await run('sweep', 'maze.txt', ...mouse, '--workers', '1', '--record', 'run.replay');
  const rows = table('maze-sweep/results.csv');
  // Distances count half steps.
  expect(rows).toMatchObject([
    { mms: "mice/it's me", status: 'ok', 'mms.total-distance': '4', 'mms.total-turns': '1' },
    { mms: 'mice/quits', status: 'failed', reason: expect.stringContaining('status 3') },
  ]);
  for (const source of [['maze-sweep', '--row', '0'], ['maze-sweep/recordings/0-run.replay']])
    expect(JSON.parse((await run('run', ...source, '--json')).out)).toMatchObject({
      hash: rows[0].hash,
      diagnostics: [],
    });
});
