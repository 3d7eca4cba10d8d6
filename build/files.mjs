/* On Windows, in a path with Chinese in it, Node's own recursive copying and removing crash or silently do nothing. */
import fs from 'node:fs';
import path from 'node:path';

/** @param {string} target A file or a folder, which need not exist. */
export function removeTree(target) {
  const found = fs.lstatSync(target, { throwIfNoEntry: false });
  if (!found) return;
  if (!found.isDirectory()) return fs.unlinkSync(target);
  for (const name of fs.readdirSync(target)) removeTree(path.join(target, name));
  fs.rmdirSync(target);
}

/**
 * @param {string} from A file or a folder.
 * @param {string} to
 */
export function copyTree(from, to) {
  fs.mkdirSync(path.dirname(to), { recursive: true });
  if (!fs.statSync(from).isDirectory()) return fs.copyFileSync(from, to);
  for (const name of fs.readdirSync(from)) copyTree(path.join(from, name), path.join(to, name));
}
