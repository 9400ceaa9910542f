import { defineConfig } from 'vitest/config';
import { sourceAliases } from './vite.lib.config.ts';

/** These replace modules, or must make a thread's first large world, so each needs the engine loaded afresh. */
const ISOLATED = ['tests/scene/extends.test.ts', 'tests/cloth/kernels.test.ts', 'tests/swarm/pinned.test.ts'];

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    globalSetup: 'scripts/test-setup.js',
    // Only a guard against hangs: no test asserts a speed, and a busy machine must not fail one.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Vitest would leave one of two cores idle.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        // Loading and warming up the engine once for each file would take longer than the tests do.
        test: {
          name: 'shared',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/browser/**', 'tests/package/**', 'tests/manual/**', ...ISOLATED],
          isolate: false,
          globalSetup: [],
        },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED, globalSetup: [] } },
    ],
  },
});
