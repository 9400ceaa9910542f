// A small file of each format, and the way in which the product reads it.
import { readFileSync } from 'node:fs';
import { encode } from 'fast-png';
import { createEnvironment, createSimulation } from 'voltarena';
import { stringify } from 'yaml';
import { parseCases } from '../../src/batch/cases.ts';
import { generateMaze } from '../../src/challenges/maze/generate.ts';
import { fitMeasurements } from '../../src/fit/fit-measurements.ts';
import { formatMaze } from '../../src/formats/maze.ts';
import { importDiagram } from '../../src/formats/wokwi.ts';
import { answer } from '../../src/learning/protocol.ts';
import { InputError } from '../../src/scene/problem.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { load } from '../scene/support.ts';

const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');

/** Loads a scene that names the file as `f`, or runs the file itself, and takes a few steps. */
const inScene =
  (scene, more = {}) =>
  async (content, name) => {
    const files = { 'scene.json': scene(name), ...more, [name]: content };
    const simulation = createSimulation(await load(files));
    simulation.step(3);
    return simulation.result();
  };
/** Through the guess at what kind of file it is, as `voltarena run FILE` does. */
const bare = async (content, name) =>
  resolveScene(await load({ [name]: content, 's/maze.json': {}, 's/track.json': {} }, { stock: 's' })).arena;

const puck = { chassis: { mass: '1 kg', radius: 0.1 } };
const bench = { parts: { mcu: { type: 'board', model: 'ideal' } } };
const yaml = `version: 1
vars: {r: 0.1}
designs:
  base: &base
    chassis: {mass: 1 kg, radius: $r}
  other:
    <<: *base
    parts: {spare: {type: caster}}
  third: {extends: other}
robots:
  - {id: a, design: third, vx: 1}
`;
const design = {
  ...puck,
  parts: { pack: { type: 'battery', model: '18650' }, load: { type: 'resistor', resistance: '10 ohm' } },
  wires: [['pack.V_OUT', 'load.A'], { from: 'load.B', to: 'pack.GND', resistance: 0.1 }],
};

const maze = generateMaze({ seed: 1, cols: 4, rows: 4 });
const classic = generateMaze({ seed: 1, cols: 16, rows: 16 });
const sidesOf = (walls) => [1, 2, 4, 8].map((side) => (walls & side ? 1 : 0)).join(' ');
const onCircle = (index) => [Math.cos, Math.sin].map((wave) => (3 * wave((index * Math.PI) / 6)).toFixed(1));

/** A white ring on black: a road round an island. */
const SIDE = 12;
const ring = Uint8Array.from({ length: SIDE * SIDE }, (_, pixel) => {
  const range = Math.hypot((pixel % SIDE) - 5.5, Math.floor(pixel / SIDE) - 5.5);
  return range > 2 && range < 5 ? 255 : 0;
});
const pgm = Buffer.concat([Buffer.from(`P5\n${SIDE} ${SIDE}\n255\n`), ring]);
const map = (image) => stringify({ image, resolution: 0.5, origin: [-3, -3, 0], negate: 0, free_thresh: 0.196 });
const onFloor = inScene((floor) => ({ arena: { floor, width: 2 } }));

/** A flywheel with a time constant of 0.1 s, given 6 V and then 3 V. */
const rise = (index) => 1 - Math.exp(-Math.max(0, index) / 5);
const sample = (index) => [index / 50, index < 12 ? 6 : 3, (60 * rise(index) - 30 * rise(index - 12)).toFixed(3)];
const sysidRows = Array.from({ length: 24 }, (_, index) => sample(index)).map(([t, volts, speed]) => [
  t,
  volts,
  0,
  +speed,
]);
const fit = (content, name) => fitMeasurements(content, name, { voltage: 12 });

function serve(content) {
  const learning = { observations: [{ analog: 'A0' }], actions: [{ pwm: 'D3' }], reward: [{ signal: 'speed' }] };
  const environment = createEnvironment({ robots: [{ design: { ...puck, ...bench } }], learning });
  const replies = Buffer.from(content)
    .toString()
    .trim()
    .split('\n')
    .map((line) => answer(environment, line));
  const diagnostics = replies.flatMap(({ error }) => error?.diagnostics ?? []);
  if (diagnostics.length > 0) throw new InputError(diagnostics);
  return replies;
}

const controlled = (controller) => ({ robots: [{ design: bench, controller }] });
const importing = (name) => `import data from './${name}';\nexport const loop = (robot) => robot.log(data);`;

