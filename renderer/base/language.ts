import { type Language, languageOf, type Text } from '../../shared/base';

let language: Language = languageOf(navigator.language);

export function setLanguage(chosen: Language): void {
  language = chosen;
  document.documentElement.lang = locale();
}

export const locale = (): string => (language === 'zh' ? 'zh-CN' : 'en');

export const say = (words: Text): string => words[language];

/** Picks the text for the current language. Both are written at the place of use. */
export const t = (en: string, zh: string): string => say({ en, zh });

/** Chinese puts no space between sentences. */
export const sentences = (...parts: (string | false | null)[]): string => parts.filter(Boolean).join(t(' ', ''));

/** A name for a Chinese sentence, with a space wherever it meets that in a Latin letter or a digit. */
export const spaced = (name: string): string => name.replace(/^\w/, ' $&').replace(/\w$/, '$& ');

/** Joins the parts that are present with a middle dot. */
export const dotted = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(' · ');

export const capitalised = (words: string): string => words.replace(/^./, (initial) => initial.toUpperCase());

export const dateAndTime = (date: number): string =>
  new Date(date).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' });

/** The first call of `toLocaleString` loads the locale's data, which would delay a phone's first board. */
const grouped = (count: number): string => (count < 1000 ? String(count) : count.toLocaleString('en'));

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

export const dayOf = (date: number): string => new Date(date).toLocaleDateString(locale(), { dateStyle: 'medium' });

/** Names in a row, with the language's own comma. */
export const listed = (names: string[]): string => names.join(t(', ', '、'));

/** Orders names as a class list does, with Pupil 2 before Pupil 10. */
export const byName = (a: string, b: string): number => a.localeCompare(b, locale(), { numeric: true });
