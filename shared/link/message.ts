import { type Problem, tidy } from '../base';

export const MAX_DATAGRAM_BYTES = 1200;

/** A verb, then its fields. */
export type Message = string[];

/** A pipe inside a field travels as `%7C`, and so a percent sign as `%25`. */
export const makeMessage = (message: Message): string =>
  message.map((field) => field.replaceAll('%', '%25').replaceAll('|', '%7C')).join('|');

export const parseMessage = (line: string): Message =>
  line.split('|').map((field) => field.replaceAll('%7C', '|').replaceAll('%25', '%'));

export const parseCount = (field: string | undefined): number | null =>
  /^\d{1,15}$/.test(field ?? '') ? Number(field) : null;

/** A problem travels with its sentences, so that any client can show it without knowing its code. */
export const makeProblem = (verb: string, { code, en, zh }: Problem): Message => [verb, code, en, zh];

export function parseProblem([, code = '', en = code, zh = en]: Message): Problem {
  return { code: tidy(code, 40), en: tidy(en, 200), zh: tidy(zh, 200) };
}

function utf8Length(code: number): number {
  if (code < 0x80) return 1;
  if (code < 0x800) return 2;
  return code < 0x10000 ? 3 : 4;
}

/** Cuts between characters into pieces of at most `bytes` of UTF-8. */
export function splitText(content: string, bytes: number): string[] {
  if (content.length * 3 <= bytes) return [content];
  const pieces: string[] = [];
  let start = 0;
  let used = 0;
  for (let index = 0; index < content.length; ) {
    const length = utf8Length(content.codePointAt(index) ?? 0);
    if (used + length > bytes) {
      pieces.push(content.slice(start, index));
      start = index;
      used = 0;
    }
    used += length;
    index += length === 4 ? 2 : 1;
  }
  return [...pieces, content.slice(start)];
}
