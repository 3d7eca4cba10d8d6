import { clip, type Failure, plain, refuse, type Text, text } from '../../../base';
import { MAX_SIZE, MIN_SIZE } from '../board';

const QUOTED_CHARACTERS = 30;

/** A piece of the user's input, short and harmless enough for a message. */
export function quote(words: string): string {
  const start = clip(words.slice(0, 2 * QUOTED_CHARACTERS), QUOTED_CHARACTERS);
  return `“${plain(start)}${start.length < words.length ? '…' : ''}”`;
}

// Places count from 1, as people do.
export const atLine = (line: number): Text => text(`Line ${line}`, `第 ${line} 行`);
export const atByte = (byte: number): Text => text(`Byte ${byte}`, `第 ${byte} 字节`);
/** `title` is the game's name or its players, if those are known. */
export const atGame = (game: number, title?: string): Text =>
  title ? text(`Game ${game} (${title})`, `第 ${game} 局（${title}）`) : text(`Game ${game}`, `第 ${game} 局`);

/** Finds the line and column of offsets. It counts on from the one before, so a file's many faults cost one pass. */
export function placesIn(source: string): (offset: number) => Text {
  const endsLine = (index: number): boolean =>
    source[index] === '\n' || (source[index] === '\r' && source[index + 1] !== '\n');
  let [counted, line, lineStart] = [0, 1, 0];
  return (offset) => {
    for (; lineStart > offset; line--) {
      do lineStart--;
      while (lineStart > 0 && !endsLine(lineStart - 1));
      counted = lineStart;
    }
    for (; counted < offset; counted++) {
      if (!endsLine(counted)) continue;
      line++;
      lineStart = counted + 1;
    }
    const column = offset - lineStart + 1;
    return text(`Line ${line}, column ${column}`, `第 ${line} 行第 ${column} 列`);
  };
}

export const placed = (place: Text, { en, zh }: Text): Text => text(`${place.en}: ${en}`, `${place.zh}：${zh}`);

export function failAt(place: Text, { problem }: Failure): Failure {
  const { en, zh } = placed(place, problem);
  return refuse(problem.code, en, zh);
}

export function checkSize(width: number, height: number): Failure | null {
  if (width === height && width >= MIN_SIZE && width <= MAX_SIZE) return null;
  return refuse(
    'board-size',
    `The board is ${width}×${height}; Wuzi has square boards from ${MIN_SIZE} to ${MAX_SIZE}.`,
    `棋盘为 ${width}×${height}，五子只支持 ${MIN_SIZE} 至 ${MAX_SIZE} 路的正方形棋盘。`,
  );
}

export const unclosed = (bracket: string): Failure =>
  refuse(
    'cut-short',
    `The game is cut short: a closing “${bracket}” is missing.`,
    `棋谱不完整：缺少结尾的“${bracket}”。`,
  );

export const notAMove = (written: string, example: string, code = 'not-a-move'): Failure =>
  refuse(code, `${quote(written)} is not a move such as ${example}.`, `${quote(written)}不是形如 ${example} 的着法。`);

export const wrongColor = (number: number, label: string): Failure =>
  refuse(
    'move-color',
    `Move ${number} is marked ${quote(label)}, but it is the other side’s turn.`,
    `第 ${number} 手标为${quote(label)}，但此时轮到另一方。`,
  );

export const COMMENT_CUT = text('The end of a very long comment was left out.', '过长评注的末尾已略去。');
