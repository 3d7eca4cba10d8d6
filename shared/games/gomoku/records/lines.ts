/** A line of a text record that has something on it. */
export interface TextLine {
  /** From 1, counting empty lines too. */
  number: number;
  /** Without the space around it. */
  written: string;
  /** The same, with full-width forms made plain and invisible marks removed. */
  words: string;
}

/** Normalising takes time with the square of a run of accents, so a run is cut to more than any language uses. */
const plainForms = (written: string): string =>
  written
    .replace(/([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu, '$1')
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim();

export const linesOf = (source: string): TextLine[] =>
  source
    .split(/\r\n?|[\n\u2028\u0085]/)
    .map((line, index) => ({ number: index + 1, written: line.trim(), words: plainForms(line) }))
    .filter(({ words }) => /[\p{L}\p{N}\ufffd]/u.test(words));
