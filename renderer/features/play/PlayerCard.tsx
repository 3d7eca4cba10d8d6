import { isYou } from '../../../shared/client/narration';
import { gameOf, isPractice } from '../../../shared/games/registry';
import { opposite, type Seat } from '../../../shared/games/seat';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { useApp } from '../../app';
import { plural, say, t } from '../../base/language';
import { scoreWords } from '../../games/hall';
import { practiceWords } from '../../games/lists';
import { picturesOf } from '../../games/pictures';
import { absenceOf, Clock } from '../../games/table';

function statusOf(table: TableView, seat: Seat, awaited: boolean, reconnecting: boolean): string | null {
  const absence = absenceOf(table, seat);
  if (absence) return absence;
  if (table.turn === null && !table.over) return awaited ? t('Setting up', '布阵中') : t('Ready', '已布好阵');
  if (!awaited) return null;
  if (isYou(table, seat)) return t('Your move', '轮到你');
  if (reconnecting) return null;
  return MODE_RULES[table.header.mode].oneScreen ? t('To move', '请走棋') : t('Thinking', '思考中');
}

/** The score of this series of rematches once there is one, or in a tournament the player's points. */
function MatchScore({ table, seat, sideName }: { table: TableView; seat: Seat; sideName: string }) {
  const { header, wins } = table;
  const own = useApp().lobby?.participation;
  if (MODE_RULES[header.mode].competitive)
    return <span>{own && seat === table.seat ? scoreWords(own.points) : sideName}</span>;
  if (isPractice(header.settings)) return <span>{practiceWords()}</span>;
  const [won, lost] = [wins[seat], wins[opposite(seat)]];
  // At one screen the side is in the heading already.
  if (won + lost === 0 && !MODE_RULES[header.mode].oneScreen) return <span>{sideName}</span>;
  return (
    <>
      <span class="wide-only">
        {t(`${plural(won, 'win')} · ${plural(lost, 'loss', 'losses')} this match`, `本场 ${won} 胜 ${lost} 负`)}
      </span>
      <span class="narrow-only">{t(`match ${won}–${lost}`, `本场 ${won}–${lost}`)}</span>
    </>
  );
}

interface PlayerCardProps {
  table: TableView;
  seat: Seat;
  side: string;
  awaited: boolean;
}

export function PlayerCard({ table, seat, side, awaited }: PlayerCardProps) {
  const { header, clocks } = table;
  const { Token } = picturesOf(header.settings);
  const sideName = say(gameOf(header.settings).sides[side]);
  const { oneScreen } = MODE_RULES[header.mode];
  // At one screen the players have no names and swap sides, so each gets a number to keep their score under.
  const name = oneScreen ? t(`Player ${seat + 1}`, `玩家 ${seat + 1}`) : header.players[seat].name;
  const heading = oneScreen ? `${sideName} · ${name}` : name;
  const reconnecting = useApp().session?.link === 'reconnecting';
  const status = statusOf(table, seat, awaited, reconnecting);
  return (
    <section
      class={`card row player ${awaited ? 'awaited attention' : ''} ${seat === table.seat ? 'mine' : ''}`}
      aria-label={`${name}, ${sideName}`}
    >
      <Token side={side} />
      <div class="grow">
        <b class="clipped">{isYou(table, seat) ? t('You', '你') : heading}</b>
        <p class="note clipped">
          {status && <strong>{status}</strong>}
          <span class="score">
            {status && ' · '}
            <MatchScore table={table} seat={seat} sideName={sideName} />
          </span>
        </p>
      </div>
      {clocks && <Clock table={table} seat={seat} ms={clocks[seat]} />}
    </section>
  );
}
