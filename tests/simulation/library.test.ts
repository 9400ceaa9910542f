import { describe, expect, test } from 'vitest';
import {
  ControllerError,
  components,
  createSimulation,
  defineComponent,
  EngineError,
  field,
  InputError,
} from 'voltarena';

const forward = (robot) => {
  robot.motor('left').drive(1);
  robot.motor('right').drive(1);
};
const car = (more = {}) => ({ id: 'a', design: 'l298n-car', controller: forward, ...more });
const puck = { chassis: { mass: 1, length: 0.2, width: 0.2 } };

describe("a user's own component and system", () => {
  const Odometer = defineComponent('odometer', (column) => ({ metres: column.f64() }));
  const odometers = (start) => ({
    setup(world) {
      const { entity, count } = world.table(components.Robot);
      for (let row = 0; row < count; row++) world.add(entity[row], Odometer, { metres: start });
    },
    systems: [
      {
        name: 'countMetres',
        phase: 'accounting',
        run(world) {
          const { columns, entity, count } = world.table(Odometer);
          const bodies = world.table(components.Body);
          for (let row = 0; row < count; row++)
            columns.metres[row] += bodies.columns.vx[bodies.rowOf(entity[row])] * world.dt;
        },
      },
    ],
  });
  const scene = { robots: [{ id: 'a', design: puck, vx: 0.5 }] };
  const metres = (sim) => sim.world.table(Odometer).columns.metres[0];

  test('run in each step, and start again on reset', () => {
    const sim = createSimulation(scene, { plugins: [odometers(10)] });
    sim.step(240);
    expect(metres(sim)).toBeCloseTo(10 + 0.5 * 2, 9);
    const hash = sim.hash();
    sim.reset();
    expect(metres(sim)).toBe(10);
    sim.step(240);
    expect(sim.hash()).toBe(hash);
  });

  test('are covered by the hash', () => {
    const hashes = [0, 1].map((start) => createSimulation(scene, { plugins: [odometers(start)] }).hash());
    expect(hashes[0]).not.toBe(hashes[1]);
  });

  test('run in the order of their phases, whatever the order of the list', () => {
    const order = [];
    const system = (phase) => ({ name: phase, phase, run: () => order.push(phase) });
    createSimulation(scene, { plugins: [{ systems: ['accounting', 'friction', 'control'].map(system) }] }).step();
    expect(order).toEqual(['control', 'friction', 'accounting']);
    expect(() => createSimulation(scene, { plugins: [{ systems: [system('later')] }] })).toThrow(
      /phase "later": use one of/,
    );
  });

  test.each([
    [(part) => part.add(Odometer, { meters: 1 }), '"odometer" has no column "meters": use one of metres'],
    [(part) => part.ad(Odometer), 'the "build" of the type "counter" failed for the part trip: part.ad is not'],
  ])("name a slip in a part's build: %#", (build, message) => {
    const plugins = [{ parts: [{ type: 'counter', description: '', fields: field.object({}), build }] }];
    const robots = [{ design: { parts: { trip: { type: 'counter' } } } }];
    expect(() => createSimulation({ robots }, { plugins })).toThrow(message);
  });

  test('that spoil a value stop the run, with the step and the robot', () => {
    const spoil = (world) => {
      if (world.step === 5) world.table(components.Body).columns.vx[0] = Number.NaN;
    };
    const sim = createSimulation(
      { robots: [car()] },
      { plugins: [{ systems: [{ name: 'spoil', phase: 'control', run: spoil }] }] },
    );
    expect(() => sim.step(10)).toThrow(EngineError);
    expect(() => sim.step()).toThrow(/step 5: .* of robot a is no longer a finite number/);
  });
});

