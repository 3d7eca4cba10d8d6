import path from 'node:path';

/** A file that the build wrote. All bundles sit side by side in `dist/`, this module's among them. */
export const builtFile = (...names: string[]): string => path.join(__dirname, ...names);
