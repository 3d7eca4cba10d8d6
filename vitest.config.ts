import { defaultExclude, defineConfig } from 'vitest/config';

const INSTALL = 'tests/install/**/*.test.ts';
const APP = ['tests/window/**/*.test.ts', 'tests/launch.test.ts'];
/** These go through every screen, seed or puzzle, or wait for a review, a tournament or a network's faults. */
const SLOW = [
  'tests/window/{tour,handheld,phone,phone-home,study,tournament}.test.ts',
  'tests/network/**/*.test.ts',
  'tests/simulation/*storm.test.ts',
  'tools/puzzles/collection.test.ts',
];

export default defineConfig({
  test: {
    env: { WUZI_BIND: '127.0.0.1' },
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 20 } },
    // Many tests only wait, for a heartbeat or a window, so three at a time suit even two cores.
    maxWorkers: 3,
    // Files share workers, so that the source and Playwright are loaded once. None may leave global state changed.
    isolate: false,
    // The simulations make much short-lived garbage.
    execArgv: ['--max-semi-space-size=64'],
    projects: [
      {
        extends: true,
        test: { name: 'app', include: APP, exclude: SLOW, globalSetup: 'tests/support/shells.ts' },
      },
      {
        extends: true,
        test: { name: 'logic', exclude: [...defaultExclude, INSTALL, ...APP, ...SLOW] },
      },
      {
        extends: true,
        test: { name: 'slow', include: SLOW, globalSetup: 'tests/support/shells.ts' },
      },
      {
        extends: true,
        test: { name: 'install', include: [INSTALL], globalSetup: 'tests/support/shells.ts', testTimeout: 600_000 },
      },
    ],
  },
});
