import { useState } from 'preact/hooks';
import { GAMES_PAGE } from '../../../shared/features/study/requests';
import type { GamesFound, StudyView } from '../../../shared/features/study/view';
import { lineKey } from '../../../shared/games/gomoku/engine/assessment';
import { ask } from '../../app';
import { dotted, locale, plural, t } from '../../base/language';
import { moveName } from '../../games/gomoku/scene';
import { Button, binderOf, Field, Switch, useTimeout } from '../../ui';
import { edit, pairing, resultOf, step } from './view';

/** The search waits this long after the last key or step, so that a quick run of them makes one search. */
export const SEARCH_DELAY_MS = 120;
const LISTED_NEXT_MOVES = 12;

function NextMove({ move, games, black, draw, white }: GamesFound['next'][number]) {
  const decided = black + draw + white;
  const share = (kind: string, count: number) => (
    <span class={kind} style={{ flexGrow: count }}>
      {count > 0.15 * decided && `${Math.round((100 * count) / decided)}%`}
    </span>
  );
  return (
    <Button
      look="next-move"
      title={t(`Black won ${black}, White won ${white}, ${draw} drawn`, `黑胜 ${black}，白胜 ${white}，和 ${draw}`)}
      onClick={() => edit({ kind: 'play', moves: [move] })}
    >
      <b>{moveName(move)}</b> <span class="note">{games.toLocaleString(locale())}</span>{' '}
      <span class="score-bar">
        {share('black', black)}
        {share('draw', draw)}
        {share('white', white)}
      </span>
    </Button>
  );
}

export const NextMoves = ({ next }: Pick<GamesFound, 'next'>) =>
  next.slice(0, LISTED_NEXT_MOVES).map((each) => <NextMove key={each.move} {...each} />);

/** The games of a collection, searched by player, event and the position on the board. */
export function GamesPanel({ view }: { view: StudyView }) {
  const [query, setQuery] = useState({ player: '', event: '', byPosition: false });
  const [paging, setPaging] = useState({ search: '', offset: 0 });
  const [answer, setAnswer] = useState<{ search: string; found: GamesFound } | null>(null);
  const search = JSON.stringify([query, view.encoding, query.byPosition && [lineKey(view.line), view.orientation]]);
  const offset = paging.search === search ? paging.offset : 0;
  async function runSearch(): Promise<void> {
    const found = await ask('searchStudy', { ...query, offset });
    if (found.ok) setAnswer({ search, found: found.value });
  }
  useTimeout(SEARCH_DELAY_MS, runSearch, [search, offset, view.key]);

  const found = answer?.search === search ? answer.found : null;
  const turnPage = (by: number): void => setPaging({ search, offset: offset + by * GAMES_PAGE });
  const bind = binderOf(query, (changes) => setQuery({ ...query, ...changes }));
  const field = (name: 'player' | 'event', label: string) => (
    <Field
      hideLabel
      type="search"
      label={label}
      placeholder={label}
      maxLength={200}
      value={query[name]}
      onInput={(typed) => setQuery({ ...query, [name]: typed })}
    />
  );
  return (
    <>
      <div class="row">
        {field('player', t('Player', '棋手'))}
        {field('event', t('Event', '赛事'))}
      </div>
      <div class="row">
        <Switch label={t('With this position', '含当前局面')} {...bind('byPosition')} />
        <output class="note grow found-count">{found && t(plural(found.found, 'game'), `${found.found} 局`)}</output>
      </div>
      <div class="scroll">
        {found && <NextMoves next={found.next} />}
        {found?.games.map((each) => (
          <Button
            key={each.game}
            look="entry list-button"
            aria-pressed={each.game === view.game}
            onClick={() => step({ game: each.game, node: each.node, orientation: each.orientation })}
          >
            <b>
              {each.game + 1}. {pairing(each)}
            </b>
            <span class="note">{dotted(resultOf(each), each.event, each.date)}</span>
          </Button>
        ))}
        {found && found.found > GAMES_PAGE && (
          <div class="actions">
            <Button label={t('Previous', '上一页')} disabled={offset === 0} onClick={() => turnPage(-1)} />
            <Button disabled={offset + GAMES_PAGE >= found.found} onClick={() => turnPage(1)}>
              {t('Next', '下一页')}
            </Button>
          </div>
        )}
      </div>
    </>
  );
}
