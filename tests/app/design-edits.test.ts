import { describe, expect, test } from 'vitest';
import { editDesign } from '../../src/app/project/design-edits.ts';
import { outlineScene } from '../../src/app/project/outline.ts';
import { Project } from '../../src/app/project/project.ts';
import { pinsOf } from '../../src/scene/parts.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { createSimulation } from '../../src/simulation/simulation.ts';

const FIRST = ['robots', 0, 'design'];

function open(scene, others = {}) {
  const texts = Object.entries({ 'scene.json': scene, ...others });
  const files = new Map(texts.map(([path, data]) => [path, typeof data === 'string' ? data : JSON.stringify(data)]));
  const project = new Project({ entry: 'scene.json', files });
  return {
    project,
    edit: (...edits) => editDesign(project, FIRST, edits, { label: 'edit' }),
    data: (path = 'scene.json') => JSON.parse(project.text(path)),
    design: async () => resolveScene(await project.bundle()).robots[0].design,
  };
}

const kitScene = { robots: [{ id: 'a', design: 'l298n-car' }] };
const bench = {
  parts: {
    pack: { type: 'battery', model: '4xaa-nimh' },
    bridge: { type: 'driver', model: 'l298n' },
    left: { type: 'motor', model: 'tt', gearRatio: '$ratio' },
  },
  wires: [['pack.V_OUT', 'bridge.VCC'], { from: 'bridge.OUT_A', to: 'left.POWER', resistance: '200 mohm' }],
};
const benchScene = { vars: { ratio: 2 }, designs: { rig: bench }, robots: [{ design: 'rig' }] };

describe('an edit reads as a person would write it', () => {
  test('a kit becomes a design that extends it, for every robot that named it', async () => {
    const { edit, data } = open({ robots: [{ design: 'l298n-car' }, { design: 'racer' }, { design: 'l298n-car' }] });
    await edit({ type: 'set', id: 'pack', fields: { soc: 0.5 } });
    expect(data().designs).toEqual({ 'my-l298n-car': { extends: 'l298n-car', parts: { pack: { soc: 0.5 } } } });
    expect(data().robots.map(({ design }) => design)).toEqual(['my-l298n-car', 'racer', 'my-l298n-car']);
  });

  test('a cut clears the pin that has no other wire, and mending it leaves no trace', async () => {
    const { edit, data } = open(kitScene);
    await edit({ type: 'disconnect', from: 'pack.GND', to: 'bridge.GND' });
    expect(data().designs['my-l298n-car']).toEqual({ extends: 'l298n-car', unwire: ['pack.GND'] });
    await edit({ type: 'connect', from: 'bridge.GND', to: 'pack.GND' });
    expect(data().designs['my-l298n-car']).toEqual({ extends: 'l298n-car' });
  });

  test('a cut between two busy pins writes the lost wire out again', async () => {
    const { edit, data } = open(kitScene);
    await edit({ type: 'disconnect', from: 'bridge.GND', to: 'mcu.GND' });
    expect(data().designs['my-l298n-car']).toMatchObject({ unwire: ['mcu.GND'], wires: [['mcu.GND', 'front.GND']] });
  });

  test('a removed motor takes its encoder, and leaves its wheel rolling free', async () => {
    const { edit, data } = open(kitScene);
    await edit({ type: 'add', id: 'count', part: { type: 'encoder', motor: 'left', counts: 20 } });
    await edit({ type: 'remove', id: 'left' });
    const parts = { left: null, 'left-wheel': { motor: null } };
    expect(data().designs['my-l298n-car']).toEqual({ extends: 'l298n-car', parts });
  });

  test('a renamed part keeps its variables and its cable', async () => {
    const { edit, data } = open(benchScene);
    await edit({ type: 'rename', id: 'left', to: 'lift' });
    expect(data().designs.rig.parts.lift).toEqual(bench.parts.left);
    expect(data().designs.rig.wires[1]).toEqual({ from: 'bridge.OUT_A', to: 'lift.POWER', resistance: 0.2 });
  });

  test('cutting one core of a cable leaves the other, with half the resistance', async () => {
    const { edit, data } = open(benchScene);
    await edit({ type: 'disconnect', from: 'left.M1', to: 'bridge.OUT1' });
    expect(data().designs.rig.wires[1]).toEqual({ from: 'bridge.OUT2', to: 'left.M2', resistance: 0.1 });
  });

  test("a design's own file is edited, and keeps its comments", async () => {
    const text = '# My rig\nparts:\n  pack: {type: battery, model: 4xaa-nimh} # fresh\n';
    const { edit, project } = open({ robots: [{ design: 'rigs/a.yaml' }] }, { 'rigs/a.yaml': text });
    await edit({ type: 'set', id: 'pack', fields: { soc: 0.5 } });
    expect(project.text('rigs/a.yaml')).toBe(text.replace('nimh}', 'nimh, soc: 0.5}'));
  });

  test('a wire with a slip in it outlives an edit elsewhere', async () => {
    const rig = { ...bench, wires: [['pack.VOUT', 'bridge.VCC']] };
    const { edit, data } = open({ ...benchScene, designs: { rig } });
    await edit({ type: 'connect', from: 'pack.GND', to: 'bridge.GND' });
    expect(data().designs.rig.wires).toEqual([...rig.wires, ['pack.GND', 'bridge.GND']]);
  });
});

