const SNIFFED_CHARACTERS = 4096;

/** How each format that is shared as text begins or is marked. */
const SIGNS = [
  /[(（]\s*[;；]\s*[a-z]{1,2}\s*[[［]/i,
  /piskvorky\s*\d/i,
  /\[GameType\s+"|\{\s*\[C5\]|<database[\s>]/i,
  /gomocalc\.com\/\S{0,20}#\/?[a-t]\d|playok\.com\/\S{0,20}g=gm\+/i,
  /^\s*(\d\d?)\s+\1\s+\d{1,3}\s+\d\d?\s+\d/,
];

const MOVE = /[a-t](?:20|1\d|[1-9])(?!\d)/gi;
/** What may stand between moves: numbers, colours, passes and punctuation. */
const FILLER = /pass|black|white|\b[bw]\b|[黑白第手]|[^\p{L}]/giu;

/**
 * Whether text is meant as a record, and not as words to search for. It looks only at the start, so it can run at every
 * paste; reading may still refuse the text. One move alone may be a nickname, and does not count.
 */
export function looksLikeRecord(pasted: string): boolean {
  const start = pasted.slice(0, SNIFFED_CHARACTERS).normalize('NFKC');
  if (SIGNS.some((sign) => sign.test(start))) return true;
  const moves = start.match(MOVE)?.length ?? 0;
  const otherLetters = start.replace(MOVE, ' ').replace(FILLER, '').length;
  // A longer game may come with a title.
  return moves >= 2 && (otherLetters === 0 || (moves >= 5 && otherLetters <= 8 * moves));
}
