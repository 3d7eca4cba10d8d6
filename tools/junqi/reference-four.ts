// Plays a recorded game for four through the rules, as the referee and as everyone who is told of it.
import { isDeepStrictEqual } from 'node:util';
import { ok, type Result } from '../../shared/base';
import { fourJunqi, OUT } from '../../shared/games/junqi/junqi';
import { letterOf, SIDES } from '../../shared/games/junqi/piece';
import { TIMEOUT } from '../../shared/games/junqi/play';
import { USUAL_FOUR } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { type JunqiState, seatOf } from '../../shared/games/junqi/state';
import type { Step, Viewer } from '../../shared/games/seat';

export interface FourGame {
  id: string;
  layouts: Record<string, string>;
  /** As `j2-j1 win N:flag W:no-move`, `timeout E:timeouts` or `S:resign`. */
  turns: string[];
  end: { loser: 'SN' | 'EW' | null; reason: string };
}

const LETTERS = SIDES.map(letterOf);
const VIEWERS: Viewer[] = [...SIDES.keys(), null];
/** Endings that the table decides, and not the rules. */
const OUTSIDE_THE_RULES = ['agreed', 'abandoned'];

/** Tells every viewer of a step, and gives the referee's state followed by theirs. */
function tell([referee, ...views]: JunqiState[], step: Step): Result<JunqiState[]> {
  const after = fourJunqi.apply(referee, step);
  if (!after.ok) return after;
  const states = [after.value];
  for (const [index, view] of views.entries()) {
    const text = fourJunqi.conceal?.(after.value, step, VIEWERS[index]) ?? '';
    const told = fourJunqi.apply(view, { seat: step.seat, text });
    if (!told.ok) return told;
    states.push(told.value);
  }
  return ok(states);
}

function stepOf(state: JunqiState, turn: string): Result<Step> {
  const [first] = turn.split(' ');
  const [letter, reason] = first.split(':');
  if (reason) return ok({ seat: LETTERS.indexOf(letter), text: `${OUT} ${reason}` });
  const seat = seatOf(state, state.toMove);
  const judged = first === TIMEOUT ? ok(TIMEOUT) : fourJunqi.judge(state, seat, first, Math.random);
  return judged.ok ? ok({ seat, text: judged.value }) : judged;
}

/** What happened between two states, written as the records write a turn. */
function turnBetween(before: JunqiState, after: JunqiState): string {
  const [move] = after.moves.slice(before.moves.length);
  const gone = move?.putOut ?? SIDES.filter((side) => after.out[side] && !before.out[side]);
  const words = [
    move && `${move.from}-${move.to}`,
    move?.fight?.verdict,
    !isDeepStrictEqual(before.timeouts, after.timeouts) && TIMEOUT,
    ...gone.map((side) => `${letterOf(side)}:${after.out[side]}`),
  ];
  return words.filter(Boolean).join(' ');
}

function endOf(state: JunqiState): FourGame['end'] | null {
  const outcome = fourJunqi.outcome(state);
  if (!outcome) return null;
  const { winners, reason } = outcome;
  if (winners.length === 0) return { loser: null, reason };
  return { loser: winners.includes(0) ? 'EW' : 'SN', reason };
}

export function fourGameFault({ layouts, turns, end }: FourGame): string | undefined {
  const start = fourJunqi.start(USUAL_FOUR, 0);
  let states = [start, ...VIEWERS.map(() => start)];
  for (const [seat, letter] of LETTERS.entries()) {
    const after = tell(states, { seat, text: deployMove(layouts[letter], '0'.repeat(32)) });
    if (!after.ok) return `${letter}'s layout: ${after.problem.en}`;
    states = after.value;
  }
  for (const turn of turns) {
    const step = stepOf(states[0], turn);
    const after = step.ok ? tell(states, step.value) : step;
    if (!after.ok) return `${turn}: ${after.problem.en}`;
    const seen = after.value.map((state, index) => turnBetween(states[index], state));
    if (seen.some((each) => each !== turn)) return `${turn}: the referee and the viewers have ${seen.join(', ')}`;
    states = after.value;
  }
  const theirs = OUTSIDE_THE_RULES.includes(end.reason) ? null : end;
  const ours = states.map(endOf);
  const agrees = ours.every((each) => isDeepStrictEqual(each, theirs));
  return agrees ? undefined : `ends ${JSON.stringify(ours)}, not ${JSON.stringify(end)}`;
}
