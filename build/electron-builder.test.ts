import { fileURLToPath } from 'node:url';
import { getConfig, validateConfiguration } from 'app-builder-lib/out/util/config/config';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

test('the installers’ configuration is valid, and tells macOS why the local network is needed', async () => {
  const config = await getConfig(ROOT, 'build/electron-builder.yml', null);
  await validateConfiguration(config, { isEnabled: false });
  expect(config.mac.extendInfo.NSLocalNetworkUsageDescription).toMatch(/local network.*本地网络/);
  expect(config.fileAssociations.map(({ ext }) => ext)).toEqual(['sgf', 'psq']);
});
