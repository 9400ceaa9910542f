import { spawnSync } from 'node:child_process';
import { closeSync, constants, lstatSync, openSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeWhole } from '../../src/batch/files.ts';
import { puckScene, workshop } from '../batch/harness.ts';
import { readWpilog, streamMcap } from '../recording/readers.ts';
import { READERS } from './readers.ts';

const { cwd, read, table, write } = workshop({ 'puck.json': puckScene(), 'log.csv': READERS['log.csv'][0] });
const drafts = () => readdirSync(cwd, { recursive: true }).filter((name) => name.endsWith('.part'));

test('a write that fails part way leaves the old file, and no draft', () => {
  write('kept.txt', 'precious');
  function* failing() {
    yield 'x'.repeat(2e6);
    throw new Error('cut');
  }
  expect(() => writeWhole(join(cwd, 'kept.txt'), failing())).toThrow('cut');
  expect([read('kept.txt'), drafts()]).toEqual(['precious', []]);
});

describe.skipIf(process.platform === 'win32')('on a Unix', () => {
  /** A limit on the size of files, in blocks of 512 bytes, fails a write part way as a full disk does. */
  function cramped(blocks, ...args) {
    const command = [process.execPath, resolve('dist/cli.js'), ...args];
    return spawnSync('sh', ['-c', `ulimit -f ${blocks} && exec "$@"`, 'sh', ...command], { cwd, encoding: 'utf8' });
  }

  test('a link is written through', () => {
    write('real.txt', 'old');
    symlinkSync('real.txt', join(cwd, 'link.txt'));
    writeWhole(join(cwd, 'link.txt'), ['new']);
    expect([read('real.txt'), lstatSync(join(cwd, 'link.txt')).isSymbolicLink()]).toEqual(['new', true]);
  });

  test('a pipe is written into, and not replaced', () => {
    const path = join(cwd, 'pipe');
    spawnSync('mkfifo', [path]);
    const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    writeWhole(path, ['new']);
    expect([readFileSync(reader, 'utf8'), lstatSync(path).isFIFO()]).toEqual(['new', true]);
    closeSync(reader);
  });

  test.each([
    ['csv', () => table('full.csv').map((row) => expect(Number(row['robots.p.x'])).toBeCloseTo(Number(row.time), 9))],
    ['mcap', (bytes) => streamMcap(bytes)],
    ['wpilog', (bytes) => readWpilog(bytes).valuesOf('/robots/p/x')],
  ])('a %s recording that runs out of room stops the run, and is readable up to there', (format, recordsOf) => {
    const { status, stderr } = cramped(200, 'run', 'puck.json', '--seconds', '1e6', '--record', `full.${format}`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot be recorded to.*record less/)]);
    expect(recordsOf(readFileSync(join(cwd, `full.${format}`))).length).toBeGreaterThan(10);
  });

  test('a fit that runs out of room leaves the plot that was there', () => {
    write('plot.svg', 'precious');
    const { status, stderr } = cramped(1, 'fit', 'log.csv', '--plot', 'plot.svg');
    expect([status, stderr]).toEqual([1, expect.stringContaining('plot.svg: cannot be written')]);
    expect([read('plot.svg'), drafts()]).toEqual(['precious', []]);
  });

  test('a sweep that runs out of room leaves no part of a report, and can be finished', () => {
    const args = ['sweep', 'puck.json', '--out', 'out', '--json'];
    expect(cramped(8, ...args).status).toBe(1);
    expect([read('out/report.html'), read('out/results.csv'), drafts()]).toEqual(['', '', []]);
    expect(JSON.parse(cramped('unlimited', ...args).stdout)).toMatchObject({ rows: 1, kept: 1 });
  });
});
