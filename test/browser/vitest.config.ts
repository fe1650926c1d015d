import { defineConfig } from 'vitest/config';
import suite from '../../vitest.config.js';

export default defineConfig({
  ...suite,
  test: { ...suite.test, include: ['test/browser/*.test.ts'], exclude: [], maxWorkers: 1, testTimeout: 600_000 },
});
