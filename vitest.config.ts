import { defaultExclude, defineConfig, type Plugin } from 'vitest/config';

const INSTALL = 'tests/install/**/*.test.ts';
const APP = ['tests/window/**/*.test.ts', 'tests/launch.test.ts'];
/** These go through every screen, seed or puzzle, or wait for a review, a tournament or a network's faults. */
const SLOW = [
  'tests/window/{tour,handheld,phone,phone-home,study,tournament}.test.ts',
  'tests/network/**/*.test.ts',
  'tests/simulation/*storm.test.ts',
  'tools/puzzles/collection.test.ts',
];

/**
 * Vitest reads every import through a getter of its module's exports. V8 inlines those getters once it has seen that
 * object as a prototype, which takes a fifth off the searches and simulations.
 */
const quickImports: Plugin = {
  name: 'quick-imports',
  transform: {
    filter: { id: /\.ts$/ },
    handler: (code) => ({ code: `${code}\nfor (const _ in Object.create(__vite_ssr_exports__));`, map: null }),
  },
};

export default defineConfig({
  plugins: [quickImports],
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
