import { test as plainTest, type TestContext } from 'vitest';
import { Sandbox } from '../support/terminal';

export const test = plainTest.extend<{ sandbox: Sandbox }>({
  sandbox: async ({ onTestFailed }, use) => {
    const sandbox = new Sandbox();
    onTestFailed(() => console.error(sandbox.lastWords()));
    await use(sandbox);
    await sandbox.clear();
  },
});

/** Skips with a notice where the system lacks something. Under WUZI_STRICT=1 that is a failure. */
export function need(skip: TestContext['skip'], had: boolean, what: string): void {
  if (had) return;
  if (process.env.WUZI_STRICT === '1') throw new Error(`This test needs ${what}.`);
  console.warn(`Skipped: this test needs ${what}.`);
  skip();
}
