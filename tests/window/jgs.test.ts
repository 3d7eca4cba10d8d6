import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect } from 'vitest';
import { test } from '../cli/fixtures';
import { ascii, makeJgs, SHORT_FOR_FOUR, SHORT_FOR_TWO, ZHANG_SAN } from '../support/jgs';
import { button, click, closeWindows, hasWindow, openPlayer, sees } from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

const drop = (page, name, bytes) =>
  page.evaluate(
    ([fileName, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(content)], fileName));
      document.body.dispatchEvent(new DragEvent('drop', { bubbles: true, cancelable: true, dataTransfer }));
    },
    [name, [...bytes]],
  );

test.skipIf(!hasWindow)('a QQ replay opens by a drop, by Open… and from a launch', async ({ sandbox }) => {
  const { page, dataDir } = await openPlayer('Ann');
  const moves = page.locator('.moves button');
  const forTwo = makeJgs(SHORT_FOR_TWO, { seating: 'two', names: { S: ascii('Bo'), N: ZHANG_SAN } });

  await drop(page, 'cut.jgs', forTwo.subarray(0, 100));
  await sees(page, 'It is cut short');
  await drop(page, 'game', forTwo);
  await sees(page, '张三 wins');
  expect(await moves.count()).toBe(2);
  await click(page, 'Close');

  await click(page, 'Study');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), click(page, 'Open…')]);
  await chooser.setFiles({
    name: 'fled.jgs',
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(makeJgs(['end:fled'])),
  });
  await sees(page, 'No result');

  const file = path.join(sandbox.folder(), 'four.jgs');
  fs.writeFileSync(file, makeJgs(SHORT_FOR_FOUR, { names: { N: ZHANG_SAN } }));
  expect((await sandbox.run([file, '--data-dir', dataDir])).stdout).toContain('open in the running Wuzi');
  await sees(page, 'South & 张三 win');
  expect(await moves.count()).toBe(4);
  await click(page, 'Close');
  await button(page, 'Open…').waitFor();
});