test('events follow a renamed part, on each robot whose design has changed, in the same step of undo', async () => {
  const eventsFor = (motor, robot) => [
    { time: 1, robot, cut: ['bridge.OUT_A', `${motor}.POWER`] },
    { time: 2, robot, connect: { from: `${motor}.POWER`, to: 'bridge.OUT_A' } },
    { time: 3, robot, set: { 'pack.soc': '$soc', [`${motor}.gearRatio`]: '$ratio' } },
    { time: 4, robot, add: { spin: { type: 'flywheel', motor, inertia: 0.001 } } },
    { time: 5, robot, remove: 'spin' },
    { time: 6, robot, remove: motor },
  ];
  const scene = {
    vars: { ratio: 2, soc: 0.5 },
    robots: [
      { id: 'a', design: 'rig.json' },
      { id: 'b', design: { extends: 'rig.json' }, count: 2 },
      { id: 'c', design: bench },
    ],
    events: [...eventsFor('left', 'a'), ...eventsFor('left', 'b-1'), ...eventsFor('left', 'c')],
  };
  const { edit, data, design, project } = open(scene, { 'rig.json': bench });
  const { files } = project;
  await edit({ type: 'rename', id: 'left', to: 'lift' });
  expect(data().events).toEqual([...eventsFor('lift', 'a'), ...eventsFor('lift', 'b-1'), ...eventsFor('left', 'c')]);
  expect((await design()).parts.map(({ id }) => id)).toContain('lift');
  project.undo();
  expect(project.files).toBe(files);
});

test('an event follows a part of a kit through a variable, and a signal that is left behind is named', async () => {
  const scene = { ...kitScene, vars: { key: 'power' }, events: [{ time: 1, flip: '$key' }] };
  const { edit, data, project } = open({ ...scene, measures: { sag: { min: 'pack.voltage' } } });
  await edit({ type: 'rename', id: 'power', to: 'mains' });
  expect(data().events).toEqual([{ time: 1, flip: 'mains' }]);
  await edit({ type: 'rename', id: 'pack', to: 'cells' });
  const bundle = await project.bundle();
  expect(() => createSimulation(bundle)).toThrow(/scene\.json:\d+:\d+: measures\.sag\.min: .*pack/);
});

test.each([
  [{ type: 'rename', id: 'left', to: '<b>x</b>' }, /<b>x<\/b>.*letters/],
  [{ type: 'rename', id: 'left', to: 'right' }, /"right" is taken/],
  [{ type: 'set', id: 'pack', fields: { soc: 7 } }, /parts\.pack\.soc/],
  [{ type: 'set', id: 'pack', fields: { soc: '$none' } }, /none/],
  [{ type: 'connect', from: 'mcu.D5', to: 'mcu.D5' }, /to itself/],
  [{ type: 'connect', from: 'mcu.D5', to: 'left.POWER' }, /port of two pins/],
])('%j is refused, and changes nothing', async (bad, message) => {
  const { edit, project } = open(kitScene);
  await expect(edit(bad)).rejects.toThrow(message);
  expect(project.canUndo).toBe(false);
});

test('placing a part changes no hash', async () => {
  const { edit, project, data } = open({ robots: [{ design: 'l298n-car', vx: 0.3 }] });
  const hash = async () => {
    const sim = createSimulation(await project.bundle());
    sim.step(20);
    return sim.result().hash;
  };
  const before = await hash();
  await edit({ type: 'place', id: 'mcu', spot: [120, -40] });
  expect(data().designs['my-l298n-car'].layout).toEqual({ mcu: [120, -40] });
  expect(await hash()).toBe(before);
});

test('an outline has what can be read of a broken scene, and runs no code', async () => {
  const parts = { ...bench.parts, odd: { type: 'motor', model: 'nope' } };
  const scene = { ...benchScene, arena: { width: 2, height: 1 }, designs: { rig: { ...bench, parts } } };
  scene.robots = [{ design: 'rig', x: '30 cm', controller: 'loop.js' }];
  const { project } = open(scene, { 'loop.js': 'while (true) {}' });
  const { robots, arena, diagnostics } = outlineScene(await project.bundle());
  expect(robots[0].design.parts.map(({ id }) => id)).toEqual(['pack', 'bridge', 'left']);
  expect([robots[0].design.wires.length, robots[0].group.x, arena.size.width]).toEqual([3, 0.3, 2]);
  expect(diagnostics.map(({ key }) => key)).toEqual(['designs.rig.parts.odd.model']);
});

