import * as v from 'valibot';
import { clip, plain } from './text';

export const MAX_NAME = 24;

export const whole = (least: number, most = Number.MAX_SAFE_INTEGER) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

export const hex = (bytes: number) => v.pipe(v.string(), v.regex(new RegExp(`^[0-9a-f]{${bytes * 2}}$`)));

export const tidy = (words: string, most: number): string => clip(plain(words).trim(), most).trim();

/** A user's text, made safe to show and cut to length. */
export const words = (most: number) =>
  v.pipe(
    v.string(),
    v.transform((typed) => tidy(typed, most)),
  );

export const Bilingual = v.object({ en: v.string(), zh: v.string() });
export const Id = hex(8);
export const Name = v.pipe(words(MAX_NAME), v.nonEmpty());

export function parseValue<S extends v.GenericSchema>(schema: S, value: unknown): v.InferOutput<S> | null {
  const result = v.safeParse(schema, value, { abortEarly: true });
  return result.success ? result.output : null;
}

export function parseJson<S extends v.GenericSchema>(schema: S, json: string | undefined): v.InferOutput<S> | null {
  try {
    return parseValue(schema, JSON.parse(json ?? ''));
  } catch {
    return null;
  }
}

/** Any text of at most this length. */
export const upTo = (length: number) => v.pipe(v.string(), v.maxLength(length));
