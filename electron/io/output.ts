import { type Language, languageOf, type Problem, plain } from '../../shared/base';

export function systemLocale(): string {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale;
}

export const languageFor = ({ lang }: { lang?: Language }): Language => lang ?? languageOf(systemLocale());

/** Control codes are removed, so that text from other players cannot move the cursor or recolour the terminal. */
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
