import { readdirSync, readFileSync } from 'node:fs';
import { fromRoot } from '../../scripts/tools.js';
import { generateMaze } from '../../src/challenges/maze/generate.ts';
import { formatMaze } from '../../src/formats/maze.ts';
import { CURVE_CSV, csv, LOG, rampResponse, stepResponse, times } from '../fit/samples.ts';
import { circle, csvOf, pgmOf } from '../race/support.ts';

const read = (path) => readFileSync(fromRoot(path));
const maze = (seed) => formatMaze(generateMaze({ seed, cols: 6, rows: 6 }));
const copyOf = (from, to) =>
  Object.fromEntries(readdirSync(fromRoot(from)).map((name) => [`${to}/${name}`, read(`${from}/${name}`)]));

function sysid() {
  const gains = { kS: 0.8, kV: 2.4, kA: 0.5 };
  // A row is the time, then both sides' volts, positions and speeds, and the gyro's angle and rate.
  const rows = (run) => run.map(([t, volts, x, v]) => [t, volts, volts, x, x, v, v, 0, 0]);
  const runs = [1, -1].flatMap((sign) => {
    const way = sign > 0 ? 'forward' : 'backward';
    return [
      [`slow-${way}`, rows(rampResponse(gains, sign, times(4, 0.02)))],
      [`fast-${way}`, rows(stepResponse(gains, 6 * sign, times(1.5, 0.02)))],
    ];
  });
  return JSON.stringify({ test: 'Drivetrain', units: 'Meters', unitsPerRotation: 0.479, ...Object.fromEntries(runs) });
}

const isOnRing = (col, row) => Math.abs(Math.hypot(col - 75, row - 75) - 50) < 12;

/** Stand-ins for the files that a page expects its reader to have already. */
export const BROUGHT = {
  'docs/arduino.md': () => ({
    ...copyOf('scenes/arduino/avoider', 'handed-in/team-1'),
    'wokwi/sketch.ino': 'void setup() { pinMode(13, OUTPUT); }\nvoid loop() { digitalWrite(13, HIGH); }\n',
    'wokwi/diagram.json': JSON.stringify({
      version: 1,
      parts: [
        { id: 'uno', type: 'wokwi-arduino-uno' },
        { id: 'head', type: 'wokwi-servo' },
      ],
      connections: [['uno:10', 'head:PWM', '', []]],
    }),
  }),
  'docs/challenges.md': () => ({
    'submissions/team-1.ts': read('scenes/challenges/2-park/solution.ts'),
    'submissions/team-2.ts': read('scenes/challenges/2-park/starter.ts'),
  }),
  'docs/fitting.md': () => ({
    'curve.csv': CURVE_CSV,
    'sysid.json': sysid(),
    'step.csv': csv(
      'time,voltage,speed',
      LOG.map(([t, volts, speed]) => [1000 * t, volts, (speed * 30) / Math.PI]),
    ),
  }),
  'docs/mazes.md': () => ({ 'maze.txt': maze(1) }),
  'docs/mms.md': () => ({ 'maze.txt': maze(1), 'Main.py': read('tests/mms/mice/flood.py') }),
  'docs/racing.md': () => ({
    'track.csv': csvOf(circle(5), 1.2),
    'map.yaml': 'image: map.pgm\nresolution: 0.1\norigin: [-7.5, -2.5, 0]\n',
    'map.pgm': pgmOf(150, 150, (col, row) => (isOnRing(col, row) ? 255 : 0)),
    'mat.pgm': pgmOf(8, 8, () => 230),
  }),
  'docs/sandbox.md': () => ({ 'maze.txt': maze(1), ...copyOf('scenes/maze', 'handed-in/team-1') }),
  'docs/sweeps.md': () => ({
    'mazes/first.txt': maze(1),
    'mazes/second.txt': maze(2),
    ...copyOf('scenes/maze', 'team-1'),
    ...copyOf('scenes/maze', 'team-2'),
    'class/team-1/Main.py': read('tests/mms/mice/flood.py'),
    'class/team-2/Main.py': read('tests/mms/mice/flood.py'),
  }),
};
