import fs from 'node:fs';
import path from 'node:path';
import { expect, vi } from 'vitest';
import { test } from '../../tests/cli/fixtures';
import { lockFolder } from './lock';

test('a folder has one holder, by whatever link it is reached and before it exists', async ({ sandbox }) => {
  const [real, link] = [sandbox.folder(), path.join(sandbox.folder(), 'link')];
  fs.symlinkSync(real, link, 'junction');
  const release = await lockFolder(path.join(real, 'new'));
  fs.mkdirSync(path.join(real, 'new'));
  expect(await lockFolder(path.join(link, 'new'))).toBeNull();
  release();
  const again = await lockFolder(path.join(link, 'new'));
  expect(again).toBeTypeOf('function');
  again();
});

test('the holder is found whatever the temporary folder is', async ({ sandbox, onTestFinished }) => {
  const [folder, elsewhere] = [sandbox.folder(), sandbox.folder()];
  onTestFinished(await lockFolder(folder));
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('TMPDIR', elsewhere);
  expect(await lockFolder(folder)).toBeNull();
});
