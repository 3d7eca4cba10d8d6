import { boardOf, type Station } from '../../../shared/games/junqi/board';
import { parseFlip } from '../../../shared/games/junqi/flip';
import { type Kind, kindOf, PIECES, type Piece, type Side } from '../../../shared/games/junqi/piece';
import { parseReport, TIMEOUT } from '../../../shared/games/junqi/play';
import type { Variant } from '../../../shared/games/junqi/settings';
import { isFlip, type JunqiMove, type JunqiState, seatOf } from '../../../shared/games/junqi/state';
import { GAMES } from '../../../shared/games/registry';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { capitalised, say, sentences, spaced, t } from '../../base/language';
import type { MoveMark } from '../../layout/BoardLayout';
import { distinctName } from '../table';
import { type JunqiScene, ownSide } from './scene';

export const sideName = (game: Variant, side: Side): string => say(GAMES[game].rules.sides[side]);

/** Messages from the rules name stations in lower case; the board's coordinates are capitals. */
export const capitalStations = (words: string): string =>
  words.replace(/\b[a-q]\d+\b/g, (station) => station.toUpperCase());

const kindName = (kind: Kind): string => say(PIECES[kind].name);

/** From whose point of view a game is told. */
export interface Viewpoint {
  state: JunqiState;
  own: Side | null;
  /** The player's name in the game for four, and otherwise the side's. */
  nameOf(side: Side): string;
}

export function viewpointOf(table: TableView, state: JunqiState): Viewpoint {
  const hasNames = state.game === 'junqi4' && !MODE_RULES[table.header.mode].oneScreen;
  function nameOf(side: Side): string {
    const named = sideName(state.game, side);
    return hasNames ? distinctName(table, seatOf(state, side), named) : named;
  }
  return { state, own: ownSide(table, state), nameOf };
}

function whose(side: Side, { state, own, nameOf }: Viewpoint): string {
  if (state.game === 'junqi4')
    return side === own ? t('your ', '你的') : t(`${nameOf(side)}’s `, `${spaced(nameOf(side))}的`);
  if (own === null) return t(`${nameOf(side)}’s `, nameOf(side));
  return side === own ? t('your ', '我方') : t('their ', '对方');
}

const pieceName = ({ kind }: Piece): string => (kind ? kindName(kind) : t('piece', '棋子'));

const pieceWords = (piece: Piece, view: Viewpoint): string => whose(piece.side, view) + pieceName(piece);

/** Why a side is out, in a few words. */
export function outWords(reason: string): string {
  const words: Record<string, string> = {
    flag: t('Flag taken', '军旗被夺'),
    'no-move': t('No move left', '无棋可走'),
    timeouts: t('Five timeouts', '超时五次'),
    resign: t('Resigned', '认输'),
    left: t('Left the game', '中途离开'),
    claim: t('Away too long', '离线过久'),
  };
  return words[reason] ?? t('Out', '出局');
}

/** What a move did, in a few words for its player's plate. */
export function moveGist({ board }: JunqiState, { fight, from, to }: JunqiMove): string {
  const { camps, byRoad } = boardOf(board);
  if (fight?.verdict === 'both') return t('Both fell', '同归于尽');
  if (fight) return fight.verdict === 'win' ? t('Won a fight', '进攻获胜') : t('Lost a fight', '进攻失利');
  if (camps.has(to)) return t('Into a camp', '进入行营');
  return byRoad[from].includes(to) ? t('One step', '走了一步') : t('Along the rail', '沿铁路走');
}

export interface MoveSummary {
  headline: string;
  detail: string;
  /** How a fight went for the player. */
  tone?: 'won' | 'lost';
  /** Nothing came of the move. */
  isPlain?: boolean;
}

function fightSummary(
  { piece, to }: JunqiMove,
  { defender, verdict }: NonNullable<JunqiMove['fight']>,
  view: Viewpoint,
): MoveSummary {
  const attacker = capitalised(pieceWords(piece, view));
  const attacked = pieceWords(defender, view);
  const at = to.toUpperCase();
  const detail = {
    win: t(`${attacker} took ${attacked} on ${at}.`, `${attacker}在 ${at} 吃掉了${attacked}。`),
    lose: t(`${attacker} fell attacking ${attacked} on ${at}.`, `${attacker}在 ${at} 进攻${attacked}，阵亡。`),
    both: t(`${attacker} attacked ${attacked} on ${at}.`, `${attacker}在 ${at} 进攻${attacked}。`),
  }[verdict];
  if (verdict === 'both') return { headline: t('Both fell', '同归于尽'), detail };
  const [winner, loser] = verdict === 'win' ? [piece.side, defender.side] : [defender.side, piece.side];
  if (winner === view.own) return { headline: t('Fight won', '交战获胜'), detail, tone: 'won' };
  if (loser === view.own) return { headline: t('Fight lost', '交战失利'), detail, tone: 'lost' };
  if (view.state.game === 'junqi4') return { headline: t('A fight', '交战'), detail };
  return { headline: t(`${view.nameOf(winner)} won the fight`, `${view.nameOf(winner)}交战获胜`), detail };
}

