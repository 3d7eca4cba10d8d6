import { boardOf, type Station } from '../../../shared/games/junqi/board';
import { junqi } from '../../../shared/games/junqi/junqi';
import { facing, type Kind, kindOf, PIECES, type Piece, type Side } from '../../../shared/games/junqi/piece';
import { parseReport, TIMEOUT } from '../../../shared/games/junqi/play';
import type { JunqiMove, JunqiState } from '../../../shared/games/junqi/state';
import type { TableView } from '../../../shared/table/view';
import { capitalised, say, t } from '../../base/language';
import type { MoveMark } from '../../layout/BoardLayout';
import { type JunqiScene, ownSide } from './paint';

export const sideName = (side: Side): string => say(junqi.sides[side]);

/** Messages from the rules name stations in lower case; the board's coordinates are capitals. */
export const capitalStations = (words: string): string =>
  words.replace(/\b[a-q]\d+\b/g, (station) => station.toUpperCase());

const kindName = (kind: Kind): string => say(PIECES[kind].name);

function whose(side: Side, own: Side | null): string {
  if (own === null) return t(`${sideName(side)}’s `, sideName(side));
  return side === own ? t('your ', '我方') : t('their ', '对方');
}

const pieceWords = ({ side, kind }: Piece, own: Side | null): string =>
  whose(side, own) + (kind ? kindName(kind) : t('piece', '棋子'));

export interface MoveSummary {
  headline: string;
  detail: string;
  /** How a fight went for the player. */
  tone?: 'won' | 'lost';
}

function fightSummary(
  { piece, to }: JunqiMove,
  { defender, verdict }: NonNullable<JunqiMove['fight']>,
  own: Side | null,
): MoveSummary {
  const attacker = capitalised(pieceWords(piece, own));
  const attacked = pieceWords(defender, own);
  const at = to.toUpperCase();
  const detail = {
    win: t(`${attacker} took ${attacked} on ${at}.`, `${attacker}在 ${at} 吃掉了${attacked}。`),
    lose: t(`${attacker} fell attacking ${attacked} on ${at}.`, `${attacker}进攻 ${at} 的${attacked}，阵亡。`),
    both: t(`${attacker} attacked ${attacked} on ${at}.`, `${attacker}进攻 ${at} 的${attacked}。`),
  }[verdict];
  if (verdict === 'both') return { headline: t('Both fell', '同归于尽'), detail };
  const winner = verdict === 'win' ? piece.side : facing(piece.side);
  if (own === null) return { headline: t(`${sideName(winner)} won the fight`, `${sideName(winner)}交战获胜`), detail };
  return winner === own
    ? { headline: t('Fight won', '交战获胜'), detail, tone: 'won' }
    : { headline: t('Fight lost', '交战失利'), detail, tone: 'lost' };
}

export function moveSummary(move: JunqiMove, own: Side | null, open: boolean): MoveSummary {
  const { piece, fight, exposed } = move;
  const mover = capitalised(pieceWords(piece, own));
  const from = move.from.toUpperCase();
  const to = move.to.toUpperCase();
  if (!fight) {
    const detail = t(`${mover} went from ${from} to ${to}.`, `${mover}从 ${from} 走到 ${to}。`);
    return { headline: t('Last move', '上一手'), detail };
  }
  const summary = fightSummary(move, fight, own);
  const flags = (open ? [] : exposed).map((side) =>
    t(
      ` ${capitalised(whose(side, own))}Marshal is gone, so the flag is shown.`,
      `${whose(side, own)}司令阵亡，亮出军旗。`,
    ),
  );
  return { ...summary, detail: summary.detail + flags.join('') };
}

export const timeoutSummary = (side: Side, own: Side | null): MoveSummary => ({
  headline: t('Out of time', '超时'),
  detail: t(`${capitalised(whose(side, own))}turn was skipped.`, `${whose(side, own)}的这一回合被跳过。`),
});

/** What a screen reader says of the station under the cursor. */
export function stationWords(scene: JunqiScene, station: Station, held: Station | null, targets: Station[]): string {
  const { camps, headquarters, byRail } = boardOf(scene.board);
  const piece = scene.pieces[station];
  const guess = piece?.kind === null && kindOf(scene.guesses?.[piece.id] ?? '');
  return [
    station.toUpperCase(),
    piece ? pieceWords(piece, null) : t('empty', '空'),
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

const FIGHT = '×';
const SKIP = '»';

/** For each move, whether a turn was skipped just before it. */
function skipsBefore({ steps }: TableView): boolean[] {
  return steps.flatMap(({ text }, index) => (parseReport(text) ? steps[index - 1].text.startsWith(TIMEOUT) : []));
}

/** Marks the fights, and the moves that follow a skipped turn. */
export function moveMarks(table: TableView, state: JunqiState): (MoveMark | null)[] {
  const own = ownSide(table, state);
  const skips = skipsBefore(table);
  return state.moves.map((move, index) => {
    const fight = move.fight && moveSummary(move, own, state.sight === 'open');
    const skip = skips[index] ? t('The turn before was skipped', '此前一回合被跳过') : null;
    if (!fight && !skip) return null;
    return {
      symbol: (fight ? FIGHT : '') + (skip ? SKIP : ''),
      meaning: [fight?.headline, skip].filter(Boolean).join(' · '),
      tone: fight?.tone,
    };
  });
}
