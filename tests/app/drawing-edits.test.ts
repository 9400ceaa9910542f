import { describe, expect, test } from 'vitest';
import { stockFiles } from '../../src/app/editors/arena/controllers.ts';
import { renameItem } from '../../src/app/editors/arena/edits.ts';
import { openFloor, replacingFloor } from '../../src/app/editors/arena/floors.ts';
import { edgesAlong, emptyMaze, mazeSourceOf, readMaze } from '../../src/app/editors/arena/maze-edits.ts';
import { SceneFile } from '../../src/app/editors/arena/scene-file.ts';
import { arenaSubject } from '../../src/app/editors/arena/subject.ts';
import { surveyArena } from '../../src/app/editors/arena/survey.ts';
import { twinEdits } from '../../src/app/editors/design/edits.ts';
import { reportOnDesign } from '../../src/app/editors/design/report.ts';
import { designSubject } from '../../src/app/editors/design/subject.ts';
import { Desk } from '../../src/app/editors/drawing/desk.ts';
import { moved } from '../../src/app/editors/drawing/figure.ts';
import { pressKey } from '../../src/app/editors/drawing/keys.ts';
import { pointing } from '../../src/app/editors/drawing/pointing.ts';
import { sourcesOf } from '../../src/app/editors/sources.ts';
import { editDesign } from '../../src/app/project/design-edits.ts';
import { outlineDesigns } from '../../src/app/project/designs.ts';
import { Project } from '../../src/app/project/project.ts';
import { EAST, NORTH } from '../../src/challenges/maze/maze.ts';
import { formatMaze } from '../../src/formats/maze.ts';
import { createSimulation } from '../../src/index.ts';
import { resolveScene } from '../../src/scene/resolve.ts';

function projectOf(scene, files = {}, entry = 'work/scene.json') {
  const text = typeof scene === 'string' ? scene : JSON.stringify(scene);
  return new Project({ entry, files: new Map(Object.entries({ [entry]: text, ...files })) });
}
const dataOf = (project) => JSON.parse(project.text(project.entry));
const resolved = async (project) => resolveScene(await project.bundle());
const toolOf = ({ tools }, wanted) => tools.find(({ name }) => name === wanted);
const thingOf = ({ things }, wanted) => things.find(({ name }) => name === wanted);

async function arenaOf(project) {
  const scene = new SceneFile(project);
  return arenaSubject(scene, await surveyArena(project.work), readMaze(mazeSourceOf(scene)));
}

async function shift(project, name, dx, dy) {
  const subject = await arenaOf(project);
  const thing = thingOf(subject, name);
  await subject.reshape([[thing, moved(thing.figure, dx, dy)]]);
}

