import type { Station } from './board';
import { VERDICTS, type Verdict } from './piece';
import type { JunqiEnding } from './state';

/** A move with what only the referee can tell: `a7-a6 both flag:b12 flag:d1 end:immobile:draw`. All may know it. */
export interface MoveReport {
  from: Station;
  to: Station;
  verdict: Verdict | null;
  /** The flags that are shown because a marshal fell, south's first. */
  flags: Station[];
  /** As `makeEnding` writes it. */
  ending: string;
}

const REPORT = /^([a-z]\d\d?)-([a-z]\d\d?)(?: (win|lose|both))?(?: flag:(\w{2,3}))?(?: flag:(\w{2,3}))?( end:\S+)?$/;

export const makeMove = (from: Station, to: Station): string => `${from}-${to}`;

/** The tail of a step: empty while the game goes on. */
export const makeEnding = (ending: JunqiEnding | null): string =>
  ending ? ` end:${ending.reason}:${ending.winner ?? 'draw'}` : '';

export const makeReport = ({ from, to, verdict, flags, ending }: MoveReport): string =>
  [makeMove(from, to), ...(verdict ? [verdict] : []), ...flags.map((station) => `flag:${station}`)].join(' ') + ending;

export function parseReport(step: string): MoveReport | null {
  const match = REPORT.exec(step);
  if (!match) return null;
  const [, from, to, verdict, firstFlag, secondFlag, ending = ''] = match;
  return {
    from,
    to,
    verdict: VERDICTS.find((each) => each === verdict) ?? null,
    flags: [firstFlag, secondFlag].filter(Boolean),
    ending,
  };
}
