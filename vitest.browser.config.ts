import { defineConfig } from 'vitest/config';
import { sourceAliases } from './vite.lib.config.ts';

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    include: ['tests/browser/**/*.test.ts'],
    globalSetup: 'tests/browser/setup.ts',
    // Software WebGL takes every core it can get.
    fileParallelism: false,
    // Playwright and Vite take a second to import, which each file would otherwise pay.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});
