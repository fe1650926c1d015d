import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const folder = (name: string) => fileURLToPath(new URL(`./${name}/`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: {
      '#libs/': folder('libs'),
      '#apps/': folder('apps'),
      'kinmem/client': `${folder('clients/typescript')}index.ts`,
    },
  },
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**'],
    globalSetup: 'test/support/global-setup.ts',
    maxWorkers: 2,
    // Loading the server takes seconds, and each file has a database of its own anyway.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
