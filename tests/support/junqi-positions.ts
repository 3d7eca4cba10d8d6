import { pick, type Random, type Result } from '../../shared/base';
import type { Game } from '../../shared/games/game';
import { legalMoves } from '../../shared/games/junqi/junqi';
import { type JunqiState, seatOf } from '../../shared/games/junqi/state';
import { must } from './must';

/* Compact positions and moves for the tests of Junqi's rules. */

/** The value, or else the refusal's code. */
export const said = <T>(result: Result<T>): T | string => (result.ok ? result.value : result.problem.code);

/** Each of these acts for the side to move. */
export function playerOf<Settings>(game: Game<Settings, JunqiState>) {
  const mover = (state: JunqiState) => seatOf(state, state.toMove);
  const judge = (state: JunqiState, move: string, random: Random = () => 0) =>
    game.judge(state, mover(state), move, random);
  const apply = (state: JunqiState, text: string) => game.apply(state, { seat: mover(state), text });
  const playOne = (state: JunqiState, move: string) =>
    must(apply(state, move === 'timeout' ? move : must(judge(state, move))));
  return {
    judged: (state: JunqiState, move: string, random?: Random) => said(judge(state, move, random)),
    told: (state: JunqiState, text: string) => said(apply(state, text)),
    play: (state: JunqiState, ...moves: string[]) => moves.reduce(playOne, state),
  };
}

/** Fond of attacks, so that games are short and end in every way. */
export function randomMove(state: JunqiState, random: Random): string {
  const moves = legalMoves(state, seatOf(state, state.toMove));
  if (moves.length === 0 || random() < 0.02) return 'timeout';
  const attacks = moves.filter((move) => state.pieces[move.split('-')[1]]);
  return pick(random, attacks.length > 0 && random() < 0.8 ? attacks : moves);
}
