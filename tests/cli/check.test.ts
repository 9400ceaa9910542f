import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'voltarena check '));
afterAll(() => rmSync(folder, { recursive: true }));

const cli = (...args) => spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8' });
const example = (language) => readFileSync('docs/parts.md', 'utf8').split(`\`\`\`${language}`)[1].split('```')[0];

function save(name, content) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return join(folder, name);
}

test("the manual's own motor and battery meet their datasheets", () => {
  const [report] = JSON.parse(cli('check', save('mine.json', example('json')), '--json').stdout).designs;
  expect(report.stallCurrent).toBeCloseTo(12 / 5.2, 5);
  expect(report.runTime / 3600).toBeCloseTo(1.3 / 0.1, 3);
  expect(report.motors.winch.speed).toBeCloseTo((10 * Math.PI * (12 - 0.52)) / (12 - 0.5), 3);
});

test("the manual's plugin adds a kind of part", () => {
  save('heater.ts', example('ts'));
  const scene = JSON.parse(example('json'));
  scene.designs.mine.parts.winch = { type: 'heater', power: '6 W' };
  scene.designs.mine.wires = [
    ['pack.V_OUT', 'winch.PLUS'],
    ['pack.GND', 'winch.MINUS'],
  ];
  const file = save('heated.json', { ...scene, plugins: ['heater.ts'], seconds: 0.1 });
  expect(JSON.parse(cli('run', file, '--json').stdout).robots.bench.parts.winch.current).toBeCloseTo(12 / 24.2, 6);
});

test('the text says what will hurt, and a flag is no failure', () => {
  const { status, stdout } = cli('check', 'scenes/brownout.json');
  expect(status).toBe(0);
  expect(stdout).toMatch(/top speed +[\d.]+ m\/s/);
  expect(stdout.match(/mcu gets [\d.]+ V and resets/g)).toHaveLength(1);
});

test('--design checks only the design that it names', () => {
  const scene = { designs: { a: { extends: 'l298n-car', unwire: ['left.POWER'] } }, robots: [{ design: 'a' }] };
  const { designs, diagnostics } = JSON.parse(
    cli('check', save('old.json', scene), '--design', 'swarm-car', '--json').stdout,
  );
  expect([designs, diagnostics]).toMatchObject([[{ design: 'swarm-car' }], []]);
});

test('wiring errors exit 1 with all of them, in designs that no robot uses too', () => {
  const designs = {
    a: { extends: 'l298n-car', unwire: ['left.POWER', 'front.VCC'] },
    b: { extends: 'l298n-car', wires: [['bridge.OUT1', 'bridge.OUT2']] },
  };
  const { status, stdout } = cli('check', save('bad.json', { designs, robots: [{ id: 'a', design: 'a' }] }), '--json');
  expect(status).toBe(1);
  const codes = JSON.parse(stdout).diagnostics.map(({ code }) => code);
  expect(codes).toEqual(expect.arrayContaining(['no-supply', 'motor-unwired', 'short-circuit']));
});
