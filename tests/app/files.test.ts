import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { parse } from 'devalue';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { packWork, unpackWork, unzip } from '../../src/app/files/archive.ts';
import { openAny } from '../../src/app/files/open-files.ts';
import { MAX_LINK, readLink, writeLink } from '../../src/app/files/share-link.ts';
import { checkStored } from '../../src/app/files/stored-work.ts';
import { STARTERS } from '../../src/app/gallery/starters.ts';
import { loadWork } from '../../src/app/project/load-work.ts';
import { createSimulation } from '../../src/index.ts';

const sample = (name) => readFileSync(new URL(`../formats/samples/${name}`, import.meta.url));
const linkOf = (json) =>
  `1.${deflateSync(typeof json === 'string' ? json : JSON.stringify(json)).toString('base64url')}`;
const WORK = {
  entry: 'my scene.json',
  files: new Map([
    ['my scene.json', '{ "title": "Größe ✓" }'],
    ['mazes/a.maz', Uint8Array.from([0, 255, 14])],
  ]),
};

test('a link carries text and bytes, always into the sandbox, even with a full stop after it', async () => {
  const link = await writeLink('Mine', { ...WORK, sandbox: false });
  expect(await readLink(`${link}).`)).toEqual({ name: 'Mine', work: { ...WORK, sandbox: true } });
});

test('a link that is cut off anywhere says so', async () => {
  const link = await writeLink('Mine', WORK);
  for (let end = 0; end < link.length; end++) await expect(readLink(link.slice(0, end))).rejects.toThrow(/cut off/);
});

test.each([
  ['newer', '2.abc', /newer Voltarena/],
  ['too long', `1.${'a'.repeat(MAX_LINK)}`, /more than a link may/],
  ['too large once inflated', linkOf(' '.repeat(20 << 20)), /more than a link may/],
  ['no scene', linkOf({ name: 'a', entry: 'a.json', files: [] }), /damaged/],
  ...['../a.json', '/a.json', 'C:/a.json', 'https://example.test/a.json'].map((path) => [
    `of ${path}`,
    linkOf({ name: 'a', entry: path, files: [{ path, text: '{}' }] }),
    /nothing outside itself/,
  ]),
])('a link that is %s is refused', (_, link, message) => expect(readLink(link)).rejects.toThrow(message));

test('a scene too large for a link is told to be saved', async () => {
  const files = new Map([['a.json', 'x'.repeat(9 << 20)]]);
  await expect(writeLink('a', { entry: 'a.json', files })).rejects.toThrow(/too large for a link/);
});

test('work can name no URL, and in the sandbox no plugin', async () => {
  const refusal = async (scene) => {
    const files = new Map([
      ['a.json', JSON.stringify(scene)],
      ['p.js', 'export default { systems: [] }'],
    ]);
    return createSimulation(await loadWork({ entry: 'a.json', files, sandbox: true }));
  };
  await expect(refusal({ arena: { maze: 'https://example.test/a.txt' } })).rejects.toThrow(/example\.test/);
  await expect(refusal({ plugins: ['p.js'] })).rejects.toThrow(/plugin/);
});

test('saved work stays in the sandbox when a folder of several is opened', async () => {
  const { name, bytes } = packWork({
    entry: 's.json',
    files: new Map(Object.entries({ 's.json': '{ "robots": [] }', 'c.js': '' })),
    sandbox: true,
  });
  const inFolder = (folder) => [...unzip(name, bytes)].map(([path, file]) => [`${folder}/${path}`, new Blob([file])]);
  const opened = [];
  await openAny(
    { open: ({ source }) => opened.push(source.work) },
    new Map([...inFolder('team-1'), ...inFolder('team-2')]),
  );
  expect(opened).toMatchObject([{ entry: 's.json', sandbox: true }]);
});

test('a saved zip opens as it was, sandbox and all, and one file is saved as itself', () => {
  const { name, bytes } = packWork({ ...WORK, sandbox: true });
  expect(name).toBe('my scene.zip');
  expect(unpackWork(unzip(name, bytes))).toEqual({ ...WORK, sandbox: true });
  expect(() => unzip(name, bytes.subarray(0, 100))).toThrow(/my scene\.zip is cut off/);
  expect(packWork({ entry: 'a.json', files: new Map([['a.json', '{}']]) }).name).toBe('a.json');
});

test('a zipped folder loses its wrapping, and a huge or a newer zip is refused', () => {
  const byte = Uint8Array.of(1);
  const zip = zipSync({ 'car/a.json': byte, 'car/.DS_Store': byte, '__MACOSX/car/._a.json': byte, '../b.json': byte });
  expect([...unzip('a.zip', zip).keys()]).toEqual(['a.json']);
  const many = Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [`${index}.txt`, byte]));
  expect(() => unzip('a.zip', zipSync(many, { level: 0 }))).toThrow(/more than 2000 files/);
  expect(() => unpackWork(new Map([['voltarena-work.json', Buffer.from('{"version":2}')]]))).toThrow(/newer/);
});

test('the kept samples of a link, a zip and stored work still run, and newer stored work is refused', async () => {
  const stored = parse(String(sample('stored-work-1.txt')));
  const { work } = await readLink(String(sample('link-1.txt')).trim());
  for (const opened of [work, unpackWork(unzip('a.zip', sample('work-1.zip'))), checkStored(stored).work]) {
    const sim = createSimulation(await loadWork({ ...opened, sandbox: false }));
    sim.step(60);
    expect(sim.result().robots.car.x).toBeGreaterThan(0.05);
  }
  expect(() => checkStored({ ...stored, version: 2 })).toThrow(/newer Voltarena/);
});

test('the starter car has no faults, and roams its arena', async () => {
  const sim = createSimulation(await loadWork(STARTERS[1].work));
  sim.step(120 * 20);
  const { diagnostics, robots } = sim.result();
  expect(diagnostics).toEqual([]);
  expect(robots.car.log.match(/Turning/g).length).toBeGreaterThan(2);
});
