/** A line of a text record that has something on it. */
export interface TextLine {
  /** From 1, counting empty lines too. */
  number: number;
  /** With full-width forms made plain, and without the space around it. */
  words: string;
}

export const linesOf = (source: string): TextLine[] =>
  source
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .split(/\r\n?|[\n\u2028\u0085]/)
    .map((words, index) => ({ number: index + 1, words: words.trim() }))
    .filter(({ words }) => /[\p{L}\p{N}\ufffd]/u.test(words));
