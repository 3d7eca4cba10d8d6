import { type Failure, refuse } from '../../../base/result';
import { clip, plain, type Text, text } from '../../../base/text';

const QUOTED_CHARACTERS = 30;

/** A piece of the user's input, short and harmless enough for a message. */
export function quote(words: string): string {
  const start = clip(words.slice(0, 2 * QUOTED_CHARACTERS), QUOTED_CHARACTERS);
  return `“${plain(start)}${start.length < words.length ? '…' : ''}”`;
}

// Places count from 1, as people do.
export const atLine = (line: number): Text => text(`Line ${line}`, `第 ${line} 行`);
export const atByte = (byte: number): Text => text(`Byte ${byte}`, `第 ${byte} 字节`);
export const atGame = (game: number): Text => text(`Game ${game}`, `第 ${game} 局`);

/** Takes time in proportion to `offset`, so it is for failures only. */
export function atOffset(source: string, offset: number): Text {
  let line = 1;
  let start = 0;
  for (let index = 0; index < offset; index++) {
    const isLoneReturn = source[index] === '\r' && source[index + 1] !== '\n';
    if (source[index] !== '\n' && !isLoneReturn) continue;
    line++;
    start = index + 1;
  }
  const column = offset - start + 1;
  return text(`Line ${line}, column ${column}`, `第 ${line} 行第 ${column} 列`);
}

export const placed = (place: Text, { en, zh }: Text): Text => text(`${place.en}: ${en}`, `${place.zh}：${zh}`);

export function failAt(place: Text, { problem }: Failure): Failure {
  const { en, zh } = placed(place, problem);
  return refuse(problem.code, en, zh);
}

export const VARIATIONS_LEFT_OUT = text(
  'Only the main line was read; variations were left out.',
  '只读取了主线，变化分支已略去。',
);
