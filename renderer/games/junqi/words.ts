import { boardOf, type Station } from '../../../shared/games/junqi/board';
import { type Kind, kindOf, PIECES, type Piece, type Side } from '../../../shared/games/junqi/piece';
import { isFlip, type JunqiMove, type JunqiState } from '../../../shared/games/junqi/state';
import { capitalised, say, sentences, spaced, t } from '../../base/language';
import type { JunqiScene } from './scene';
import { fightResult, type Headline, sideName, type Viewpoint } from './viewpoint';

/** Messages from the rules name stations in lower case; the board's coordinates are capitals. */
export const capitalStations = (words: string): string =>
  words.replace(/\b[a-q]\d+\b/g, (station) => station.toUpperCase());

const kindName = (kind: Kind): string => say(PIECES[kind].name);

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

export interface MoveSummary extends Headline {
  detail: string;
  /** Nothing came of the move. */
  isPlain?: boolean;
}

function fightSummary({ piece, to }: JunqiMove, fight: NonNullable<JunqiMove['fight']>, view: Viewpoint): MoveSummary {
  const { defender, verdict } = fight;
  const attacker = capitalised(pieceWords(piece, view));
  const attacked = pieceWords(defender, view);
  const at = to.toUpperCase();
  const detail = {
    win: t(`${attacker} took ${attacked} on ${at}.`, `${attacker}在 ${at} 吃掉了${attacked}。`),
    lose: t(`${attacker} fell attacking ${attacked} on ${at}.`, `${attacker}在 ${at} 进攻${attacked}，阵亡。`),
    both: t(`${attacker} attacked ${attacked} on ${at}.`, `${attacker}在 ${at} 进攻${attacked}。`),
  }[verdict];
  return { ...fightResult(piece, fight, view), detail };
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
