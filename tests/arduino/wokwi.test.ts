import { expect, test } from 'vitest';
import { createSimulation, loadScene } from 'voltarena';
import { importDiagram } from '../../src/formats/wokwi.ts';
import { KITS } from '../../src/parts/kits/index.ts';
import { workshop } from '../batch/harness.ts';
import { WHOLE } from './support.ts';

/** Parts as `id: type` or `id: [type, attrs]`, and wires as `a:PIN>b:PIN`. */
const diagramOf = (parts, wires) =>
  JSON.stringify({
    version: 1,
    parts: Object.entries(parts).map(([id, part]) => ({ id, type: [part].flat()[0], attrs: [part].flat()[1] })),
    connections: wires.map((wire) => [...wire.split('>'), '', ['$bb']]),
  });

const CAR = diagramOf(
  {
    uno: 'wokwi-arduino-uno',
    bb: 'wokwi-breadboard-half',
    chip1: 'chip-L298N',
    sonar: 'wokwi-hc-sr04',
    servo1: 'wokwi-servo',
    fake: 'wokwi-led',
    r1: 'wokwi-resistor',
    left: ['wokwi-led', { color: 'green' }],
    r2: ['wokwi-resistor', { value: '0.33k' }],
    btn: 'wokwi-pushbutton',
    pot: ['wokwi-potentiometer', { value: '1023' }],
    lcd: 'wokwi-lcd1602',
    gnd1: 'wokwi-gnd',
  },
  [
    ...['uno:5V>bb:tp.1', 'bb:tp.20>sonar:VCC', 'uno:GND.2>bb:tn.3', 'bb:tn.9>sonar:GND'],
    // Holes a to e of a column are one strip, and f to j another.
    ...['uno:12>bb:7t.a', 'bb:7t.e>sonar:TRIG', 'uno:A5.2>bb:7b.f', 'bb:7b.j>sonar:ECHO'],
    ...['uno:3>chip1:EN A', 'uno:4>chip1:IN1', 'uno:5>chip1:IN2', 'uno:6>chip1:IN3', 'uno:11>chip1:IN4'],
    ...['chip1:OUT1>fake:A', 'fake:C>r1:1', 'r1:2>chip1:OUT2', 'chip1:5V>uno:5V', 'uno:10>servo1:PWM'],
    ...['uno:13>r2:1', 'r2:2>left:A', 'left:C>gnd1:GND', 'uno:2>btn:1.l', 'btn:2.r>gnd1:GND', 'pot:SIG>uno:A2'],
    ...['uno:A4>lcd:SDA', 'uno:A3>gone:SIG', 'uno:1>$serialMonitor:RX'],
  ],
);

const runs = (design, controller) => createSimulation({ robots: [{ id: 'a', design, controller }] });

test('a car is wired through its breadboard, and all that is lost or guessed is listed', () => {
  const { design, notes } = importDiagram(`\uFEFF${CAR}`, 'diagram.json', 'l298n-car');
  expect(design.wires.map((wire) => wire.join('>'))).toEqual(
    expect.arrayContaining(['mcu.5V>front.VCC', 'mcu.GND>front.GND', 'mcu.D12>front.TRIG', 'mcu.A5>front.ECHO']),
  );
  expect(design.parts).toMatchObject({
    front: { x: 0.1, servo: 'servo1' },
    bridge: { jumpers: ['ENB'] },
    'left-2': { type: 'led', model: 'green' },
    r2: { resistance: 330 },
  });
  for (const note of [
    /^lcd .* left out/,
    /place of fake and r1/,
    /gone:SIG/,
    /servo1.V\+ had no supply/,
    /riding on servo1/,
  ]) {
    expect(notes).toContainEqual(expect.stringMatching(note));
  }

  const read = {};
  const sim = runs(design, (robot) => {
    robot.pwm('D3', 1);
    for (const pin of ['D4', 'D6', 'D13']) robot.digitalWrite(pin, true);
    read.pot = robot.analogRead('A2');
  });
  sim.step(60);
  const { x, parts } = sim.result().robots.a;
  expect(sim.diagnostics).toEqual([]);
  expect(x).toBeGreaterThan(0.05);
  expect(parts['left-2'].current).toBeGreaterThan(0.003);
  expect(read.pot).toBeGreaterThan(0.95 * parts.mcu.voltage);
});

test.each(Object.keys(KITS))('the result on %s is a design that runs', (kit) => {
  for (const diagram of [CAR, diagramOf({ n: 'wokwi-arduino-nano', led: 'wokwi-led' }, ['n:5>led:A'])]) {
    const sim = runs(importDiagram(diagram, 'diagram.json', kit).design);
    expect(sim.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  }
});

test.each([
  ['{ "parts": [', /JSON breaks/],
  ['{ "robots": [] }', /not a Wokwi diagram/],
  ['{ "version": 2 }', /version 2 is newer/],
  [diagramOf({ m: 'wokwi-arduino-mega' }, []), /wokwi-arduino-mega: only an Uno or a Nano/],
])('%s is refused', (text, message) => {
  expect(() => importDiagram(text, 'diagram.json', 'l298n-car')).toThrow(message);
});

const shop = workshop({ 'my car/diagram.json': CAR, 'my car/sketch.ino': WHOLE });

test('the command writes a scene beside the diagram, once, and a run points to it', async () => {
  const { out } = await shop.run('import', 'my car/diagram.json');
  expect(out).toContain('lcd (wokwi-lcd1602) is left out');
  const { designs, robots } = JSON.parse(shop.read('my car/scene.json'));
  expect(robots[0].controller).toBe('sketch.ino');
  expect(designs.car).toEqual(importDiagram(CAR, '', 'l298n-car').design);

  shop.write('my car/scene.json', 'mine');
  expect(await shop.run('import', 'my car/diagram.json')).toMatchObject({
    status: 1,
    err: expect.stringMatching(/exists already/),
  });
  expect(shop.read('my car/scene.json')).toBe('mine');
  await shop.run('import', 'my car/diagram.json', '--overwrite');
  expect(JSON.parse(shop.read('my car/scene.json'))).toMatchObject({ designs, robots });
  await expect(loadScene(`${shop.cwd}/my car/diagram.json`)).rejects.toThrow('"voltarena import ');
});
