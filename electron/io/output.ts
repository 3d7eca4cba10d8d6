import type { Problem } from '../../shared/base/result';
import { type Language, languageOf, plain } from '../../shared/base/text';
import { systemLocale } from './locale';

export const languageFor = ({ lang }: { lang?: Language }): Language => lang ?? languageOf(systemLocale());

/** Whatever a line quotes from others cannot move the cursor or recolour the terminal. */
export function print(line: string): void {
  process.stdout.write(`${plain(line)}\n`);
}

export function warn(line: string): void {
  process.stderr.write(`${plain(line)}\n`);
}

export function giveUp(problem: Problem, language: Language): void {
  warn(`wuzi: ${problem[language]}`);
  process.exitCode = 1;
}
