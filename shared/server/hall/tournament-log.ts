import { type Text, text } from '../../base/text';
import { titleOf } from '../../games/registry';
import type { Progress, TournamentPlan } from '../../protocol/tournament';
import { resultWords, roundWords } from '../../protocol/tournament-words';
import type { Description } from '../tournament/describe';
import type { TournamentEvent } from '../tournament/tournament';

/* What a hall's log says of its tournament. */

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
  before: Progress['stage'] | undefined,
  after: Description | null,
): Text[] {
  if (!after) return [text('The tournament is closed', '比赛已关闭')];
  if (event.kind === 'plan') {
    const title = titleOf(event.plan.settings);
    return [text(`From the next pairing on: ${title.en}`, `从下一次编排起：${title.zh}`)];
  }
  if (event.kind === 'pair') {
    const byes = after.overview.byes.map((name) => text(`${name} has a bye`, `${name} 轮空`));
    return [...boardLines(after, event.round), ...byes];
  }
  const results = event.kind === 'result' ? boardLines(after, event.round, event.room) : [];
  return after.progress.stage === before ? results : [...results, ...stageLines(after)];
}
