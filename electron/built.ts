import fs from 'node:fs';
import path from 'node:path';

/** A file that the build wrote. All bundles sit side by side in `dist/`, this module's among them. */
export const builtFile = (...names: string[]): string => path.join(__dirname, ...names);

/** A worker is started from its text, because it cannot load a file from inside the packaged app's archive. */
export const builtText = (name: string): string => fs.readFileSync(builtFile(name), 'utf8');
