import { boardOf, CAMP_SLOTS, type JunqiBoard, SLOTS } from './board';
import { mayStart } from './layout';
import { ENGINEER, FLAG, fight, KINDS, type Kind, MARSHAL, marches, PIECES, type Side } from './piece';
import { fallenIn, flagShown, type JunqiState, type Move } from './state';

/** How likely a piece is to be of each kind, in the order of `KINDS`. They add up to 1. */
export type Odds = number[];

const BALANCING_ROUNDS = 20;

const turnsCorner = (board: JunqiBoard, { route: [from, ...onward] }: Move): boolean =>
  onward.length > 1 && !board.rays[from].some((ray) => onward.every((station, index) => ray[index] === station));

/** The kinds that each of `side`'s pieces, alive or fallen, may still be in its opponent's eyes. By piece id. */
export function candidates(state: JunqiState, side: Side): Map<string, Kind[]> {
  const board = boardOf(state.board);
  const kinds = new Map<string, Kind[]>();
  const narrow = (id: string, fits: (kind: Kind) => boolean) => kinds.set(id, (kinds.get(id) ?? KINDS).filter(fits));

  for (const slot of SLOTS) {
    if (!CAMP_SLOTS.includes(slot)) narrow(board.territory[side][slot], (kind) => mayStart(kind, slot));
  }
  for (const { id, side: owner, kind: actual } of Object.values(state.pieces)) {
    if (owner !== side) continue;
    if (state.open) narrow(id, (kind) => kind === actual);
    else if (flagShown(state, side)) narrow(id, (kind) => (kind === FLAG) === (actual === FLAG));
  }
  for (const move of state.moves) {
    const { piece, fight: clash } = move;
    if (piece.side === side) narrow(piece.id, turnsCorner(board, move) ? (kind) => kind === ENGINEER : marches);
    if (!clash) continue;
    const [theirs, { kind: own }] = piece.side === side ? [piece, clash.defender] : [clash.defender, piece];
    if (own) {
      const verdictAs = (kind: Kind) => (theirs === piece ? fight(kind, own) : fight(own, kind));
      narrow(theirs.id, (kind) => verdictAs(kind) === clash.verdict);
    }
    if (fallenIn(move).includes(theirs)) {
      narrow(theirs.id, (kind) => kind !== FLAG && (kind === MARSHAL) === move.exposed.includes(side));
    }
  }
  return kinds;
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** Odds for each piece, scaled in turn until each kind adds up to its number in an army and each piece to 1. */
export function beliefs(state: JunqiState, side: Side): Record<string, Odds> {
  const known = candidates(state, side);
  let table = [...known.values()].map((kinds): Odds => KINDS.map((kind) => (kinds.includes(kind) ? 1 : 0)));
  for (let round = 0; round < BALANCING_ROUNDS; round++) {
    const scales = KINDS.map((kind, index) => PIECES[kind].count / (sum(table.map((odds) => odds[index])) || 1));
    table = table.map((odds) => {
      const scaled = odds.map((chance, index) => chance * scales[index]);
      const total = sum(scaled) || 1;
      return scaled.map((chance) => chance / total);
    });
  }
  return Object.fromEntries([...known.keys()].map((id, row) => [id, table[row]]));
}

export const expected = (odds: Odds, value: (kind: Kind) => number): number =>
  odds.reduce((total, chance, index) => (chance > 0 ? total + chance * value(KINDS[index]) : total), 0);
