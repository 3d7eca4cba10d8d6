import { defaultExclude, defineConfig } from 'vitest/config';

const INSTALL = 'tests/install/**/*.test.ts';

export default defineConfig({
  test: {
    env: { WUZI_BIND: '127.0.0.1' },
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 20 } },
    // Many tests only wait, for a heartbeat or a window, so three at a time suit even two cores.
    maxWorkers: 3,
    projects: [
      {
        extends: true,
        test: { name: 'main', exclude: [...defaultExclude, INSTALL], globalSetup: 'tests/support/shells.ts' },
      },
      {
        extends: true,
        test: { name: 'install', include: [INSTALL], globalSetup: 'tests/support/shells.ts', testTimeout: 600_000 },
      },
    ],
  },
});
