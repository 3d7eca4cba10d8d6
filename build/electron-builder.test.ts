import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { getConfig, validateConfiguration } from 'app-builder-lib/out/util/config/config';
import { expect } from 'vitest';
import { need, test } from '../tests/cli/fixtures';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

const config = await getConfig(ROOT, 'build/electron-builder.yml', null);

test('the installers’ configuration is valid, and tells macOS why the local network is needed', async () => {
  await validateConfiguration(config, { isEnabled: false });
  expect(config.mac.extendInfo.NSLocalNetworkUsageDescription).toMatch(/local network.*本地网络/);
});

test('records are offered to Wuzi, and .sgf is not taken from Go programs', () => {
  expect(config.linux.fileAssociations.map(({ ext }) => ext)).toEqual(['sgf', 'psq', 'jgs']);
  expect(config.mac.fileAssociations).toMatchObject([
    { ext: 'sgf', rank: 'Alternate' },
    { ext: 'psq' },
    { ext: 'jgs' },
  ]);
  // For these, electron-builder would make Wuzi the default on Windows.
  expect(config.fileAssociations ?? config.win.fileAssociations).toBeUndefined();
});

test('the Windows installer’s own script compiles, with a firewall rule and its removal', ({ sandbox, skip }) => {
  need(skip, spawnSync('makensis', ['-VERSION']).status === 0, 'makensis');
  const script = path.join(sandbox.folder(), 'test.nsi');
  const lines = [
    'Unicode true',
    'OutFile test.exe',
    '!define APP_EXECUTABLE_FILENAME Wuzi.exe',
    `!include "${path.join(ROOT, config.nsis.include)}"`,
    ...['Section', '!insertmacro customInstall', 'WriteUninstaller "$INSTDIR\\remove.exe"', 'SectionEnd'],
    ...['Section Uninstall', '!insertmacro customUnInstall', 'SectionEnd'],
  ];
  fs.writeFileSync(script, lines.join('\n'));
  const log = execFileSync('makensis', ['-WX', '-V4', script], { encoding: 'utf8' });
  const [install, uninstall] = log.split('customUnInstall');
  expect(install).toMatch(/add rule .*dir=in action=allow program="\$INSTDIR\\Wuzi.exe" profile=private,domain/);
  expect(uninstall).toContain('delete rule name=all program="$INSTDIR\\Wuzi.exe"');
});
