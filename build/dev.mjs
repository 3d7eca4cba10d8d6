/* Runs the app, and builds the page again whenever its source changes. The open window then reloads. */
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { forPage } from './bundle.mjs';

await build(forPage(true));
const wuzi = fileURLToPath(new URL('../dist/wuzi.cjs', import.meta.url));
const env = { ...process.env, WUZI_DEV: '1' };
const app = spawn(process.execPath, [wuzi, ...process.argv.slice(2)], { env, stdio: 'inherit' });
process.once('SIGTERM', () => app.kill());
app.on('exit', (code) => process.exit(code ?? 1));
