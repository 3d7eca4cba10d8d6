import { test as plainTest, type TestContext } from 'vitest';
import { Desk } from '../support/terminal';

export const test = plainTest.extend<{ desk: Desk }>({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern.
  desk: async ({}, use) => {
    const desk = new Desk();
    await use(desk);
    await desk.clear();
  },
});

/** Skips with a notice where the system lacks something. Under WUZI_STRICT=1 that is a failure. */
export function need(skip: TestContext['skip'], had: boolean, what: string): void {
  if (had) return;
  if (process.env.WUZI_STRICT === '1') throw new Error(`This test needs ${what}.`);
  console.warn(`Skipped: this test needs ${what}.`);
  skip();
}