const diagram = {
  version: 1,
  parts: [
    { id: 'uno', type: 'wokwi-arduino-uno' },
    { id: 'r1', type: 'wokwi-resistor', attrs: { value: '220' } },
    { id: 'led1', type: 'wokwi-led', attrs: { color: 'red' } },
    { id: 'pot1', type: 'wokwi-potentiometer', attrs: { value: '512' } },
  ],
  connections: [
    ['uno:13', 'r1:1', 'green', []],
    ['r1:2', 'led1:A', '', []],
    ['led1:C', 'uno:GND.1', 'black', []],
    ['pot1:SIG', 'uno:A2', 'blue', []],
  ],
};
function imported(content, name) {
  const { design, notes } = importDiagram(content, name, 'l298n-car');
  // Whatever is imported must be a design that the engine takes.
  const fault = (error) => Promise.reject(new Error(`the imported design is refused: ${error.message}`));
  const resolved = async () => resolveScene({ robots: [{ design }] });
  return resolved().then(() => ({ design, notes }), fault);
}

const onUno = inScene((controller) => ({
  robots: [{ design: { parts: { mcu: { type: 'board', model: 'uno', usb: true } } }, controller }],
}));
const replayed = async (content, name) => createSimulation(await load({ [name]: content })).run();

/** By the file's name: its content, and a function of that content and the name. */
export const READERS = {
  'a.json': [JSON.stringify({ seed: 2, arena: { density: '5 %' }, robots: [{ design: puck }] }, null, 1), bare],
  'a.yaml': [yaml, bare],
  'design.json': [JSON.stringify(design, null, 1), inScene((name) => ({ robots: [{ design: name }] }))],
  'drive.ts': [
    "import { clamp } from 'voltarena';\nconst duty: number = 2 ** -1;\nexport function loop(robot) {\n  robot.pwm('D3', clamp(duty, 0, 1));\n}\n",
    inScene(controlled),
  ],
  'data.json': ['{ "gains": [1, 2.5] }', inScene(() => controlled('c.ts'), { 'c.ts': importing('data.json') })],
  'plugin.ts': [
    "export default {\n  systems: [{ name: 's', phase: 'control', run() {} }],\n};\n",
    async (content, name) => resolveScene(await load({ 's.json': { plugins: [name] }, [name]: content })).seed,
  ],
  'measure.ts': [
    'export default (view) => view.time * 2;\n',
    inScene((module) => ({ measures: { twice: { module } } })),
  ],
  'maze.txt': [formatMaze(maze), bare],
  'maze.num': [lines(16, (cell) => `${cell % 4} ${cell >> 2} ${sidesOf(maze.walls[cell])}`), bare],
  'maze.maz': [Uint8Array.from({ length: 256 }, (_, at) => classic.walls[16 * (at % 16) + (at >> 4)]), bare],
  'track.csv': [`# x_m,y_m,w_tr_right_m,w_tr_left_m\n${lines(12, (at) => [...onCircle(at), 0.8, 0.9])}`, bare],
  'line.csv': [
    `# s_m;x_m;y_m;psi_rad;kappa_radpm;vx_mps;ax_mps2\n${lines(13, (at) => [at, ...onCircle(at), 0, 0, 2, 0].join(';'))}`,
    inScene((points) => ({ arena: { tape: [{ points }], paths: { line: points } } })),
  ],
  'map.yaml': [map('ring.pgm'), inScene((name) => ({ arena: { map: name } }), { 'ring.pgm': pgm })],
  'ring.pgm': [pgm, inScene(() => ({ arena: { map: 'm.yaml' } }), { 'm.yaml': map('ring.pgm') })],
  'floor.pgm': [`P2\n# a ring\n${SIDE} ${SIDE}\n255\n${ring.join(' ')}\n`, onFloor],
  'floor.png': [encode({ width: SIDE, height: SIDE, channels: 1, data: ring }), onFloor],
  'curve.csv': [
    `Speed (RPM),Torque (N*m),Current (A)\n${lines(6, (at) => [1000 * at, (5 - at) / 2, 102 - 20 * at])}`,
    fit,
  ],
  'log.csv': [`time (s),voltage (V),speed (rad/s)\n${lines(24, sample)}`, fit],
  'sysid.json': [JSON.stringify({ test: 'Simple', units: 'Rotations', 'fast-forward': sysidRows }, null, 1), fit],
  'echo.hex': [readFileSync('tests/firmware/sketches/echo.hex', 'utf8'), onUno],
  'diagram.json': [JSON.stringify(diagram, null, 1), imported],
  'a.replay': [readFileSync('tests/formats/samples/replay-1.replay', 'utf8'), replayed],
  'cases.csv': ['vars.ratio,vars.mass,vars.name\n30,0.5 kg,"Team 1, red"\n-4.25,600 g,Team 2\n', parseCases],
  'serve.jsonl': ['{"command":"reset","seed":3}\n{"id":1,"command":"step","actions":[0.5]}\n', serve],
};
