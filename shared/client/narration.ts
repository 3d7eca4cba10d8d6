import { type Text, text } from '../base';
import { isDraw } from '../games/game';
import { gameOf } from '../games/registry';
import type { Seat } from '../games/seat';
import type { KeyQuestion } from '../server/key-check';
import { CLAIM_SECONDS } from '../table/absence';
import type { Action } from '../table/event';
import { MODE_RULES } from '../table/header';
import type { TableView } from '../table/view';
import { BOTH_LOSE_WORDS, endingWords, OFFER_WORDS } from '../table/words';
import type { ChatEntry } from './chat';
import type { ConnectionView } from './connection';

/* What the window and the terminal both say about a table. */

/** Whether to say "you". At one screen, both players are. */
export const isYou = (table: TableView, seat: Seat | null): boolean =>
  seat !== null && seat === table.seat && !MODE_RULES[table.header.mode].oneScreen;

function startWords(table: TableView, { number, first, byLot }: ChatEntry & { kind: 'start' }): Text {
  const { settings, players } = table.header;
  const opens = isYou(table, first)
    ? text('You start', '你先行')
    : text(`${players[first].name} starts`, `${players[first].name} 先行`);
  const lot = byLot
    ? text(' You both wished for the same side, so lots were drawn.', '双方想执同一方，已抽签决定。')
    : text('', '');
  const { name } = gameOf(settings);
  return text(`${name.en}, game ${number}. ${opens.en}.${lot.en}`, `${name.zh}第 ${number} 局，${opens.zh}。${lot.zh}`);
}

/** null for a line that somebody wrote, and for what needs no saying. */
export function noticeWords(table: TableView, entry: ChatEntry): Text | null {
  if (entry.kind === 'start') return startWords(table, entry);
  if (entry.kind === 'lapse') return text('The request lapsed.', '请求已超时。');
  if (entry.seat === null && entry.kind === 'leave') {
    return table.header.host === null
      ? text('The hall has closed this table.', '大厅已收起这盘棋。')
      : text('The game cannot go on without its host.', '桌主离开后，对局无法继续。');
  }
  if (entry.seat === null) return null;
  const { name } = table.header.players[entry.seat];
  const who = isYou(table, entry.seat) ? text('You', '你') : text(name, `${name} `);
  if (entry.kind === 'leave') return text(`${who.en} left.`, `${who.zh}离开了。`);
  if (entry.kind === 'adjourn') return text(`${who.en} adjourned the game.`, `${who.zh}封盘了。`);
  if (!('offer' in entry) || (entry.kind === 'accept' && entry.offer === 'rematch')) return null;
  const offer = OFFER_WORDS[entry.offer];
  if (entry.kind === 'accept') return text(`${who.en} agreed to the ${offer.en}.`, `${who.zh}同意了${offer.zh}。`);
  if (entry.kind === 'decline') return text(`${who.en} declined the ${offer.en}.`, `${who.zh}拒绝了${offer.zh}。`);
  return text(`${who.en} withdrew the request.`, `${who.zh}撤回了请求。`);
}

/** `winningSide` names the winner at one screen, where names would say little. */
export function outcomeWords(
  table: TableView,
  winningSide: (seat: Seat) => Text,
): { headline: Text; reason: Text } | null {
  const { outcome, header } = table;
  if (!outcome) return null;
  const reason = endingWords(gameOf(header.settings), outcome.reason);
  const { winners } = outcome;
  if (winners.length === 0) return { headline: isDraw(outcome) ? text('A draw', '和棋') : BOTH_LOSE_WORDS, reason };
  if (winners.some((seat) => isYou(table, seat))) return { headline: text('You win', '你赢了'), reason };
  const name = winners.map((seat) => header.players[seat].name).join(' & ');
  const who = MODE_RULES[header.mode].oneScreen ? winningSide(winners[0]) : text(name, `${name} `);
  return {
    headline: text(`${who.en} ${winners.length > 1 && who.en === name ? 'win' : 'wins'}`, `${who.zh}获胜`),
    reason,
  };
}

/** Names a request that the referee has yet to confirm. */
function requestWords(action: Action): Text {
  if (action.kind === 'talk') return text(`“${action.text}”`, `“${action.text}”`);
  if (action.kind === 'resign') return text('your resignation', '认输');
  if (action.kind === 'claim') return text('your claim', '申请判胜');
  if (!('offer' in action)) return text('your last action', '上一个操作');
  const { en, zh } = OFFER_WORDS[action.offer];
  if (action.kind === 'offer') return text(`your ${en} request`, `${zh}请求`);
  return action.kind === 'withdraw' ? text('your withdrawal', '撤回请求') : text('your answer', '你的回应');
}

export function unsentWords(action: Action): Text {
  const { en, zh } = requestWords(action);
  return text(`Waiting to send ${en}.`, `等待发送：${zh}。`);
}

/** The name of a player, other than the viewer, who has adjourned the game and is not back. */
export function adjournedBy({ header, seat, adjourned, over }: TableView): string | null {
  const other = header.players.find((_, each) => each !== seat && adjourned[each]);
  return other && !over ? other.name : null;
}

/** Whether adjourning a network game now would let the other player claim it. */
export function adjournRisk({ header, seat, awayMs }: TableView, link: ConnectionView['link']): Text {
  const hearsReferee = link === 'connected' || header.host === seat;
  const otherIsAway = seat !== null && awayMs.every((ms, each) => each === seat || ms !== null);
  if (hearsReferee && otherIsAway)
    return text(
      'They are away, so adjourning does not let them claim the game.',
      '对方已离线，此时封盘不会被对方申请判胜。',
    );
  if (hearsReferee || header.host === null)
    return text(
      `If you adjourn and the other player stays, they may claim the game ${CLAIM_SECONDS} s into your turn.`,
      `封盘后若对方留在对局中，轮到你 ${CLAIM_SECONDS} 秒后对方可申请判胜。`,
    );
  return text(
    `If their Wuzi has stopped, adjourning does not let them claim the game. If only the network is down, they may after ${CLAIM_SECONDS} s.`,
    `若对方的 Wuzi 已退出，封盘不会被对方申请判胜；若只是网络中断，对方 ${CLAIM_SECONDS} 秒后可以申请。`,
  );
}

/** 9:05, and tenths in the last ten seconds. */
export function clockFace(ms: number): string {
  if (ms < 10_000) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** What a player is told when someone whom they have met comes with another key. */
export function keyQuestionWords({ kind, name, address }: Omit<KeyQuestion, 'id'>): { title: Text; detail: Text } {
  const title = name
    ? text(`Is this really ${name}?`, `这真的是 ${name} 吗？`)
    : text('Is this the same one as before?', '这还是原来的那一方吗？');
  if (kind === 'hall') {
    return {
      title,
      detail: text(
        `The hall at ${address} does not match the one that you were in before. Either it was reinstalled, or someone is imitating it. Ask its organiser before you go on.`,
        `${address} 上的大厅与你之前进入的不一致。可能是重装过，也可能是有人冒充。请先向管理员确认。`,
      ),
    };
  }
  return {
    title,
    detail: text(
      `The Wuzi at ${address} does not match the one that you met before. Either they have reinstalled it, or someone is pretending to be them. Ask them before you go on.`,
      `${address} 上的 Wuzi 与你之前遇到的不一致。可能是对方重装过，也可能是有人冒充。请先向本人确认。`,
    ),
  };
}