describe('the arena', () => {
  test('every tool writes what the engine reads, and each is one step of undo', async () => {
    const project = projectOf({});
    const names = ['Robot', 'Wall', 'Tape', 'Obstacle', 'Object', 'Patch', 'Pad', 'Light'];
    const [a, b, c] = [
      [1, 2],
      [4, 6],
      [1, 6],
    ];
    for (const name of names) {
      const tool = toolOf(await arenaOf(project), name);
      const key = await tool.finish({ point: [a], span: [a, b], path: [a, b, c] }[tool.takes], true);
      expect((await arenaOf(project)).things.map((thing) => thing.key)).toContain(key);
    }
    const { arena, robots } = await resolved(project);
    const box = { x: 2.5, y: 4, outline: { length: 3, width: 4 } };
    expect(arena).toMatchObject({ walls: [{ from: a, to: b }], obstacles: [box], objects: [box], patches: [box] });
    expect(arena.stations).toMatchObject({ pads: [{ x: 1, y: 2, radius: 5 }], lights: [{ x: 1, y: 2 }] });
    expect(arena.race.line.points).toEqual([a, b, c]);
    expect(robots).toMatchObject([{ id: 'robot', x: 1, y: 2 }]);
    for (const _ of names) project.undo();
    expect(project.text(project.entry)).toBe('{}');
  });

  test('a move keeps comments, units, variables and the other fields', async () => {
    const text = `vars:
  side: 2
  rocks:
    - {x: 10 cm, y: $side, radius: $side, heading: 90 deg} # the big one
arena:
  obstacles: $rocks
`;
    const project = projectOf(text, {}, 'scene.yaml');
    await shift(project, 'Obstacle 1', 0.25, 0);
    expect(project.text('scene.yaml')).toBe(text.replace('10 cm', '35 cm'));
  });

  test('a robot that the arena placed keeps its direction when it is moved', async () => {
    const project = projectOf({ arena: { maze: { cols: 4 } }, robots: [{ id: 'm', design: 'micromouse' }] });
    await shift(project, 'm', 0, 0.18);
    expect(dataOf(project).robots[0]).toMatchObject({ x: 0.09, y: 0.27, yaw: '90 deg' });
  });

  test('a group is shown where the run starts it, and changing its box gives it a region', async () => {
    const project = projectOf({
      seed: 7,
      arena: { width: 4, height: 4 },
      robots: [{ id: 'c', design: 'swarm-car', count: 5 }],
    });
    const { poses } = (await surveyArena(project.work)).robots.get('c');
    const { x, y } = createSimulation(await project.bundle()).result().robots['c-4'];
    expect([poses[12], poses[13]]).toEqual([x, y]);
    await shift(project, 'c', 0.1, 0);
    expect(Object.keys(dataOf(project).robots[0].region)).toEqual(['x', 'y', 'width', 'height']);
  });

  test('a copy has an id of its own and stands clear, and a race goes with its only loop', async () => {
    const tape = [{ points: { length: 6 } }];
    const robots = [{ id: 'car', design: 'l298n-car', x: 0, y: 0, yaw: 0 }];
    const project = projectOf({ arena: { tape, race: { laps: 2 } }, robots });
    await (await arenaOf(project)).duplicator('robots 0')(0.1);
    // The car is 0.2 m long.
    expect(dataOf(project).robots[1]).toEqual({ ...robots[0], id: 'car2', x: 0.3 });
    await (await arenaOf(project)).remover('tape 0')();
    expect(dataOf(project).arena).toEqual({});
  });

  test('keys alone draw a wall, move its end, and delete it', async () => {
    const project = projectOf({ arena: { width: 4, height: 4 } });
    const desk = new Desk(await arenaOf(project));
    // At 200 px/m the grid is 0.1 m.
    Object.assign(desk.camera, { width: 1000, height: 1000, scale: 200 });
    async function type(...keys) {
      for (const key of keys) {
        pressKey(desk, { key: key.replace('Shift+', ''), shiftKey: key.startsWith('Shift+') });
        desk.subject = await arenaOf(project);
      }
    }
    desk.take('Wall');
    await type('ArrowLeft', 'Enter', 'Shift+ArrowUp', 'Enter', 'Escape', 'h', 'h', 'ArrowRight');
    expect(dataOf(project).arena.walls).toEqual([{ from: [-0.1, 0], to: [0, 0.5] }]);
    await type('Delete');
    expect(dataOf(project).arena).toEqual({ width: 4, height: 4 });
  });

  test('a freehand stroke that comes back to its start is a closed tape', async () => {
    const project = projectOf({});
    const desk = new Desk(await arenaOf(project));
    Object.assign(desk.camera, { width: 1000, height: 1000, scale: 200 });
    desk.take('Tape');
    const stroke = pointing(desk).grab(700, 500, { pointerType: 'touch' });
    for (let angle = 0.02; angle < 6.25; angle += 0.02)
      stroke.move(500 + 200 * Math.cos(angle), 500 - 200 * Math.sin(angle));
    stroke.end(false);
    const { points } = (await resolved(project)).arena.race.line;
    // A chord that strays 1.5 px from a circle of 200 px spans 14°, so it takes 26 of them, and halving up to twice that.
    expect(points.length).toBeGreaterThanOrEqual(25);
    expect(points.length).toBeLessThan(52);
    for (const point of points) expect(Math.hypot(...point)).toBeCloseTo(1, 3);
  });

  test('another floor takes the old one’s keys with it', async () => {
    const project = projectOf({ arena: { track: {}, race: { laps: 3 }, grip: 0.5 } });
    const scene = new SceneFile(project);
    scene.set(['arena'], replacingFloor(scene, { density: '10%' }), { label: '' });
    expect(dataOf(project).arena).toEqual({ grip: 0.5, density: '10%' });
    const file = (name, text) => [{ name, content: new TextEncoder().encode(text) }];
    expect(openFloor(new SceneFile(project), file('notes.txt', 'hello'))).toMatch('notes.txt is not a maze');
    openFloor(new SceneFile(project), file('my maze.txt', formatMaze(emptyMaze(3, 2))));
    expect((await resolved(project)).arena.maze.maze).toMatchObject({ cols: 3, rows: 2 });
    // Code edits only what is text.
    expect(project.files.get('work/my maze.txt')).toBe(formatMaze(emptyMaze(3, 2)));
  });

  test('events and springs follow a renamed robot, group or object', async () => {
    const sceneWith = (robot, group, object) => ({
      arena: { objects: [{ id: object, x: 1, radius: 0.1, mass: 1 }] },
      robots: [
        { id: robot, design: 'l298n-car', x: 0, y: 0 },
        { id: group, design: 'l298n-car', count: 2 },
        { id: 'car-7', design: 'l298n-car', x: 0, y: 1 },
      ],
      events: [robot ?? 'robot0', group, `${group}-1`, 'car-7'].map((name) => ({ time: 1, robot: name, lift: true })),
      cloths: [{ id: 'rope', rows: 1, cols: 2, springs: [{ from: 0, robot: object }] }],
    });
    const project = projectOf(sceneWith(undefined, 'car', 'crate'));
    const rename = async (name, id) => renameItem(new SceneFile(project), thingOf(await arenaOf(project), name), id);
    for (const [name, id] of Object.entries({ robot0: 'tug', car: 'van', crate: 'box' })) await rename(name, id);
    expect(dataOf(project)).toEqual(sceneWith('tug', 'van', 'box'));
    await rename('tug', undefined);
    expect(dataOf(project)).toEqual(sceneWith(undefined, 'van', 'box'));
    await expect(rename('van', 'box')).rejects.toThrow('"box" is taken');
  });

  test('deleting a robot changes no default id that the scene names, and a copy takes none of them', async () => {
    const robots = [0, 1, 2].map((y) => ({ design: 'l298n-car', x: 0, y }));
    const unnamed = projectOf({ robots });
    await (await arenaOf(unnamed)).remover('robots 0')();
    expect(dataOf(unnamed).robots).toEqual(robots.slice(1));

    const project = projectOf({ robots, events: [{ time: 1, robot: 'robot2', lift: true }] });
    await (await arenaOf(project)).remover('robots 1')();
    await (await arenaOf(project)).duplicator('robots 0')(0.1);
    const scene = await resolved(project);
    expect(scene.robots.map(({ y }) => y)).toEqual([0, 2, 0]);
    expect(scene.events.map(({ command }) => command.robot)).toEqual([scene.robots[1].id]);
  });

  test('an event for a deleted robot does not pass to the next one', async () => {
    const robots = [0, 1].map((y) => ({ design: 'l298n-car', x: 0, y }));
    const project = projectOf({ robots, events: [{ time: 1, robot: 'robot0', lift: true }] });
    await (await arenaOf(project)).remover('robots 0')();
    await expect(resolved(project)).rejects.toThrow('unknown robot "robot0"');
  });

  test('a stock controller comes with the files that it imports', async () => {
    const project = projectOf({ robots: [{ design: 'micromouse', controller: 'maze/mouse.ts' }] });
    project.write(await stockFiles(project, 'maze/mouse.ts'), { label: '' });
    expect((await resolved(project)).robots[0].controller).toBeDefined();
  });
});

