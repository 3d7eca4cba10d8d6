import { DONE, ok, pick, type Random, type Result, refuse } from '../../base';
import { boardOf, type Station } from './board';
import type { PlayedTurn } from './endings';
import { KINDS, letterOf, PIECES, type Piece } from './piece';
import { finishTurn, noSuchStation, recordMove, sequelOf } from './play';
import { isFlip, type JunqiState, sidesOf } from './state';

/* Turning a piece up, in the flip game. It is drawn at that moment, so there is nothing to peek at. */

const FLIP = /^flip (\w{1,3})(?: ([SN][1-9BMF])( end:\S+)?)?$/;

type Unseen = Omit<Piece, 'id'>;

export const makeFlip = (station: Station): string => `flip ${station}`;

/** The station of a flip, whether it is typed or recorded. */
export const parseFlip = (step: string): Station | null => FLIP.exec(step)?.[1] ?? null;

const symbolOf = ({ side, kind }: Unseen): string => letterOf(side) + kind;

/** The pieces that the next flip may turn up, each as likely as any other. The first belongs to whoever flips it. */
export function unseenPieces(state: JunqiState): Unseen[] {
  const seen = state.moves.filter(isFlip).map(({ piece }) => symbolOf(piece));
  const sides = seen.length === 0 ? [state.toMove] : sidesOf(state);
  return sides.flatMap((side) =>
    KINDS.flatMap((kind) => {
      const count = PIECES[kind].count - seen.filter((symbol) => symbol === symbolOf({ side, kind })).length;
      return Array.from({ length: count }, () => ({ side, kind }));
    }),
  );
}

function checkStation({ board, faceDown }: JunqiState, station: Station): Result<null> {
  if (!boardOf(board).stations.includes(station)) return noSuchStation(station);
  if (faceDown.includes(station)) return DONE;
  return refuse('not-face-down', `There is no face-down piece on ${station}.`, `${station} 上没有可翻的棋子。`);
}

function turnUp(state: JunqiState, station: Station, unseen: Unseen): PlayedTurn {
  const piece = { id: station, ...unseen };
  const after = {
    ...state,
    pieces: { ...state.pieces, [station]: piece },
    faceDown: state.faceDown.filter((each) => each !== station),
    undoable: false,
  };
  const move = { piece, from: station, to: station, route: [station], fight: null, exposed: [], flags: [], putOut: [] };
  return recordMove(after, move, false);
}

/** The step for a flip, with the piece that `random` draws: `flip a7 S9`. */
export function judgeFlip(state: JunqiState, station: Station, random: Random): Result<string> {
  const allowed = checkStation(state, station);
  if (!allowed.ok) return allowed;
  const drawn = pick(random, unseenPieces(state));
  return ok(`${makeFlip(station)} ${symbolOf(drawn)}${sequelOf(turnUp(state, station, drawn))}`);
}

export function applyFlip(state: JunqiState, step: string): Result<JunqiState> {
  const [, station, symbol, sequel = ''] = FLIP.exec(step) ?? [];
  const allowed = checkStation(state, station);
  if (!allowed.ok) return allowed;
  const drawn = unseenPieces(state).find((unseen) => symbolOf(unseen) === symbol);
  if (!drawn) return refuse('false-flip', 'No such piece is left to turn up.', '剩下的棋子里没有这一枚。');
  return finishTurn(turnUp(state, station, drawn), sequel);
}
