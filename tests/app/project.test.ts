import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editDocument, readDocument } from '../../src/app/project/edit-document.ts';
import { formatJson } from '../../src/app/project/edit-json.ts';
import { Project } from '../../src/app/project/project.ts';
import { moveFiles, withSceneOnTop } from '../../src/app/project/references.ts';

test('edits that merge are one step of undo, and undo brings back the very files', () => {
  const project = new Project({ entry: 'a.json', files: new Map([['a.json', '{}']]) });
  const start = project.files;
  for (const text of ['x', 'xy']) project.write({ 'b.ts': text }, { label: 'Type', merge: 'b' });
  project.write({ 'b.ts': undefined }, { label: 'Delete' });
  project.undo();
  expect([project.text('b.ts'), project.labels]).toEqual(['xy', { undo: 'Type', redo: 'Delete' }]);
  project.write({ 'b.ts': 'xyz' }, { label: 'Type', merge: 'b' });
  expect(project.canRedo).toBe(false);
  project.undo();
  project.undo();
  expect(project.files).toBe(start);
  expect(project.canUndo).toBe(false);
});

test('an edit to JSON keeps comments and layout', () => {
  const text = `{
  // Why.
  "seed": 1, // Lucky.
  "wires": [
    ["a", "b"], // Power.
    ["c", "d"] // Ground.
  ],
  "arena": { "width": 2, "height": 3 }
}`;
  const changes = [
    { at: ['seed'], value: 2 },
    { at: ['wires', -1], value: ['e', 'f'] },
    { at: ['wires', 0], value: undefined },
    { at: ['arena', 'height'], value: undefined },
    { at: ['arena', 'walls', -1], value: { from: [0, 0] } },
  ];
  expect(editDocument(text, 'a.json', changes)).toBe(`{
  // Why.
  "seed": 2, // Lucky.
  "wires": [
    ["c", "d"], // Ground.
    ["e", "f"]
  ],
  "arena": { "width": 2, "walls": [{ "from": [0, 0] }] }
}`);
});

test('an edit to YAML keeps comments, and leaves an anchor alone', () => {
  const text = '# Why.\nleft: &motor\n  ratio: 1 # Direct.\nright: *motor\n';
  const changes = [
    { at: ['right', 'ratio'], value: 2 },
    { at: ['wires', -1], value: ['a', 'b'] },
  ];
  expect(editDocument(text, 'a.yaml', changes)).toBe(
    '# Why.\nleft: &motor\n  ratio: 1 # Direct.\nright:\n  ratio: 2\nwires:\n  - [a, b]\n',
  );
  expect(() => editDocument('{ "a": ', 'a.json', changes)).toThrow(/a\.json has a mistake/);
});

test('any edit to any layout of JSON means what it does to the data', () => {
  const key = fc.constantFrom('a', 'b', 'c');
  const list = fc.array(fc.oneof(fc.integer(), fc.string({ maxLength: 60, size: 'max' })), { maxLength: 3 });
  const layouts = [
    formatJson,
    (data) => JSON.stringify(data),
    (data) => JSON.stringify(data, null, 2).replaceAll('\n', ' // note\n'),
    (data) => JSON.stringify(data, null, '\t').replace(/(?<![[{])(\n\t*[\]}])/g, ',$1'),
  ];
  const edit = fc.tuple(key, fc.option(fc.integer({ min: -1, max: 2 })), fc.option(list, { nil: undefined, freq: 2 }));
  const property = fc.property(
    fc.dictionary(key, list),
    fc.constantFrom(...layouts),
    edit,
    (data, lay, [name, index, value]) => {
      const expected = JSON.parse(JSON.stringify(data));
      if (index === null) expected[name] = value;
      else if (value !== undefined) expected[name] = (expected[name] ?? []).toSpliced(index < 0 ? 9 : index, 1, value);
      else if (index >= 0) expected[name]?.splice(index, 1);
      const edited = editDocument(lay(data), 'a.json', [{ at: index === null ? [name] : [name, index], value }]);
      expect(readDocument(edited, 'a.json')).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 400 });
});

const WORK = {
  entry: 'runs/a.json',
  files: new Map([
    ['runs/a.json', '{ "robots": [{ "controller": "../code/main.ts" }] } // Mine.'],
    ['code/main.ts', "import { x } from './pid';\nimport './other.js';"],
    ['code/pid.ts', ''],
    ['code/other.ts', ''],
  ]),
};

test('imports and the scene’s paths follow a file that moves', () => {
  const moved = moveFiles(WORK, new Map([['code/main.ts', 'runs/drive.ts']]));
  expect(moved.get('runs/a.json')).toBe('{ "robots": [{ "controller": "drive.ts" }] } // Mine.');
  expect(moved.get('runs/drive.ts')).toBe("import { x } from '../code/pid.ts';\nimport '../code/other.ts';");
  const { entry, files } = withSceneOnTop(WORK);
  expect([entry, files.get(entry)]).toEqual(['a.json', '{ "robots": [{ "controller": "code/main.ts" }] } // Mine.']);
});

test('a sketch that is named by its folder is still found when the scene moves', () => {
  const text = '{ "robots": [{ "id": "blink", "design": "../car.json", "controller": "blink" }] }';
  const others = ['car.json', 'runs/blink/aid.ino', 'runs/blink/blink.ino'].map((path) => [path, '']);
  const work = { entry: 'runs/a.json', files: new Map([['runs/a.json', text], ...others]) };
  expect(moveFiles(work, new Map()).get('runs/a.json')).toBe(text);
  const { robots } = JSON.parse(withSceneOnTop(work).files.get('a.json'));
  expect(robots).toEqual([{ id: 'blink', design: 'car.json', controller: 'runs/blink/blink.ino' }]);
});
