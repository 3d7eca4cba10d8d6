import type { Seat, Step } from '../../seat';
import type { Station } from '../board';
import { conclude, type PlayedTurn, type Plight, possiblePlights, sidesAsked } from '../endings';
import type { FightVerdict, Side } from '../piece';
import { advance, type MoveReport, makeReport, parseReport, possibleFlags, skipTurn, TIMEOUT } from '../play';
import { type JunqiState, seatOf, sidesOf } from '../state';
import type { FightAnswer } from './transfer';

/*
 * One turn at a blind table, from the move until its step. An attack carries a question, the defender answers it, and the
 * attacker announces the verdict. Then each side declares what follows from its own ranks, unless everyone can tell.
 */

interface Declaration {
  /** Where its flag is, as its marshal has fallen. */
  flag: Station | null;
  plight: Plight | null;
}

export interface Exchange {
  /** As it was typed. */
  move: Step;
  /** The hash of the record before it. */
  digest: string;
  question?: string;
  answer?: FightAnswer;
  verdict?: FightVerdict;
  declared: Partial<Record<Side, Declaration>>;
}

export const makeDeclaration = ({ flag, plight }: Declaration): string => `declare ${flag ?? '-'} ${plight ?? '-'}`;

/** null for a turn that has run out. */
function reportOf({ move, verdict }: Exchange): MoveReport | null {
  const report = parseReport(move.text);
  return report && { ...report, verdict: verdict ?? null };
}

const playOut = (state: JunqiState, report: MoveReport | null): PlayedTurn =>
  report ? advance(state, report) : skipTurn(state);

/** All that the side may have to declare: one thing when the state knows its ranks. */
export function possibleDeclarations(known: JunqiState, exchange: Exchange, side: Side): Declaration[] {
  const state = { ...known, onTrust: false };
  const report = reportOf(exchange);
  const flags = report ? possibleFlags(state, report, side) : [];
  const plights = possiblePlights(playOut(state, report), side);
  return (flags.length > 0 ? flags : [null]).flatMap((flag) => plights.map((plight) => ({ flag, plight })));
}

/** Whose reply an exchange waits for, or the step that it has come to. */
type ExchangeStage = { due: 'answer' | 'verdict' | 'declaration'; seat: Seat } | { due: null; step: Step };

export function stageOf(state: JunqiState, exchange: Exchange): ExchangeStage {
  const { move, question, answer, verdict } = exchange;
  const report = reportOf(exchange);
  if (!report && move.text !== TIMEOUT) return { due: null, step: move };
  if (report && question && !answer) return { due: 'answer', seat: seatOf(state, state.pieces[report.to].side) };
  if (question && !verdict) return { due: 'verdict', seat: move.seat };

  const declared: Exchange['declared'] = {};
  for (const side of sidesAsked(playOut(state, report))) {
    const [only, ...others] = possibleDeclarations(state, exchange, side);
    declared[side] = others.length === 0 ? only : exchange.declared[side];
    if (!declared[side]) return { due: 'declaration', seat: seatOf(state, side) };
  }
  const sides = sidesOf(state);
  const whole = report && { ...report, flags: sides.flatMap((side) => declared[side]?.flag ?? []) };
  const plights = Object.fromEntries(sides.map((side) => [side, declared[side]?.plight]));
  const { told } = conclude(playOut(state, whole), plights);
  return {
    due: null,
    step: { seat: move.seat, text: whole ? makeReport({ ...whole, sequel: told }) : TIMEOUT + told },
  };
}

/**
 * After a seat has dropped out. The move is void if that seat was a party to it. Otherwise the sides declare again, as
 * the pieces that have gone may have been in their way.
 */
export function afterDropOut(state: JunqiState, exchange: Exchange): Exchange | null {
  const report = reportOf(exchange);
  const stands = report && state.pieces[report.from] && (!exchange.question || state.pieces[report.to]);
  return stands ? { ...exchange, declared: {} } : null;
}