describe('a maze', () => {
  const DRAWING = 'o---o---o\n|     G |\no   o   o\n| S     |\no---o---o\n';
  const use = async (project, name, ...cells) =>
    toolOf(await arenaOf(project), name).finish(cells.map((at) => at.map((value) => 0.18 * value)));

  test('a stroke takes the walls that it runs along, and a tap the nearest, but never the outer wall', () => {
    const maze = emptyMaze(4, 4);
    expect(
      edgesAlong(maze, [
        [0.1, 1.05],
        [2.9, 0.95],
      ]),
    ).toEqual([0, 1, 2].map((index) => ({ index, side: NORTH })));
    expect(edgesAlong(maze, [[1.7, 2.45]])).toEqual([{ index: 9, side: EAST }]);
    for (const outer of [
      [0.05, 0.5],
      [3.95, 0.5],
      [0.5, 0.05],
      [0.5, 3.95],
      [9, 9],
    ])
      expect(edgesAlong(maze, [outer])).toEqual([]);
  });

  test('is written back to its file, between the words that were round it', async () => {
    const project = projectOf({ arena: { maze: 'm.txt' } }, { 'work/m.txt': `Our first\n\n${DRAWING}by class 9\n` });
    await use(project, 'Maze', [1, 0.5]);
    await use(project, 'Start', [1.5, 0.5]);
    await use(project, 'Goal', [0.5, 1.5]);
    await use(project, 'Goal', [1.5, 1.5]);
    await use(project, 'Goal', [0.5, 1.5]);
    expect(project.text('work/m.txt')).toBe(
      'Our first\n\no---o---o\n| G     |\no   o   o\n|   | S |\no---o---o\nby class 9\n',
    );
  });

  test.each([
    ['generated', { seed: 3 }, {}, 'maze.txt'],
    ['binary', 'old.maz', { 'work/old.maz': new Uint8Array(256).fill(15) }, 'old.txt'],
  ])('that is %s becomes a text file, with one wall changed', async (_, maze, files, name) => {
    const project = projectOf({ arena: { maze } }, files);
    const before = (await resolved(project)).arena.maze.maze;
    await use(project, 'Maze', [2.5, 1]);
    expect(dataOf(project).arena.maze).toBe(name);
    const after = (await resolved(project)).arena.maze.maze;
    expect([...after.walls.keys()].filter((index) => after.walls[index] !== before.walls[index])).toEqual([2, 18]);
    project.undo();
    expect([project.canUndo, project.files.has(`work/${name}`)]).toEqual([false, false]);
  });
});

