import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    env: { WUZI_BIND: '127.0.0.1' },
    globalSetup: 'tests/support/shells.ts',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 15_000, interval: 20 } },
  },
});
