import type { Text } from './text';

/** Why something was refused: a code for programs and a sentence for people. */
export interface Problem extends Text {
  code: string;
}

export interface Failure {
  ok: false;
  problem: Problem;
}

export type Result<T> = { ok: true; value: T } | Failure;

export const problem = (code: string, en: string, zh: string): Problem => ({ code, en, zh });

export const ok = <T>(value: T): Result<T> => ({ ok: true, value });

export const DONE = ok(null);

export const fail = (reason: Problem): Failure => ({ ok: false, problem: reason });

export const refuse = (code: string, en: string, zh: string): Failure => fail(problem(code, en, zh));

/** The system's name for an error, such as ENOENT, or else its message. */
export const causeOf = (error: unknown): string =>
  error instanceof Error ? ('code' in error ? String(error.code) : error.message) : String(error);

/** For cryptographic primitives, which throw on a wrong tag, a wrong length or an unusable key. */
export function orNull<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}
