/* Compiles AssemblyScript to WebAssembly, inside a JavaScript module that a bundler or a test can import. */
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const ENGINE = 'shared/games/gomoku/engine';
const FLAGS = ['-O3', '--runtime', 'stub', '--noAssert', '--lowMemoryUnused', '--use', 'abort='];

/**
 * V8 does not inline calls within WebAssembly, and the decorator that makes the compiler do so is not TypeScript.
 * @param {string} name
 * @param {string} folder
 */
function readInlined(name, folder) {
  const file = path.resolve(folder, name);
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8').replace(/^(export )?function /gm, '@inline $&') : null;
}

/**
 * @param {string} entry A path from the project's root.
 * @param {'enable' | 'disable'} simd
 * @returns {Promise<Uint8Array>}
 */
export async function compile(entry, simd = 'enable') {
  const asc = await import('assemblyscript/asc');
  let binary = new Uint8Array();
  const { error, stderr } = await asc.main(
    [entry, '--baseDir', ROOT, '--outFile', 'out.wasm', `--${simd}`, 'simd', ...FLAGS],
    {
      readFile: readInlined,
      writeFile: (_, contents) => {
        if (typeof contents !== 'string') binary = Uint8Array.from(contents);
      },
    },
  );
  if (error) throw new Error(`${entry} does not compile:\n${stderr}`);
  return binary;
}

/** Writes the engine's `kernel.js`, unless it is newer than its sources: the compiler takes seconds. */
export async function buildKernel() {
  const folder = path.join(ROOT, ENGINE);
  const target = path.join(folder, 'kernel.js');
  const assembly = fs.readdirSync(path.join(folder, 'assembly')).map((name) => path.join(folder, 'assembly', name));
  const sources = [fileURLToPath(import.meta.url), path.join(folder, 'network/layout.ts'), ...assembly];
  const builtAt = fs.statSync(target, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (sources.every((source) => fs.statSync(source).mtimeMs < builtAt)) return;
  const simd = await compile(`${ENGINE}/assembly/kernel.ts`);
  const scalar = await compile(`${ENGINE}/assembly/scalar-kernel.ts`, 'disable');
  const lines = [
    `const simd = new Uint8Array([${simd}]);`,
    `const scalar = new Uint8Array([${scalar}]);`,
    'const module = new WebAssembly.Module(WebAssembly.validate(simd) ? simd : scalar);',
    'export const instantiate = (patternsIn) => new WebAssembly.Instance(module, { board: { patternsIn } }).exports;',
  ];
  fs.writeFileSync(target, `${lines.join('\n')}\n`);
}
