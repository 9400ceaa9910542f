import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { judge, median, scenePath, timed } from './report.ts';

/** A long sweep and a short one. Each worker compiles the engine for itself, which weighs more on the short one. */
const SIZES = [200, 60];
const ROUNDS = 3;
const LEAST_SPEED_UP = 1.7;
/** Rows of one step each, whose time is all overhead. */
const EMPTY_ROWS = 1000;

const fromRoot = (path: string) => join(fileURLToPath(import.meta.url), '..', '..', path);
const runNode = (...args: string[]) => execFileSync(process.execPath, args, { stdio: 'pipe' });

/** Times the whole command, from its start to its report. */
export function benchSweep(): void {
  console.log('\nSweep: seeds of scenes/swarm.json at 300 robots for 10 s, by the command');
  runNode(fromRoot('scripts/build.js'), '--lib');
  const out = mkdtempSync(join(tmpdir(), 'voltarena-bench-'));
  const sweep = (scene: string, rows: number, workers: number, ...flags: string[]) => {
    const args = [scenePath(scene), '--seeds', `1..${rows}`, '--workers', `${workers}`, '--out', out, '--fresh'];
    const seconds = timed(() => runNode(fromRoot('dist/cli.js'), 'sweep', ...args, ...flags)) / 1000;
    const table = readFileSync(join(out, 'results.csv'), 'utf8');
    if (table.match(/^\d+,\d+,ok,/gm)?.length !== rows) throw new Error(`not every row of ${scene} ran:\n${table}`);
    return { seconds, table };
  };
  try {
    const [few, many] = [1, 1 + EMPTY_ROWS].map((rows) => sweep('veer.json', rows, 1, '--seconds', '1 ms').seconds);
    console.log(
      `  start and report ${few.toFixed(2)} s; each row ${((1000 * (many - few)) / EMPTY_ROWS).toFixed(1)} ms`,
    );
    if (availableParallelism() < 2) {
      console.log('  skipped: two workers need two cores');
      return;
    }
    for (const rows of SIZES) {
      const rounds = Array.from({ length: ROUNDS }, () => {
        const [one, two] = [1, 2].map((workers) =>
          sweep('swarm.json', rows, workers, '--set', 'robots.0.count=300', '--seconds', '10'),
        );
        console.log(`  ${rows} rows: one worker ${one.seconds.toFixed(1)} s, two ${two.seconds.toFixed(1)} s`);
        return { speedUp: one.seconds / two.seconds, isSame: one.table === two.table };
      });
      const speedUp = median(rounds.map((round) => round.speedUp));
      const isSame = rounds.every((round) => round.isSame);
      judge(
        `two workers against one, on ${rows} rows`,
        `${speedUp.toFixed(2)}×`,
        `${LEAST_SPEED_UP}×`,
        speedUp >= LEAST_SPEED_UP,
      );
      judge('their results.csv', isSame ? 'the same' : 'different', 'the same', isSame);
    }
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}