describe('events', () => {
  test('a collision is heard once, after its step, where and when it happens', () => {
    const sim = createSimulation({ arena: { width: 2, height: 2 }, robots: [{ id: 'a', design: puck, vx: 1 }] });
    const heard = [];
    sim.on('collision', (event) => heard.push({ ...event, steps: sim.steps }));
    sim.step(240);
    expect(heard).toHaveLength(1);
    // Its nose has 0.9 m to go.
    expect(heard[0]).toMatchObject({ body: 'a', other: 'wall', steps: Math.round(heard[0].time * 120) + 1 });
    expect(Math.abs(heard[0].time - 0.9)).toBeLessThan(1.01 / 120);
    expect(heard[0].x).toBeCloseTo(1, 2);
  });

  test('a scene with seconds ends once, and then stands still', () => {
    const sim = createSimulation({ seconds: 0.1, robots: [car()] });
    const endings = [];
    sim.on('end', (event) => endings.push(event));
    sim.step(100);
    sim.step(100);
    expect([sim.steps, endings]).toEqual([12, [{ time: 0.1, ended: 'time' }]]);
  });

  test('a listener that pauses stops play at that step, however many were owed', async () => {
    const sim = createSimulation({ rate: 10_000 });
    sim.on('step', () => sim.steps === 3 && sim.pause());
    sim.play();
    await new Promise((paused) => sim.on('pause', paused));
    expect(sim.steps).toBe(3);
  });

  test('a listener can stop listening, and a destroyed simulation says so', () => {
    const sim = createSimulation({ robots: [car()] });
    let steps = 0;
    const stop = sim.on('step', () => steps++);
    sim.step(3);
    stop();
    sim.step(3);
    expect(steps).toBe(3);
    sim.destroy();
    expect(() => sim.step()).toThrow(/destroyed/);
  });
});

describe('controllers', () => {
  const timesOf = (controller, steps, more) => {
    const sim = createSimulation({ robots: [car({ controller, ...more })] });
    const lines = [];
    sim.on('log', ({ time, text }) => lines.push(`${Math.round(time * 120)} ${text}`));
    sim.step(steps);
    return lines;
  };

  test('what loop sets in step 0 acts in step 0', () => {
    const sim = createSimulation({ robots: [car()] });
    sim.step();
    expect(sim.robot().speed).toBeGreaterThan(0);
  });

  test('a generator waits, and starts again as soon as it ends', () => {
    function* blink(robot) {
      robot.log('on');
      yield robot.wait(0.25);
      robot.log('off');
      yield robot.wait(0.5);
    }
    expect(timesOf(blink, 181)).toEqual(['0 on', '30 off', '90 on', '120 off', '180 on']);
  });

  test('a rate that does not divide the step rate is kept on average', () => {
    expect(timesOf((robot) => robot.log(), 1200, { controlRate: 50 })).toHaveLength(500);
  });

  test.each([
    [(robot) => robot.wait(1), /only when it is yielded/],
    [(robot) => robot.motor('lfet').drive(1), /no motor "lfet": did you mean "left"/],
    [(robot) => robot.motor('left').drive(0 / 0), /drive\(\) was given NaN/],
    [(robot) => robot.digitalWrite('D99', true), /no pin "D99"/],
  ])('a slip is explained: %#', (controller, message) => {
    const sim = createSimulation({ robots: [car({ controller })] });
    expect(() => sim.step()).toThrow(ControllerError);
    expect(sim.diagnostics.at(-1).message).toMatch(message);
    expect(sim.result().ended).toBe('error');
  });

  test("a robot's random numbers depend on the seed and its id alone", () => {
    const draw = (robot) => {
      robot.memory.drawn = robot.random();
    };
    const drawn = (ids, seed = 1) => {
      const sim = createSimulation({ seed, robots: ids.map((id, y) => car({ id, y, controller: draw })) });
      sim.step();
      return Object.fromEntries(ids.map((id) => [id, sim.robot(id).memory.drawn]));
    };
    expect(drawn(['b', 'a']).a).toBe(drawn(['a']).a);
    expect(new Set([drawn(['a']).a, drawn(['b']).b, drawn(['a'], 2).a]).size).toBe(3);
  });
});

