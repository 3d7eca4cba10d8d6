/** Texts end to end in one buffer, so that a million comments cost no objects and pass between threads at once. */
export interface Texts {
  /** UTF-16. */
  units: Uint16Array;
  /** Text `id` runs from `ends[id - 1]` to `ends[id]`. */
  ends: Int32Array;
  count: number;
}

/** A text is never changed or removed, so its id lasts. */
export type TextId = number;
export const NO_TEXT: TextId = 0;

/** `String.fromCharCode` is given this many arguments at a time, as too many would overflow the stack. */
const UNITS_AT_ONCE = 8192;

export const emptyTexts = (): Texts => ({ units: new Uint16Array(256), ends: new Int32Array(16), count: 1 });

/** `array` if it holds `length` items, or else a copy with room to grow. */
export function withRoom<T extends Uint16Array | Int32Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const room = Math.max(length, Math.ceil(1.5 * array.length));
  const larger = array instanceof Uint16Array ? new Uint16Array(room) : new Int32Array(room);
  larger.set(array);
  return larger as T;
}

export function addText(texts: Texts, words: string): TextId {
  if (!words) return NO_TEXT;
  const start = texts.ends[texts.count - 1];
  texts.units = withRoom(texts.units, start + words.length);
  texts.ends = withRoom(texts.ends, texts.count + 1);
  for (let index = 0; index < words.length; index++) texts.units[start + index] = words.charCodeAt(index);
  texts.ends[texts.count] = start + words.length;
  return texts.count++;
}

export function textAt({ units, ends }: Texts, id: TextId): string {
  if (id === NO_TEXT) return '';
  let words = '';
  for (let start = ends[id - 1]; start < ends[id]; start += UNITS_AT_ONCE) {
    words += Reflect.apply(String.fromCharCode, null, units.subarray(start, Math.min(start + UNITS_AT_ONCE, ends[id])));
  }
  return words;
}

const MAX_SHARED_TEXTS = 100_000;
const MAX_SHARED_LENGTH = 200;

/** An `addText` that stores a short text once, however often it recurs. */
export function sharingTexts(texts: Texts): (words: string) => TextId {
  const known = new Map<string, TextId>();
  return (words) => {
    if (words.length > MAX_SHARED_LENGTH) return addText(texts, words);
    const earlier = known.get(words);
    if (earlier !== undefined) return earlier;
    if (known.size === MAX_SHARED_TEXTS) known.clear();
    const id = addText(texts, words);
    known.set(words, id);
    return id;
  };
}
