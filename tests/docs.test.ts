import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

const pagesIn = (folder) =>
  fs
    .readdirSync(path.join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.join(folder, name));

const proseOf = (page) => fs.readFileSync(path.join(ROOT, page), 'utf8').replace(/^```.*?^```/gms, '');

const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} -]/gu, '')
      .replaceAll(' ', '-'),
  );

test.each(['.', 'docs', 'docs/manual', 'docs/manual/zh', 'docs/reference'].flatMap(pagesIn))(
  'every link and picture of %s leads somewhere',
  (page) => {
    const links = [...proseOf(page).matchAll(/(?:\]\(|src=")([^)"]+)/g)].map(([, link]) => link);
    const broken = links.filter((link) => {
      if (link.startsWith('http')) return false;
      const [file, anchor] = decodeURI(link).split('#');
      const target = file ? path.join(path.dirname(page), file) : page;
      return !fs.existsSync(path.join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  },
);

/** The mark that begins each heading, list item and table row. */
const outlineOf = (page) => proseOf(page).match(/^(#+ |- |\d+\. |\|)/gm);

test.each([
  ['README.md', 'README.zh.md'],
  ...pagesIn('docs/manual').map((page) => [page, path.join('docs/manual/zh', path.basename(page))]),
])('%s has a Chinese twin with the same outline', (page, twin) => {
  expect(outlineOf(twin)).toEqual(outlineOf(page));
});