describe('scattering', () => {
  test.each([0.1, 0.45, 0.8])('at a density of %s, no two robots overlap or start outside', (density) => {
    const sim = createSimulation({ arena: { density }, robots: [{ id: 'p', design: puck, count: 200 }] });
    const { robots, arena } = sim.result();
    const poses = Object.values(robots);
    expect(poses).toHaveLength(200);
    expect(arena.width).toBeCloseTo(Math.sqrt((200 * 0.04) / density), 9);
    const apart = poses.flatMap((a, index) => poses.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
    expect(Math.min(...apart)).toBeGreaterThan(0.2);
    // Overlap would be eased apart.
    sim.step(5);
    expect(Object.values(sim.result().robots).map(({ x, y }) => [x, y])).toEqual(poses.map(({ x, y }) => [x, y]));
  });

  test('a robot that starts inside another, in a wall or outside is warned of', () => {
    const robots = [{ id: 'a' }, { id: 'b' }, { id: 'c', x: 1 }, { id: 'd', y: 0.2 }, { id: 'e', x: 99 }].map(
      (robot) => ({
        ...robot,
        design: puck,
      }),
    );
    const { diagnostics } = createSimulation({ arena: { width: 2, height: 2 }, robots });
    expect(diagnostics.map(({ message }) => message.split(',')[0])).toEqual([
      'a starts inside b',
      'b starts inside a',
      'c starts inside a fixed wall',
      'e starts outside the arena',
    ]);
  });

  test('too many for the floor are refused', () => {
    const scene = { arena: { width: 1, height: 1 }, robots: [{ design: puck, count: 30 }] };
    expect(() => createSimulation(scene)).toThrow(InputError);
    expect(() => createSimulation(scene)).toThrow(/of the 30 robots fit in the arena/);
  });
});

describe('changing a running simulation', () => {
  test('setting soc to what it started at recharges the battery', () => {
    const sim = createSimulation({ robots: [car()] });
    sim.step(600);
    expect(sim.robot().parts.pack.soc).toBeLessThan(1);
    sim.command({ set: { 'pack.soc': 1 } });
    expect(sim.robot().parts.pack.soc).toBe(1);
  });

  test('another controller starts it afresh, though both are given as code', () => {
    class Backward {
      loop(robot) {
        for (const id of ['left', 'right']) robot.motor(id).drive(-1);
      }
    }
    const sim = createSimulation({ robots: [car()] });
    sim.step(5);
    sim.set('robots.a.controller', new Backward());
    expect(sim.steps).toBe(0);
    sim.step(30);
    sim.set('robots.a.params.gain', 2);
    expect([sim.steps, Math.sign(sim.robot().x)]).toEqual([30, -1]);
  });

  test('a plugin that is set starts it afresh, and runs', () => {
    const steps = [];
    const sim = createSimulation({});
    sim.step(5);
    sim.set('plugins', [{ systems: [{ name: 'note', phase: 'motor', run: ({ step }) => steps.push(step) }] }]);
    sim.step(2);
    expect(steps).toEqual([0, 1]);
  });

  test('what was set can be removed, and replaced whole', () => {
    const sim = createSimulation({ robots: [car()] });
    for (const seconds of [3, null, null]) sim.set('seconds', seconds);
    expect(sim.lastStep).toBe(10 * 120);
    const spare = 'robots.a.design.parts.spare';
    sim.set(spare, { type: 'potentiometer' });
    sim.set(`${spare}.position`, 0.25);
    sim.set(spare, { type: 'potentiometer', position: 0.75 });
    expect(sim.robot().parts.spare.position).toBe(0.75);
  });

  test('more seconds let a run that has ended go on, as if it had always had them', () => {
    const [short, long] = [1, 2].map((seconds) => createSimulation({ seconds, robots: [car()] }));
    short.run();
    short.set('seconds', 2);
    expect(short.run()).toEqual(long.run());
  });
});
