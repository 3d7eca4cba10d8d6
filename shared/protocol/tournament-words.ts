import { type Text, text } from '../base';
import type { BoardResult, Participation, TournamentProgress } from './tournament';

const RESULTS: Record<BoardResult, string> = { first: '1–0', second: '0–1', draw: '½–½', none: '0–0' };

export const resultWords = (result: BoardResult): string => RESULTS[result];

/** "2½". Sonneborn–Berger also has quarters. */
export function pointsWords(points: number): string {
  const fraction = ['', '¼', '½', '¾'][(points % 1) * 4];
  return points < 1 && fraction ? fraction : `${Math.floor(points)}${fraction}`;
}

export function roundWords({ stage, round, rounds }: TournamentProgress): Text {
  if (stage === 'entering') return text('Before round 1', '比赛尚未开始');
  if (stage === 'finished') return text('The tournament is over', '比赛已结束');
  return text(`Round ${round} of ${rounds}`, `第 ${round} 轮，共 ${rounds} 轮`);
}

/** What the user is doing in the tournament, or waiting for. */
export function participationWords({ system, status, opponent, room, round, rank, players }: Participation): Text {
  switch (status) {
    case 'outside':
      return text('You are not in this tournament.', '你没有参加本次比赛。');
    case 'namesake':
      return text(
        'Your name is entered for a wooden board. Ask the organiser to move you to this device.',
        '你的名字已登记为使用实体棋盘。请管理员把你转到这台设备上。',
      );
    case 'ready':
      return text(`Waiting for the organiser to pair round ${round + 1}.`, `等待管理员配对第 ${round + 1} 轮。`);
    case 'playing':
      return text(`You play ${opponent} in room ${room}.`, `你在 ${room} 号房间对阵 ${opponent}。`);
    case 'wooden':
      return text(
        `Play ${opponent} on wooden board ${room}, and tell the organiser the result.`,
        `请在 ${room} 号实体棋盘对阵 ${opponent}，下完后把结果告诉管理员。`,
      );
    case 'bye':
      return system === 'swiss'
        ? text('You have a bye this round, and get its point.', '你本轮轮空，得 1 分。')
        : text('You rest this round.', '你本轮轮空休息。');
    case 'waiting':
      return text('Waiting for this round’s other games to end.', '等待本轮其他对局结束。');
    case 'withdrawn':
      return text('You have withdrawn from the tournament.', '你已退出比赛。');
    case 'finished':
      return text(`Your place is ${rank} of ${players}.`, `你在 ${players} 人中名列第 ${rank}。`);
  }
}
