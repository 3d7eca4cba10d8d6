import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/window';

function importsUnder(folder) {
  return fs
    .readdirSync(path.join(ROOT, folder), { recursive: true })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
    .flatMap((file) =>
      [...fs.readFileSync(path.join(ROOT, file), 'utf8').matchAll(/(?:from |import\(|^import )'([^']+)'/gm)].map(
        ([, name]) => ({
          file,
          from: name.startsWith('.') ? path.posix.join(path.posix.dirname(file), name) : name,
        }),
      ),
    );
}

test('shared/ imports nothing that the page or the simulation lacks', () => {
  expect(importsUnder('shared').filter(({ from }) => !/^(shared\/|valibot$|@noble\/hashes\/)/.test(from))).toEqual([]);
});

test('the page imports nothing from the main process, which its sandbox could not run', () => {
  expect(importsUnder('renderer').filter(({ from }) => !/^(renderer\/|shared\/|preact)/.test(from))).toEqual([]);
});

test('only the desktop shell imports Electron, so that `wuzi` runs where there is none', () => {
  const files = importsUnder('electron').flatMap(({ file, from }) =>
    from === 'electron' ? path.posix.dirname(file) : [],
  );
  expect([...new Set(files)]).toEqual(['electron/desktop']);
});
