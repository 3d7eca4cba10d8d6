/**
 * Tells encodings apart by how surprising the bytes would be in each, in rough bits. Both national standards put their
 * everyday characters in a block of their own, and those blocks do not overlap: Chinese read as Shift-JIS is all
 * half-width kana, and Japanese read as GBK is all rare extension characters.
 */
const COMMON = 12;
const UNCOMMON = 18;
const RARE = 24;
const INVALID = 60;
const ASCII = 5;
/** Added to an ideograph that touches a Latin letter, where an accented letter is more likely. */
const INSIDE_WORD = 3;

/** Patterns for one character's bytes, in a string with a character for each byte. The first match counts. */
type Model = [pattern: RegExp, bits: number][];

const MODELS: Record<string, Model> = {
  utf8: [[/[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/y, COMMON]],
  gb18030: [
    [/[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]/y, COMMON],
    [/[\xa4-\xa9\xd8-\xf7][\xa1-\xfe]/y, UNCOMMON],
    [/[\x81-\xfe][\x40-\x7e\x80-\xfe]/y, RARE],
    [/[\x81-\xfe]\d[\x81-\xfe]\d/y, 2 * RARE],
  ],
  shift_jis: [
    [/[\x81-\x83\x88-\x98][\x40-\x7e\x80-\xfc]/y, COMMON],
    [/[\x84\x87\x99-\x9f\xe0-\xea\xed\xee\xfa\xfb][\x40-\x7e\x80-\xfc]/y, RARE - 1],
    [/[\xa1-\xdf]/y, COMMON + 1],
  ],
  // Latin-1, as Windows extends it.
  windows1252: [
    [/(?<=[a-zA-Z])[\xc0-\xff]|[\xc0-\xff](?=[a-zA-Z])/y, 7],
    [/[\x85\x91-\x94\x96\x97]/y, 9],
    [/[\xc0-\xff]/y, 14],
    [/[\xa0-\xbf]/y, UNCOMMON],
    [/[\x80-\x9f]/y, RARE],
  ],
};

const isLetter = (character = ''): boolean => /[a-z]/i.test(character);

function surprise(bytes: string, model: Model): number {
  let sum = 0;
  let afterLetter = false;
  for (let index = 0; index < bytes.length; ) {
    if (bytes.charCodeAt(index) < 0x80) {
      sum += ASCII;
      afterLetter = isLetter(bytes[index++]);
      continue;
    }
    const match = model.find(([pattern]) => {
      pattern.lastIndex = index;
      return pattern.test(bytes);
    });
    const end = match?.[0].lastIndex ?? index + 1;
    sum += match?.[1] ?? INVALID;
    if (end > index + 1 && (afterLetter || isLetter(bytes[end]))) sum += INSIDE_WORD;
    afterLetter = false;
    index = end;
  }
  return sum;
}

/** `bytes` has a character for each byte. */
export function guessEncoding(bytes: string): string {
  const scores = Object.entries(MODELS).map(([encoding, model]) => ({ encoding, bits: surprise(bytes, model) }));
  return scores.reduce((best, score) => (score.bits < best.bits ? score : best)).encoding;
}
