import { useEffect, useState } from 'preact/hooks';
import { GAMES_PAGE } from '../../shared/features/study/requests';
import type { GamesFound, StudyView } from '../../shared/features/study/view';
import { lineKey } from '../../shared/games/gomoku/engine/assessment';
import { ask } from '../app/bridge';
import { locale, plural, t } from '../base/language';
import { moveName } from '../games/gomoku/scene';
import { Button, Field, Switch } from '../ui/controls';
import { edit, step } from './actions';
import { pairing, resultOf } from './words';

/** Keys and steps closer together than this make one search. */
const PAUSE_MS = 120;
const LISTED_NEXT_MOVES = 12;

function NextMove({ move, games, black, draw, white }: GamesFound['next'][number]) {
  const decided = black + draw + white;
  const share = (kind: string, count: number) => (
    <span class={kind} style={{ flexGrow: count }}>
      {count > 0.15 * decided && `${Math.round((100 * count) / decided)}%`}
    </span>
  );
  return (
    <button
      type="button"
      class="next-move"
      title={t(`Black won ${black}, White won ${white}, ${draw} drawn`, `黑胜 ${black}，白胜 ${white}，和 ${draw}`)}
      onClick={() => edit({ kind: 'play', moves: [move] })}
    >
      <b>{moveName(move)}</b> <span class="note">{games.toLocaleString(locale())}</span>{' '}
      <span class="score-bar">
        {share('black', black)}
        {share('draw', draw)}
        {share('white', white)}
      </span>
    </button>
  );
}

/** The games of a collection, searched by player, event and the position on the board. */
export function GamesPanel({ view }: { view: StudyView }) {
  const [query, setQuery] = useState({ player: '', event: '', byPosition: false });
  const [paging, setPaging] = useState({ search: '', offset: 0 });
  const [answer, setAnswer] = useState<{ search: string; found: GamesFound } | null>(null);
  const search = JSON.stringify([query, view.encoding, query.byPosition && [lineKey(view.line), view.orientation]]);
  const offset = paging.search === search ? paging.offset : 0;
  useEffect(() => {
    const timer = setTimeout(async () => {
      const found = await ask('searchStudy', { ...query, offset });
      if (found.ok) setAnswer({ search, found: found.value });
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [search, offset, view.key]);

  const found = answer?.search === search ? answer.found : null;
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
        <Switch
          label={t('With this position', '含当前局面')}
          on={query.byPosition}
          onChange={(byPosition) => setQuery({ ...query, byPosition })}
        />
        <output class="note grow found-count">{found && t(plural(found.found, 'game'), `${found.found} 局`)}</output>
      </div>
      <div class="scroll">
        {found?.next.slice(0, LISTED_NEXT_MOVES).map((next) => (
          <NextMove key={next.move} {...next} />
        ))}
        {found?.games.map((each) => (
          <button
            key={each.game}
            type="button"
            class="list-button"
            aria-pressed={each.game === view.game}
            onClick={() => step({ game: each.game, node: each.node, orientation: each.orientation })}
          >
            <b>
              {each.game + 1}. {pairing(each)}
            </b>
            <span class="note">{[resultOf(each), each.event, each.date].filter(Boolean).join(' · ')}</span>
          </button>
        ))}
        {found && found.found > GAMES_PAGE && (
          <div class="actions">
            <Button disabled={offset === 0} onClick={() => setPaging({ search, offset: offset - GAMES_PAGE })}>
              {t('Previous', '上一页')}
            </Button>
            <Button
              disabled={offset + GAMES_PAGE >= found.found}
              onClick={() => setPaging({ search, offset: offset + GAMES_PAGE })}
            >
              {t('Next', '下一页')}
            </Button>
          </div>
        )}
      </div>
    </>
  );
}
