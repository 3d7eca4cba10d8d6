import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { test } from '../tests/cli/fixtures';
import afterPack from './after-pack.mjs';

const words = (...values) => Buffer.from(new Uint32Array(values).buffer);

/** A header, a command of another kind, the UUID's command, and some code. The UUID is at byte 56. */
const machO = (uuidByte) =>
  Buffer.concat([
    words(0xfeedfacf, 0, 0, 2, 2, 40, 0, 0),
    words(0x2a, 16, 0x1b, 0x1b),
    words(0x1b, 24),
    Buffer.alloc(16, uuidByte),
    Buffer.from('code'),
  ]);

function pack(appOutDir, executable, { id = 'app.wuzi.desktop', arch = 1 } = {}) {
  const file = path.join(appOutDir, 'Wuzi.app/Contents/MacOS/Wuzi');
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, executable);
  afterPack({
    electronPlatformName: 'darwin',
    appOutDir,
    arch,
    packager: { appInfo: { id, productFilename: 'Wuzi' } },
  });
  return fs.readFileSync(file);
}

test('only the UUID changes', ({ sandbox }) => {
  const packed = pack(sandbox.folder(), machO(7));
  expect(packed).not.toEqual(machO(7));
  expect(packed.fill(7, 56, 72)).toEqual(machO(7));
});

test('the UUID follows the app and the processor, and not the version of Electron', ({ sandbox }) => {
  const usual = pack(sandbox.folder(), machO(7));
  expect(pack(sandbox.folder(), machO(8))).toEqual(usual);
  expect(pack(sandbox.folder(), machO(7), { id: 'another.app' })).not.toEqual(usual);
  expect(pack(sandbox.folder(), machO(7), { arch: 3 })).not.toEqual(usual);
});

test('an executable of another kind fails the build', ({ sandbox }) => {
  expect(() => pack(sandbox.folder(), words(0xbebafeca, 2))).toThrow('not a thin 64-bit Mach-O');
});
