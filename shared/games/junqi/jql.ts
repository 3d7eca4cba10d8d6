import { type Result, refuse } from '../../base';
import { SLOTS } from './board';
import { checkLayout, type Layout } from './layout';

/** QQ Games' layout file: this header, then one code for each slot. */
const HEADER = [...[...'QQGame JQL File\0'].map((letter) => letter.charCodeAt(0)), 0x57, 0x04, 0, 0];
const LENGTH = HEADER.length + SLOTS.length;

/** The layout symbol of each code. Code 1 is a face-down piece, which no layout may hold. */
const SYMBOLS = ['.', null, ...'FMB987654321'];

/** One code for each slot, as in QQ's layouts and replays. */
export function layoutOfCodes(bytes: Uint8Array): Result<Layout> {
  const codes = [...bytes];
  const unknown = codes.find((code) => !SYMBOLS[code]);
  if (unknown !== undefined) {
    return refuse(
      'unknown-code',
      `The file holds an unknown piece, code ${unknown}.`,
      `文件里有无法识别的棋子，代码 ${unknown}。`,
    );
  }
  return checkLayout(codes.map((code) => SYMBOLS[code]).join(''));
}

export function parseJql(bytes: Uint8Array): Result<Layout> {
  if (bytes.length !== LENGTH) {
    return refuse(
      'length',
      `A QQ layout file has ${LENGTH} bytes, but this one has ${bytes.length}.`,
      `QQ 布局文件应为 ${LENGTH} 字节，这个文件有 ${bytes.length} 字节。`,
    );
  }
  if (HEADER.some((byte, offset) => bytes[offset] !== byte)) {
    return refuse('header', 'This is not a QQ layout file: its header is wrong.', '这不是 QQ 布局文件：文件头不对。');
  }
  return layoutOfCodes(bytes.subarray(HEADER.length));
}

export const makeJql = (layout: Layout): Uint8Array =>
  Uint8Array.from([...HEADER, ...[...layout].map((symbol) => SYMBOLS.indexOf(symbol))]);
