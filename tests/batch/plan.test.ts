import { join } from 'node:path';
import { expect, test } from 'vitest';
import { axisOf, parseSeeds } from '../../src/batch/axes.ts';
import { readCases } from '../../src/batch/cases.ts';
import { SweepFolder } from '../../src/batch/folder.ts';
import { Snapshot } from '../../src/batch/inputs.ts';
import { failure } from '../../src/batch/job.ts';
import { makePlan } from '../../src/batch/plan.ts';
import { Sweep } from '../../src/batch/sweep.ts';
import { parseValues } from '../../src/batch/values.ts';
import { puckScene, workshop } from './harness.ts';

const { cwd, read, write } = workshop({
  'puck.json': puckScene(),
  'mazes/m10.txt': '',
  'mazes/m2.TXT': '',
  'mazes/.hidden.txt': '',
  'mazes/out/files/copy.txt': '',
  'class/cases.csv': 'robots.0.controller,vars.name\nteam-1/drive.ts,"Team 1, red"\n',
  'class/team-1/drive.ts': '',
  'taken/results.csv': 'precious',
  'mouse/Main.py': '',
  'mouse/API.py': '',
});
const at = (name) => join(cwd, name).replaceAll('\\', '/');

test('a reason is one line, with no codes for a terminal', () => {
  expect(failure('failed', 'oops\r\nrow 2: \x1b[2Kok').reason).toBe('oops | row 2: \\x1b[2Kok');
});

test.each([
  ['1, 2,2,true,fast', [1, 2, true, 'fast']],
  ['-0.3..0.1:0.1', [-0.3, -0.2, -0.1, 0, 0.1]],
  ['3..1,9,1e999', [3, 2, 1, 9, '1e999']],
  ['20..30:5 mm', ['20 mm', '25 mm', '30 mm']],
  ['0.8 kg*cm,"a,*"', ['0.8 kg*cm', 'a,*']],
  ['[0,1],{"a":1,"b":2}', [[0, 1], { a: 1, b: 2 }]],
  [at('mazes/**/*.txt'), [at('mazes/m2.TXT'), at('mazes/m10.txt')]],
  [at('class/*/'), [at('class/team-1')]],
])('the values of %s', (text, values) => {
  const out = new SweepFolder(at('mazes/out'));
  expect(parseValues(text, '--vary', (path) => out.owns(path))).toEqual(values);
});

test.each([
  [() => parseValues('1,,2', '--vary'), /is empty/],
  [() => parseValues('0..1:0', '--vary'), /step of 0/],
  [() => parseValues('0.1..0.5', '--vary'), /smaller step/],
  [() => parseValues('1..1e9', '--vary'), /the most is/],
  [() => parseValues('1e999..1e999', '--vary'), /too large/],
  [() => parseValues(at('none/*'), '--vary'), /matches no file/],
  [() => parseSeeds('1-30'), /like 1\.\.30/],
])('bad values are refused: %#', (action, message) => {
  expect(action).toThrow(message);
});

test('a file in a table of cases is relative to the table', async () => {
  expect((await readCases(at('class/cases.csv'))).levels).toEqual([[at('class/team-1/drive.ts'), 'Team 1, red']]);
});

/** Opens a sweep, gives each missing row this status, and returns how many there were. */
async function fill(out, changes = {}) {
  const { engine = 'e', status = 'ok', seconds = 10, fresh = false, retry = false, ...rest } = changes;
  const request = { file: at('puck.json'), options: { set: [] }, force: false, watch: {}, mmsFlags: {} };
  const snapshot = new Snapshot();
  const plan = await makePlan({ ...request, axes: [], seeds: [1, 2], ...rest }, engine, snapshot);
  const sweep = new Sweep(plan, snapshot, new SweepFolder(at(out)), fresh);
  const tasks = sweep.missing({ seconds, megabytes: 500 }, retry, () => {});
  for (const task of tasks) task.finish(failure(status, ''));
  sweep.conclude();
  return tasks.reduce((count, { rowCount }) => count + rowCount, 0);
}

test('rows are kept when a sweep grows, and never mixed with those of other inputs', async () => {
  expect([await fill('a'), await fill('a'), await fill('a', { seeds: [0, 1, 2] })]).toEqual([2, 0, 1]);
  await expect(fill('a')).rejects.toThrow(/other files, flags, seeds or values/);
  await expect(fill('a', { seeds: [0, 1, 2], engine: 'f' })).rejects.toThrow(/engine e, and this is f/);
  await expect(fill('a', { seeds: [0, 1, 2], force: true })).rejects.toThrow(/--fresh/);
  expect(await fill('a', { engine: 'f', fresh: true })).toBe(2);
});

test('rows that are the same run all count as missing', async () => {
  expect(await fill('twins', { axes: [axisOf('seconds', [1, 1])] })).toBe(4);
});

test('a flag that an axis would override is refused', async () => {
  const request = { options: { set: [], seconds: 5 }, axes: [axisOf('seconds', [1, 2])] };
  await expect(fill('e', request)).rejects.toThrow(/--seconds and is also varied/);
});

test("a change to a script beside an mms mouse's counts as a change", async () => {
  const mouse = { mms: 'python3 Main.py', mmsFlags: { mmsDir: at('mouse') } };
  await fill('m', mouse);
  write('mouse/API.py', '# changed');
  await expect(fill('m', mouse)).rejects.toThrow(/API\.py has changed/);
});

test('a row runs again if its line is damaged, its limit is raised, or with --retry', async () => {
  const late = { status: 'timeout' };
  expect([await fill('b', late), await fill('b', late), await fill('b', { ...late, retry: true })]).toEqual([2, 0, 2]);
  expect(await fill('b', { seconds: 20 })).toBe(2);
  await fill('c');
  write('c/rows.log', read('c/rows.log').replace('"reason":""', '"reason":"x"'));
  expect(await fill('c')).toBe(1);
});

test("a folder that is not a sweep's, or is a newer one's, is left alone", async () => {
  await expect(fill('taken', { fresh: true })).rejects.toThrow(/holds results\.csv, but no sweep/);
  expect(read('taken/results.csv')).toBe('precious');
  write('newer/sweep.json', '{ "format": "voltarena-sweep", "version": 99 }');
  await expect(fill('newer')).rejects.toThrow(/version 99.*update/);
  await expect(fill('d', { axes: [axisOf('seed', [1, 2])] })).rejects.toThrow(/seed is given twice/);
});
