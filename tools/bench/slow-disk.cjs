// Loaded before a hall by the `restart` benchmark: each sync of a file first waits as a slow disk would.
const fs = require('node:fs');

const SYNC_MS = 50;
const sleeper = new Int32Array(new SharedArrayBuffer(4));

for (const name of ['fsync', 'fdatasync']) {
  const [inBackground, blocking] = [fs[name], fs[`${name}Sync`]];
  fs[name] = (file, done) => setTimeout(inBackground, SYNC_MS, file, done);
  fs[`${name}Sync`] = (file) => {
    Atomics.wait(sleeper, 0, 0, SYNC_MS);
    blocking(file);
  };
}
