import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

const textOf = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');

const sourcesUnder = (folder) =>
  fs
    .readdirSync(path.join(ROOT, folder), { recursive: true })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file));

function importsUnder(folder) {
  return sourcesUnder(folder).flatMap((file) =>
    [...textOf(file).matchAll(/(?:from |import\(|^import )'([^']+)'/gm)].map(([, name]) => ({
      file,
      from: name.startsWith('.') ? path.posix.join(path.posix.dirname(file), name) : name,
    })),
  );
}

test('shared/ imports nothing that the page or the simulation lacks', () => {
  expect(
    importsUnder('shared').filter(
      ({ from }) =>
        !/^(shared\/|birpc$|valibot$|papaparse$|tiebreak$|glicko2-lite$|edmonds-blossom-fixed$|@noble\/(hashes|ciphers|curves)\/)/.test(
          from,
        ),
    ),
  ).toEqual([]);
});

test('the page imports nothing from the main process, which its sandbox could not run', () => {
  expect(
    importsUnder('renderer').filter(
      ({ from }) =>
        !/^(renderer\/|shared\/|preact|uqr$|core-js\/|dialog-polyfill$|nosleep\.js$|@noble\/(hashes|curves)\/)/.test(
          from,
        ),
    ),
  ).toEqual([]);
});

test('only the desktop shell imports Electron, so that `wuzi` runs where there is none', () => {
  const files = importsUnder('electron').flatMap(({ file, from }) =>
    from === 'electron' ? path.posix.dirname(file) : [],
  );
  expect([...new Set(files)]).toEqual(['electron/desktop']);
});

const LAYERS = ['base', 'link', 'games', 'table', 'protocol', 'store', 'server', 'client', 'app', 'features'];

const layerOf = (file) => LAYERS.indexOf(file.split('/')[1]);

test('everything in shared/ is in a layer', () => {
  const entries = fs.readdirSync(path.join(ROOT, 'shared')).filter((name) => name !== 'tsconfig.json');
  expect(entries.sort()).toEqual([...LAYERS].sort());
});

test('a layer imports only from earlier ones, types included, so that each can be read and tested alone', () => {
  const upward = importsUnder('shared').filter(
    ({ file, from }) => from.startsWith('shared/') && layerOf(from) > layerOf(file),
  );
  expect(upward).toEqual([]);
});

/** Each import as an edge between the two siblings, files or folders, at which its ends' paths part. */
function siblingEdges(folder) {
  const edges = new Map();
  for (const { file, from } of importsUnder(folder).filter(({ from }) => from.startsWith(`${folder}/`))) {
    const [source, target] = [file, from].map((name) => name.split('/'));
    const depth = source.findIndex((part, index) => part !== target[index]) + 1;
    const [importer, imported] = [source, target].map((parts) =>
      parts.length > depth ? `${parts.slice(0, depth).join('/')}/` : parts.join('/').replace(/\.tsx?$/, ''),
    );
    edges.set(importer, [...(edges.get(importer) ?? []), imported]);
  }
  return edges;
}

function circlesIn(edges) {
  const circles = [];
  const visited = new Set();
  const visit = (node, trail) => {
    if (trail.includes(node)) circles.push([...trail.slice(trail.indexOf(node)), node].join(' → '));
    if (visited.has(node)) return;
    visited.add(node);
    for (const next of new Set(edges.get(node))) visit(next, [...trail, node]);
  };
  for (const node of edges.keys()) visit(node, []);
  return circles;
}

test.each(['shared', 'renderer', 'electron'])('no files or folders of %s/ import each other in a circle', (folder) => {
  expect(circlesIn(siblingEdges(folder))).toEqual([]);
});

/** The features that are Gomoku's own, and the export of a tournament, which writes its games as SGF. */
const KNOWS_A_GAME =
  /\/(gomoku|junqi)\/|games\/registry|features\/(analysis|classic|study|puzzles|puzzle-sets)\/|tournament-export/;

test('shared/ leaves to a game’s own folders whatever depends on the game’s name', () => {
  const generic = sourcesUnder('shared').filter((file) => !KNOWS_A_GAME.test(file));
  expect(generic.filter((file) => /== '(gomoku|junqi)'|\bGAMES\.\w/.test(textOf(file)))).toEqual([]);
});

test('tables, journals, servers, clients and the app know a game only through the registry', () => {
  const generic = ['table', 'store', 'server', 'client', 'app'].flatMap((layer) => importsUnder(`shared/${layer}`));
  expect(generic.filter(({ from }) => /^shared\/games\/\w+\//.test(from))).toEqual([]);
});

const featureOf = (file) => /^(?:shared|renderer)\/features\/([\w-]+)(?:\/|$)/.exec(file)?.[1];

test('a feature imports another only through its index, so that its insides can change freely', () => {
  const intruding = [...importsUnder('shared/features'), ...importsUnder('renderer')].filter(({ file, from }) => {
    const isInside = /features\/[\w-]+\/(?!index$)/.test(from);
    return isInside && featureOf(file) && featureOf(file) !== featureOf(from);
  });
  expect(intruding).toEqual([]);
});

test.each([
  ['renderer/main.tsx', ['renderer/app/socket']],
  ['renderer/phone/main.tsx', ['renderer/phone/old-browsers', 'renderer/phone/bridge']],
  ['renderer/projector/main.tsx', ['renderer/phone/old-browsers', 'renderer/projector/bridge']],
])('%s sets up its bridge before it imports a screen, which reads the bridge as it loads', (entry, first) => {
  const imports = importsUnder('renderer').flatMap(({ file, from }) => (file === entry ? from : []));
  expect(imports.slice(0, first.length)).toEqual(first);
});

test('nothing copies or removes with the two calls that fail on Windows, in a path with Chinese in it', () => {
  const files = ['build', 'electron', 'tests', 'tools'].flatMap((folder) =>
    fs
      .readdirSync(path.join(ROOT, folder), { recursive: true })
      .flatMap((name) => (/\.(ts|mjs|cjs)$/.test(name) ? `${folder}/${name}` : [])),
  );
  expect(files.filter((file) => /\b(rm|cp)Sync\b/.test(textOf(file)))).toEqual([]);
});
