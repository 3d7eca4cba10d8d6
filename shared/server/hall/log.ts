import { type Text, text } from '../../base';
import { titleOf } from '../../games/registry';
import type { TournamentPlan, TournamentProgress } from '../../protocol/tournament';
import { resultWords, roundWords } from '../../protocol/tournament-words';
import type { TableEvent } from '../../table/event';
import type { Table } from '../../table/table';
import { endingWords, offerName } from '../../table/words';
import type { Description } from '../tournament/describe';
import type { TournamentEvent } from '../tournament/tournament';

/* What the organiser's log says of the games and of the tournament. */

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

/** The log's line for a game event. It is given the spectators' form of the event, so it reveals nothing hidden. */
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

export function openingLine(plan: TournamentPlan): Text {
  const title = titleOf(plan.settings);
  return plan.system === 'swiss'
    ? text(`A ${plan.rounds}-round Swiss is open: ${title.en}`, `瑞士制比赛已创建，共 ${plan.rounds} 轮：${title.zh}`)
    : text(`A round robin is open: ${title.en}`, `循环赛已创建：${title.zh}`);
}

function boardLines(shown: Description, round: number, onlyRoom?: number): Text[] {
  const boards = shown.tournament.rounds[round - 1].boards.filter(({ room }) => room === (onlyRoom ?? room));
  return boards.map((paired) => {
    const { room, names, wooden, result } = shown.board(paired, null);
    const game = `${names[0]} ${result ? resultWords(result) : '–'} ${names[1]}`;
    return wooden
      ? text(`Round ${round}, wooden board ${room}: ${game}`, `第 ${round} 轮，${room} 号实体棋盘：${game}`)
      : text(`Round ${round}, room ${room}: ${game}`, `第 ${round} 轮，${room} 号房间：${game}`);
  });
}

function stageLines({ progress, standings }: Description): Text[] {
  const { stage, round } = progress;
  if (stage === 'between') return [text(`Round ${round} is complete`, `第 ${round} 轮结束`)];
  if (stage !== 'finished') return [];
  const over = roundWords(progress);
  const winners = standings.flatMap(({ standing }) => (standing.rank === 1 ? standing.name : []));
  return [text(`${over.en}. First place: ${winners.join(', ')}`, `${over.zh}。第一名：${winners.join('、')}`)];
}

/** `after` is null once the tournament is closed. */
export function tournamentLines(
  event: TournamentEvent,
  before: TournamentProgress['stage'] | undefined,
  after: Description | null,
): Text[] {
  if (!after) return [text('The tournament is closed', '比赛已关闭')];
  if (event.kind === 'plan') {
    const title = titleOf(event.plan.settings);
    return [text(`From the next pairing on: ${title.en}`, `从下一次配对起：${title.zh}`)];
  }
  if (event.kind === 'pair') {
    const byes = after.overview.byes.map((name) => text(`${name} has a bye`, `${name} 轮空`));
    return [...boardLines(after, event.round), ...byes];
  }
  const results = event.kind === 'result' ? boardLines(after, event.round, event.room) : [];
  return after.progress.stage === before ? results : [...results, ...stageLines(after)];
}
