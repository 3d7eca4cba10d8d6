import type { SessionView } from '../../../shared/app/session-view';
import type { Seat } from '../../../shared/games/seat';
import { CLAIM_SECONDS } from '../../../shared/table/absence';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { sentences, t } from '../../base/language';

/* What a table for more than two says about those who go, or are gone. */

export const namesOf = ({ header }: TableView, seats: Seat[]): string =>
  seats.map((seat) => header.players[seat].name).join(t(', ', '、'));

/** The absent player whom the table waits for. It does not wait for others who are away. */
export function missedSeat({ awayMs, needed, seat }: TableView): Seat | null {
  const missed = needed.findIndex((isNeeded, each) => isNeeded && each !== seat && awayMs[each] !== null);
  return missed < 0 ? null : missed;
}

export function groupPauseWords({ link }: SessionView, table: TableView): [title: string, explanation: string] {
  const missed = missedSeat(table);
  if (link !== 'connected' || missed === null) {
    const host = namesOf(table, [table.header.host ?? 0]);
    return [
      t(`Waiting for ${host}, the host`, `等待桌主 ${host}`),
      t(
        'The game is saved, and goes on once they are back. Nobody can be put out meanwhile.',
        '对局已保存，桌主回来后即可继续。在此期间不能让任何人出局。',
      ),
    ];
  }
  const name = namesOf(table, [missed]);
  const asked = namesOf(table, table.claimants);
  return [
    table.adjourned[missed] ? t(`${name} has adjourned`, `${name} 已封盘`) : t(`${name} is away`, `${name} 已离线`),
    sentences(
      t(
        `After ${CLAIM_SECONDS} s, all who are still in may agree to put them out. Their partner plays on.`,
        `${CLAIM_SECONDS} 秒后，未出局的人一致同意即可让其出局，其队友继续。`,
      ),
      asked !== '' && t(`In favour so far: ${asked}.`, `已同意：${asked}。`),
    ),
  ];
}

/** What leaving a game in play would do to the others, and what adjourning would. */
export function groupLeavingWords({ header, seat, out, leavingLoses }: TableView): string {
  if (header.host === seat && !MODE_RULES[header.mode].local) {
    return t(
      'You are the host. If you leave, the game ends for everyone, with no result. Adjourn it instead, and the table waits until you go on from Home.',
      '你是桌主。如果你离开，所有人的对局都会结束，不计胜负。选择封盘，大家会等你从首页继续。',
    );
  }
  if (seat !== null && out[seat])
    return t('You are out already, so the others play on.', '你已出局，离开不影响其他人继续。');
  return sentences(
    leavingLoses
      ? t('Leaving puts you out, and your partner plays on.', '离开后你将出局，队友继续。')
      : t('Leaving ends the game with no result.', '离开则本局结束，不计胜负。'),
    t(
      `Adjourn it, and go on later from Home. The others may then put you out ${CLAIM_SECONDS} s into your turn.`,
      `封盘后可以从首页继续，但轮到你 ${CLAIM_SECONDS} 秒后，其他人可以一致让你出局。`,
    ),
  );
}
