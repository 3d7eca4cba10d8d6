import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { HistoryPage } from '../../../shared/features/history';
import { caveatsOf, resultWords } from '../../../shared/features/history/row';
import type { IndexProgress, Summary } from '../../../shared/store/archive';
import { MODE_RULES } from '../../../shared/table/header';
import { ask, go, useApp, usePage } from '../../app';
import { dotted, say, t } from '../../base/language';
import { describeGame, opponentOf, Pager, RecordRow } from '../../games/lists';
import { MainBar } from '../../layout/TopBar';
import { Confirm, CrossButton, Field, NumberTable, useCompact } from '../../ui';

const Indexing = ({ done, total }: IndexProgress) => (
  <label class="row note">
    <span class="grow">
      {t(`Listing your games again: ${done} of ${total}`, `正在重建棋谱列表：${done} / ${total}`)}
    </span>
    <progress value={done} max={total} />
  </label>
);

/** The game being replayed, whose row gets the focus back afterwards. */
let lastOpened: string | null = null;

function GameRow({ game, onDelete }: { game: Summary; onDelete(): void }) {
  const page = usePage();
  const opener = useRef<HTMLButtonElement>(null);
  async function open(): Promise<void> {
    const table = await ask('openGame', game.id);
    if (!table.ok) return;
    lastOpened = game.id;
    go({ kind: 'game', table: table.value, back: page });
  }
  useEffect(() => {
    if (lastOpened !== game.id) return;
    lastOpened = null;
    opener.current?.focus();
  }, []);
  const caveats = caveatsOf(game);
  const tone = MODE_RULES[game.mode].oneScreen || caveats.length > 0 ? '' : game.result;
  const badge = <span class={`badge ${tone}`}>{dotted(...[resultWords(game), ...caveats].map(say))}</span>;
  return (
    <RecordRow title={opponentOf(game)} detail={describeGame(game)} badge={badge} opener={opener} onOpen={open}>
      <CrossButton label={t('Delete this game', '删除这盘棋')} onClick={onDelete} />
    </RecordRow>
  );
}

function Statistics({ tally, opponents, filtered }: HistoryPage & { filtered: boolean }) {
  const everyone = { ...tally, name: t('Everyone', '全部') };
  return (
    <section class="card stack">
      <h2>{filtered ? t('Your record in the games found', '搜索结果中的战绩') : t('Your record', '战绩')}</h2>
      <NumberTable
        look="totalled"
        headings={[t('Against', '对手'), t('Won', '胜'), t('Lost', '负'), t('Drawn', '和')]}
        rows={[everyone, ...opponents].map(({ name, won, lost, drawn }) => [name, won, lost, drawn])}
      />
    </section>
  );
}

/** Kept while a game is being replayed, so that closing it comes back to the same list. */
let lastQuery = { search: '', offset: 0 };

interface GamesProps {
  /** Goes beside the heading. */
  tools?: ComponentChildren;
  /** Further things that match the search. */
  alsoFound?(search: string): ComponentChildren;
  onPaste?(event: ClipboardEvent): void;
}

/** The player's games and their record. */
export function Games({ tools, alsoFound, onPaste }: GamesProps) {
  const { historyVersion, indexing, language } = useApp();
  const [query, setQuery] = useState(lastQuery);
  const [page, setPage] = useState<HistoryPage | null>(null);
  const [toDelete, setToDelete] = useState<Summary | null>(null);
  const isCompact = useCompact();
  const scroller = useRef<HTMLElement>(null);
  const { search, offset } = query;
  // While the index is rebuilt, reload the list only at each tenth. Reloading on every report would freeze the window.
  const version = indexing ? `tenth ${Math.floor((10 * indexing.done) / indexing.total)}` : historyVersion;
  const rows = useMemo(
    () => page?.games.map((game) => <GameRow key={game.id} game={game} onDelete={() => setToDelete(game)} />),
    [page],
  );
  useEffect(() => void scroller.current?.scrollTo(0, 0), [offset]);
  useEffect(() => {
    lastQuery = query;
    void ask('history', query).then((answer) => {
      if (!answer.ok) return;
      const isPastEnd = answer.value.games.length === 0 && offset > 0;
      if (isPastEnd) setQuery({ search, offset: 0 });
      else setPage(answer.value);
    });
  }, [query, version, language]);
  return (
    <>
      <MainBar />
      <main ref={scroller} class="page columns" onPaste={onPaste}>
        <section class="card stack">
          <div class="row">
            <h2 class="grow">{t('Games', '对局')}</h2>
            {tools}
          </div>
          <Field
            hideLabel
            type="search"
            label={t('Search', '搜索')}
            placeholder={
              isCompact
                ? t('Search', '搜索')
                : t('Search by opponent, rule, result or date (2026-12)', '按对手、规则、结果或日期（2026-12）搜索')
            }
            value={search}
            onInput={(typed) => setQuery({ search: typed, offset: 0 })}
          />
          {indexing && <Indexing {...indexing} />}
          {page?.found === 0 && !indexing && (
            <p class="empty note">
              {search
                ? t('No game matches.', '没有符合的对局。')
                : t('Every game that you play is kept here.', '你下的每一盘棋都会保存在这里。')}
            </p>
          )}
          <ul class="list games">{rows}</ul>
          <Pager offset={offset} total={page?.found ?? 0} onOffset={(to) => setQuery({ search, offset: to })} />
        </section>
        <div class="column">
          {alsoFound?.(search)}
          {page && <Statistics {...page} filtered={search.trim() !== ''} />}
        </div>
      </main>
      {toDelete && (
        <Confirm
          title={t('Delete this game?', '删除这盘棋？')}
          detail={`${opponentOf(toDelete)} · ${describeGame(toDelete)}`}
          action={t('Delete', '删除')}
          onConfirm={() => ask('deleteGame', toDelete.id)}
          onClose={() => setToDelete(null)}
        />
      )}
    </>
  );
}