describe('a design', () => {
  async function open(project, mirror = true) {
    const bundle = await project.bundle();
    const outline = outlineDesigns(bundle);
    const [design] = outline.designs;
    const edit = (plan, options) => editDesign(project, design.address, plan(design), options).then(() => true);
    const desk = new Desk(designSubject(design, edit, { mirror, sensor: 'range' }));
    return { desk, design, sources: (id) => sourcesOf(bundle, outline, design, id) };
  }

  test('gains a pair off the middle, and one part on it', async () => {
    const project = projectOf({ robots: [{ design: { chassis: { mass: 1, length: 0.2, width: 0.1 } } }] });
    await toolOf((await open(project)).desk.subject, 'Wheel').finish([[0.02, -0.06]]);
    await toolOf((await open(project)).desk.subject, 'Sensor').finish([[0.1, 0]]);
    expect(dataOf(project).robots[0].design.parts).toEqual({
      'right-wheel': { type: 'wheel', x: '20 mm', y: '-60 mm', radius: '40 mm' },
      'left-wheel': { type: 'wheel', x: '20 mm', y: '60 mm', radius: '40 mm' },
      range: { type: 'range', x: '100 mm', y: '0 mm' },
    });
  });

  test('that is a kit is extended by only what changed, on both sides', async () => {
    const project = projectOf({ robots: [{ design: 'l298n-car' }] });
    const { desk, design } = await open(project);
    expect(twinEdits(design, 'left-wheel', 'y', '3 in')).toEqual([
      { type: 'set', id: 'right-wheel', fields: { y: '-3 in' } },
    ]);
    const wheel = thingOf(desk.subject, 'left-wheel');
    await desk.reshape(wheel, { ...moved(wheel.figure, 0, 0.005), yaw: Math.PI / 12 });
    expect(dataOf(project).designs['my-l298n-car'].parts).toEqual({
      'left-wheel': { y: '70 mm', angle: '15 deg' },
      'right-wheel': { y: '-70 mm', angle: '-15 deg' },
    });
    const { written, inherited, base } = (await open(project)).sources('left-wheel');
    expect([written.y, inherited.y, base]).toEqual(['70 mm', '65 mm', 'l298n-car']);
  });

  test('keeps a polygon even when one corner is pulled', async () => {
    const project = projectOf({ robots: [{ design: 'line-follower' }] });
    const { desk } = await open(project);
    desk.select('chassis');
    await desk.reshape(desk.selected, desk.handles[2].drag([0.08, -0.03]));
    const { points } = (await resolved(project)).designs[0].chassis.outline;
    expect(points.slice(2, 4)).toEqual([
      [0.08, -0.03],
      [0.08, 0.03],
    ]);
  });

  test('is reported on though its controller is missing', async () => {
    const project = projectOf({
      robots: [{ design: { extends: 'l298n-car', parts: { caster: null } }, controller: 'no.ts' }],
    });
    const { report } = await reportOnDesign({ work: project.work, address: ['robots', 0, 'design'] });
    expect(report.flags.map(({ code }) => code)).toContain('tips-over');
  });
});
