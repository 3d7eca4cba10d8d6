/*
 * macOS files the local-network permission under the UUID of the app's executable (Apple's TN3179), and every app on
 * one version of Electron has the same one. This gives Wuzi its own, before the app is signed.
 */
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/* From <mach-o/loader.h>. */
const MH_MAGIC_64 = 0xfeedfacf;
const COMMAND_COUNT_OFFSET = 16;
const HEADER_BYTES = 32;
const LC_UUID = 0x1b;

/**
 * Where the UUID is in a 64-bit executable for one processor.
 * @param {Buffer} executable
 */
function uuidOffset(executable) {
  if (executable.readUInt32LE(0) !== MH_MAGIC_64) throw new Error('The executable is not a thin 64-bit Mach-O file.');
  let offset = HEADER_BYTES;
  for (let left = executable.readUInt32LE(COMMAND_COUNT_OFFSET); left > 0; left--) {
    if (executable.readUInt32LE(offset) === LC_UUID) return offset + 8;
    offset += executable.readUInt32LE(offset + 4);
  }
  throw new Error('The executable has no UUID.');
}

/**
 * A name-based UUID. It is the same in every release, so that the permission outlasts an update.
 * @param {string} name
 */
function uuidFor(name) {
  const uuid = createHash('sha1').update(name).digest().subarray(0, 16);
  uuid[6] = (uuid[6] & 0x0f) | 0x50;
  uuid[8] = (uuid[8] & 0x3f) | 0x80;
  return uuid;
}

/** @param {import('electron-builder').AfterPackContext} context */
export default function afterPack({ electronPlatformName, appOutDir, arch, packager }) {
  if (electronPlatformName !== 'darwin') return;
  const { id, productFilename } = packager.appInfo;
  const file = path.join(appOutDir, `${productFilename}.app`, 'Contents', 'MacOS', productFilename);
  const executable = fs.readFileSync(file);
  uuidFor(`${id} ${arch}`).copy(executable, uuidOffset(executable));
  fs.writeFileSync(file, executable);
}
