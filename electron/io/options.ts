import { InvalidArgumentError, Option } from 'commander';
import { type Failure, LANGUAGES, refuse } from '../../shared/base';

export const wholeNumber = (least: number, most: number) => (typed: string) => {
  const isInRange = Number(typed) >= least && Number(typed) <= most;
  if (/^\d+$/.test(typed) && isInRange) return Number(typed);
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
};

export const choice = (flags: string, help: string, choices: readonly string[]): Option =>
  new Option(flags, help).choices(choices);

export const languageOption = (): Option =>
  choice('--lang <language>', 'the language (default: the system’s)', LANGUAGES);

/** Drops the keys whose flags were not given. */
export const withoutUndefined = <T extends object>(values: T): { [Key in keyof T]?: NonNullable<T[Key]> } =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as never;

export const badFlags = (en: string, zh: string): Failure => refuse('bad-flags', en, zh);

/** A path without the quotes that Windows' “Copy as path” puts around it. */
export const unquoted = (path: string): string => path.replace(/^\s*"(.*)"\s*$/, '$1');
