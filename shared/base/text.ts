export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Words in both languages. They are written side by side, so that neither can be forgotten. */
export type Text = Record<Language, string>;

export const text = (en: string, zh: string): Text => ({ en, zh });

export const languageOf = (locale: string): Language => (locale.toLowerCase().startsWith('zh') ? 'zh' : 'en');

/** Makes a user's words safe on one line of a terminal or log: no control codes and no direction overrides. */
export const plain = (words: string): string =>
  words.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, ' ').replace(/\p{Cs}/gu, '\ufffd');

/** Counts as people do: an emoji or a rare Chinese character is one, not two. */
export const characters = (words: string): number => [...words].length;

export const clip = (words: string, most: number): string =>
  words.length <= most ? words : [...words].slice(0, most).join('');

/** The day in this machine's time zone, as 2030-01-15. */
export function localDay(date: number): string {
  const offsetMs = new Date(date).getTimezoneOffset() * 60_000;
  return new Date(date - offsetMs).toISOString().slice(0, 10);
}
