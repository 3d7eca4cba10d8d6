import { useEffect, useState } from 'preact/hooks';
import type { LobbyView } from '../../shared/client/lobby';
import { t } from '../base/language';
import { Standings } from '../hall/Standings';

/** As many rows as fit above the page's numbers, the bye and the code. */
const PAGE_ROWS = 17;
const PAGE_MS = 10_000;

/** Nobody scrolls a projector, so a long list is shown in even pages that turn by themselves. */
function usePage(count: number): { from: number; to: number } {
  const [turns, setTurns] = useState(0);
  const pages = Math.max(1, Math.ceil(count / PAGE_ROWS));
  useEffect(() => {
    if (pages === 1) return;
    const timer = setInterval(() => setTurns((before) => before + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, [pages]);
  const rows = Math.ceil(count / pages);
  const from = (turns % pages) * rows;
  return { from, to: Math.min(count, from + rows) };
}

/** More rows than this are set closer. */
const ROOMY_ROWS = 16;

/** The standings, or with no tournament, who is here. */
export function Ranking({ lobby: { tournament, users } }: { lobby: LobbyView }) {
  const count = (tournament?.standings ?? users).length;
  const { from, to } = usePage(count);
  return (
    <div class={`ranking ${to - from > ROOMY_ROWS ? 'crowded' : ''}`}>
      {tournament ? (
        <Standings progress={tournament} rows={tournament.standings.slice(from, to)} />
      ) : (
        <table class="number-table">
          <thead>
            <tr>
              <th>{t(`Here (${count})`, `在线（${count}）`)}</th>
              <th>{users.some(({ rating }) => rating !== null) && 'Elo'}</th>
            </tr>
          </thead>
          <tbody>
            {users.slice(from, to).map(({ name, rating }) => (
              <tr key={name}>
                <th scope="row" class="clipped">
                  {name}
                </th>
                <td>{rating}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {count > PAGE_ROWS && <p>{`${from + 1}–${to} / ${count}`}</p>}
    </div>
  );
}
