import { type Text, text } from '../../base/text';
import type { TableEvent } from '../../table/event';
import type { Table } from '../../table/table';
import { endingWords, offerName } from '../../table/words';

const ENDINGS: TableEvent['kind'][] = ['move', 'resign', 'flag', 'claim', 'leave', 'accept'];

const EVENT_WORDS: Partial<Record<TableEvent['kind'], Text>> = {
  resign: text('resigned', '认输'),
  claim: text('claimed the game', '申请判胜'),
  adjourn: text('adjourned', '封盘'),
  leave: text('left the game', '离开对局'),
  flag: text('ran out of time', '超时'),
  lapse: text('the request lapsed', '请求已超时'),
  away: text('lost touch', '掉线'),
  back: text('is back', '已重连'),
};

const OFFER_VERBS = {
  offer: text('asked for the', '请求'),
  accept: text('agreed to the', '同意'),
  decline: text('declined the', '拒绝'),
  withdraw: text('no longer asks for the', '撤回'),
};

const verbatim = (words: string): Text => text(words, words);

function stepWords(step: string, { game, header, plies, state }: Table): Text {
  const before = plies.at(-2)?.state ?? game.start(header.settings, header.first);
  if (game.turn(before) === null) return text('has set up', '布阵完毕');
  const move = game.moves(state).at(-1);
  return verbatim(move && step.startsWith(move) ? move : step);
}

function eventWords(event: TableEvent, table: Table): Text | undefined {
  if (event.kind === 'move') return stepWords(event.text, table);
  if (event.kind === 'talk') return verbatim(`“${event.text}”`);
  if (!('offer' in event)) return EVENT_WORDS[event.kind];
  const [verb, offer] = [OFFER_VERBS[event.kind], offerName(event.offer, table.outcome !== null)];
  return text(`${verb.en} ${offer.en}`, `${verb.zh}${offer.zh}`);
}

function authorOf(event: TableEvent, { header }: Table): Text {
  if (event.kind === 'talk') return verbatim(event.name);
  return event.seat === null ? text('both players', '双方') : verbatim(header.players[event.seat].name);
}

/** A line of the organiser's log for an event as spectators hear it, so the log shows nothing hidden. */
export function logLine(room: number, event: TableEvent, table: Table): Text | null {
  const what = eventWords(event, table);
  if (!what) return null;
  const { header, outcome, game } = table;
  const who = authorOf(event, table);
  const line = text(`Room ${room}, ${who.en}: ${what.en}`, `${room} 号房间，${who.zh}：${what.zh}`);
  const isLeavingAfterEnd = event.kind === 'leave' && outcome?.reason !== 'left';
  const endsGame = ENDINGS.includes(event.kind) && !isLeavingAfterEnd && !table.superseded;
  if (!outcome || !endsGame) return line;
  const { en, zh } = endingWords(game, outcome.reason);
  const winner = outcome.winners.map((seat) => header.players[seat].name).join(' & ');
  return winner === ''
    ? text(`${line.en}. A draw: ${en}`, `${line.zh}。和棋：${zh}`)
    : text(`${line.en}. ${winner} wins: ${en}`, `${line.zh}。${winner} 获胜：${zh}`);
}