describe('any sequence of edits resolves to the design that was meant', () => {
  const extended = {
    extends: 'l298n-car',
    parts: { front: null, pack: { soc: '$soc' } },
    unwire: ['bridge.OUT_B'],
    rewire: { 'bridge.ENA': 'mcu.D10', 'bridge.IN1': ['mcu.D2', 'mcu.D3'], 'left.POWER': 'bridge.OUT_B' },
    wires: '$more',
  };
  const vars = { soc: 0.9, ratio: 2, more: [['mcu.D4', 'bridge.IN3']], kit: 'l298n-car', whole: bench };
  const STARTS = {
    kit: [kitScene],
    'kit by variable': [{ vars, robots: [{ design: '$kit' }] }],
    inline: [{ vars, robots: [{ design: { ...bench, rewire: { 'bridge.VCC': 'pack.GND' } } }] }],
    variable: [{ vars, designs: { rig: '$whole' }, robots: [{ design: 'rig' }] }],
    extending: [{ vars, designs: { 'l298n-car': extended }, robots: [{ design: 'l298n-car' }] }],
    'file upon file': [
      { vars, robots: [{ design: 'a.yaml' }] },
      { 'a.yaml': 'extends: b.json\n', 'b.json': extended },
    ],
  };
  const PARTS = [
    { type: 'motor', model: 'tt' },
    { type: 'battery', model: '4xaa-nimh' },
    { type: 'driver', model: 'l298n' },
    { type: 'switch' },
  ];
  const IDS = ['left', 'right', 'pack', 'bridge', 'front', 'power', 'extra'];
  const SETTINGS = {
    battery: ['soc', [0.2, 0.9]],
    motor: ['gearRatio', [2, 3]],
    driver: ['model', ['l298n', 'drv8833']],
  };
  const keyOf = ({ from, to, resistance }) => `${[from, to].sort()} ${resistance}`;
  const owner = (pin) => pin.split('.')[0];

  /** One edit, and the parts and wires that it should leave. */
  function choose({ parts, wires }, pick) {
    const written = Object.fromEntries(parts.map((part) => [part.id, part.written]));
    const pins = parts.flatMap((part) => Object.keys(pinsOf(part)).map((pin) => `${part.id}.${pin}`));
    const free = IDS.filter((id) => !written[id]);
    const { id, kind } = pick(parts) ?? {};
    const relinked = (to) =>
      Object.entries(written).map(([name, part]) => [name, part.motor === id ? { ...part, motor: to } : part]);
    const apart = (from, to) => wires.filter((wire) => `${[wire.from, wire.to].sort()}` !== `${[from, to].sort()}`);
    const type = pick(['add', 'add', 'remove', 'rename', 'set', 'connect', 'connect', 'disconnect', 'disconnect']);
    if (type === 'add' && free.length > 0) {
      const edit = { type, id: pick(free), part: pick(PARTS) };
      return [edit, { ...written, [edit.id]: edit.part }, wires];
    }
    if (type === 'remove' && id) {
      const left = wires.filter(({ from, to }) => owner(from) !== id && owner(to) !== id);
      return [{ type, id }, { ...Object.fromEntries(relinked(undefined)), [id]: undefined }, left];
    }
    if (type === 'rename' && id && free.length > 0) {
      const to = pick(free);
      const move = (pin) => (owner(pin) === id ? pin.replace(id, to) : pin);
      const moved = wires.map((wire) => ({ ...wire, from: move(wire.from), to: move(wire.to) }));
      return [{ type, id, to }, { ...Object.fromEntries(relinked(to)), [id]: undefined, [to]: written[id] }, moved];
    }
    if (type === 'set' && SETTINGS[kind?.type]) {
      const [name, values] = SETTINGS[kind.type];
      const fields = { [name]: pick(name === 'model' ? values : [...values, undefined]) };
      return [{ type, id, fields }, { ...written, [id]: { ...written[id], ...fields } }, wires];
    }
    if (type === 'disconnect' && wires.length > 0) {
      const { from, to } = pick(wires);
      return [{ type, from: to, to: from }, written, apart(from, to)];
    }
    const wire = { from: pick(pins), to: pick(pins), resistance: pick([0, 0, 0.25]) };
    if (wire.from !== wire.to) return [{ type: 'connect', ...wire }, written, [...apart(wire.from, wire.to), wire]];
    return [{ type: 'ground', ground: 'wired' }, written, wires];
  }

  test.each(Object.keys(STARTS))('from a %s', async (name) => {
    for (let seed = 1; seed <= Number(process.env.EDIT_SEEDS ?? 2); seed++) {
      let state = seed * 7919 + name.length;
      const pick = (list) => {
        state = (state * 48271) % 2147483647;
        return list[state % list.length];
      };
      const { edit, design, project } = open(...STARTS[name]);
      let now = await design();
      for (let step = 0; step < 15; step++) {
        const [next, parts, wires] = choose(now, pick);
        await edit(next);
        now = await design();
        const where = `seed ${seed}, ${JSON.stringify(next)} in ${[...project.files.values()]}`;
        const pins = now.parts.flatMap((part) => Object.keys(pinsOf(part)).map((pin) => `${part.id}.${pin}`));
        const possible = wires.filter(({ from, to }) => pins.includes(from) && pins.includes(to));
        expect(Object.fromEntries(now.parts.map((part) => [part.id, part.written])), where).toEqual(parts);
        expect(now.wires.map(keyOf).sort(), where).toEqual(possible.map(keyOf).sort());
      }
    }
  });
});
