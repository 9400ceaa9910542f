import { defineConfig } from 'vite';
import { moduleBuild } from './vite.lib.config.ts';

export default defineConfig(
  moduleBuild(
    { bench: 'bench/main.ts', 'peer-thread': 'bench/peer-thread.ts', 'cloth-thread': 'bench/cloth-thread.ts' },
    'build',
  ),
);