function outSentence(side: Side, { state, own, nameOf }: Viewpoint): string {
  const why = outWords(state.out[side] ?? '').toLowerCase();
  if (side === own) return t(`You are out: ${why}.`, `你已出局：${why}。`);
  return t(`${nameOf(side)} is out: ${why}.`, `${spaced(nameOf(side))}出局：${why}。`);
}

export function moveSummary(move: JunqiMove, view: Viewpoint): MoveSummary {
  const { piece, fight, exposed, putOut } = move;
  const mover = capitalised(pieceWords(piece, view));
  const [from, to] = [move.from.toUpperCase(), move.to.toUpperCase()];
  if (isFlip(move))
    return { headline: t('Turned up', '翻棋'), detail: t(`${mover}, on ${to}.`, `${to} 翻出了${mover}。`) };
  const plain = t(`${mover} went from ${from} to ${to}.`, `${mover}从 ${from} 走到 ${to}。`);
  const summary = fight
    ? fightSummary(move, fight, view)
    : { headline: t('Last move', '上一手'), detail: plain, isPlain: putOut.length === 0 };
  const flags = (view.state.sight === 'open' ? [] : exposed).map((side) =>
    t(
      `${capitalised(whose(side, view))}Marshal is gone, so the flag is shown.`,
      `${whose(side, view)}司令阵亡，亮出军旗。`,
    ),
  );
  return { ...summary, detail: sentences(summary.detail, ...flags, ...putOut.map((side) => outSentence(side, view))) };
}

export const outSummary = (side: Side, view: Viewpoint): MoveSummary => ({
  headline: t('Out', '出局'),
  detail: outSentence(side, view),
});

export function timeoutSummary(side: Side, view: Viewpoint): MoveSummary {
  const owner = whose(side, view);
  const skipped = t(`${capitalised(owner)}turn was skipped.`, `${owner.replace(/的$/, '')}的这一回合被跳过。`);
  return {
    headline: view.state.timer ? t('Out of time', '超时') : t('No move', '无棋可走'),
    detail: sentences(skipped, side in view.state.out && outSentence(side, view)),
  };
}

/** What a screen reader says of the station under the cursor. */
export function stationWords(scene: JunqiScene, station: Station, held: Station | null, targets: Station[]): string {
  const { camps, headquarters, byRail } = boardOf(scene.board);
  const piece = scene.pieces[station];
  const guess = piece?.kind === null && kindOf(scene.guesses?.[piece.id] ?? '');
  const nothingKnown = scene.faceDown.includes(station) ? t('face down', '未翻开') : t('empty', '空');
  return [
    station.toUpperCase(),
    piece ? sideName(scene.game, piece.side) + t('’s ', '') + pieceName(piece) : nothingKnown,
    guess && t(`guessed ${kindName(guess)}`, `猜测为${kindName(guess)}`),
    camps.has(station) && t('camp', '行营'),
    headquarters.has(station) && t('headquarters', '大本营'),
    byRail[station].length > 0 && t('railway', '铁路'),
    station === held && t('picked up', '已拿起'),
    targets.includes(station) && t('allowed', '可以走'),
  ]
    .filter(Boolean)
    .join(', ');
}

export function moveName(move: string): string {
  const flipped = parseFlip(move)?.toUpperCase();
  return flipped ? t(`Flip ${flipped}`, `翻 ${flipped}`) : move.toUpperCase();
}

const FIGHT = '×';
const SKIP = '»';

/** For each move, whether a turn was skipped just before it. */
function skipsBefore({ steps }: TableView): boolean[] {
  const isMove = (text: string): boolean => parseReport(text) !== null || parseFlip(text) !== null;
  return steps.flatMap(({ text }, index) =>
    isMove(text) ? index > 0 && steps[index - 1].text.startsWith(TIMEOUT) : [],
  );
}

/** Marks the fights, and the moves that follow a skipped turn. */
export function moveMarks(table: TableView, state: JunqiState): (MoveMark | null)[] {
  const view = viewpointOf(table, state);
  const skips = skipsBefore(table);
  return state.moves.map((move, index) => {
    const fight = move.fight && moveSummary(move, view);
    const skip = skips[index] ? t('The turn before was skipped', '此前一回合被跳过') : null;
    if (!fight && !skip) return null;
    return {
      symbol: (fight ? FIGHT : '') + (skip ? SKIP : ''),
      meaning: [fight?.headline, skip].filter(Boolean).join(' · '),
      tone: fight?.tone,
    };
  });
}
