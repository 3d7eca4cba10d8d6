/* Builds `dist/`. Every dependency is bundled, so an installed Wuzi needs no node_modules. */
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { buildKernel } from './assembly.mjs';
import { copyTree, removeTree } from './files.mjs';

/** @param {string} name */
const at = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

/** The oldest Electron that the tests run on has Node 18 and Chromium 114. */
const TARGETS = { node: 'node18', page: 'chrome114' };

/**
 * @param {string} name
 * @param {string} source
 * @returns {import('vite').InlineConfig}
 */
const forNode = (name, source) => ({
  configFile: false,
  root: at(''),
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: TARGETS.node,
    outDir: at('dist'),
    emptyOutDir: false,
    license: { fileName: `${name}-licences.md` },
    rolldownOptions: {
      input: { [name]: at(source) },
      external: ['electron', '@electron/get', 'bufferutil', 'utf-8-validate'],
      output: {
        format: 'cjs',
        // A worker is started from its text, and so cannot load further files.
        codeSplitting: !name.startsWith('worker'),
        entryFileNames: '[name].cjs',
        chunkFileNames: `${name}-[name].cjs`,
        banner: ({ isEntry }) => (name === 'wuzi' && isEntry ? '#!/usr/bin/env node' : ''),
      },
    },
  },
});

/**
 * The page is one file, as each further request would delay its first paint.
 * @param {boolean} watch
 * @returns {import('vite').InlineConfig}
 */
export const forPage = (watch) => ({
  configFile: false,
  root: at('renderer'),
  logLevel: 'warn',
  plugins: [viteSingleFile()],
  build: {
    target: TARGETS.page,
    outDir: at('dist/page'),
    emptyOutDir: false,
    modulePreload: false,
    license: { fileName: 'licences.md' },
    watch: watch ? {} : null,
  },
});

/**
 * A page that is served to the network, where old browsers are kept for longer than Electron is.
 * @param {string} name
 * @returns {import('vite').InlineConfig}
 */
function forNetwork(name) {
  const page = forPage(false);
  const build = {
    ...page.build,
    target: ['chrome90', 'ios15', 'safari15', 'firefox91'],
    outDir: at(`dist/page/${name}`),
  };
  return { ...page, root: at(`renderer/${name}`), build };
}

/**
 * The phone's page is split, so that a first game does not wait for the screens that it does not need.
 * @returns {import('vite').InlineConfig}
 */
function forPhone() {
  const page = forNetwork('phone');
  const plugins = [viteSingleFile({ useRecommendedBuildConfig: false, inlinePattern: ['*.css'] })];
  // All that the page starts with is one script, as its modules must run in their order.
  const codeSplitting = { groups: [{ name: 'first', tags: /** @type {['$initial']} */ (['$initial']) }] };
  const rolldownOptions = { preserveEntrySignatures: /** @type {const} */ (false), output: { codeSplitting } };
  const build = { ...page.build, assetsDir: '', cssCodeSplit: false, chunkSizeWarningLimit: 1000, rolldownOptions };
  return { ...page, plugins, build };
}

/**
 * A script that a phone's page fetches by its name.
 * @param {string} name
 * @param {string} source
 * @param {'es' | 'iife'} format
 * @returns {import('vite').InlineConfig}
 */
function forPhoneScript(name, source, format) {
  const page = forNetwork('phone');
  const lib = { entry: at(source), formats: [format], name, fileName: () => `${name}.js` };
  const license = { fileName: `${name}-licences.md` };
  return {
    ...page,
    plugins: [],
    build: { ...page.build, lib, license, rolldownOptions: { output: { minify: true } } },
  };
}

export async function bundle() {
  await buildKernel();
  removeTree(at('dist'));
  await build(forNode('wuzi', 'electron/wuzi.ts'));
  await build(forNode('desktop', 'electron/desktop/main.ts'));
  await build(forNode('preload', 'electron/desktop/preload.ts'));
  await build(forNode('worker', 'electron/engine/worker.ts'));
  await build(forNode('worker-helper', 'electron/games/gomoku/helper-worker.ts'));
  await build(forNode('worker-reader', 'electron/games/gomoku/reader-worker.ts'));
  await build(forPage(false));
  await build(forPhone());
  await build(forPhoneScript('extras', 'renderer/phone/extras.ts', 'es'));
  await build(forPhoneScript('engine', 'renderer/phone/worker.ts', 'iife'));
  await build(forNetwork('projector'));
  // A window takes longer to open with the installers' larger icon.
  fs.copyFileSync(at('build/window-icon.png'), at('dist/icon.png'));
  copyTree(at('build/launchers'), at('dist'));
  for (const command of ['wuzi', 'pbrain-wuzi']) fs.chmodSync(at(`dist/${command}.cjs`), 0o755);
}

if (fs.realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) await bundle();
