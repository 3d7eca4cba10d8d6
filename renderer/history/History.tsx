import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { HistoryPage, Tally } from '../../shared/features/history';
import { caveatsOf, resultWords } from '../../shared/features/history/row';
import { looksLikeRecord } from '../../shared/games/gomoku/records/is-record';
import type { IndexProgress, Summary } from '../../shared/store/archive';
import { MODE_RULES } from '../../shared/table/header';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { MainBar } from '../layout/TopBar';
import { Confirm } from '../ui/Confirm';
import { Button, Field } from '../ui/controls';
import { pickFile } from '../ui/files';
import { openFile, openStudy } from './open-records';
import { Pager } from './Pager';
import { StudyList } from './StudyList';
import { describeGame, opponentOf } from './summary';
import './history.css';

function ResultBadge(game: Summary) {
  const caveats = caveatsOf(game);
  const isPlain = MODE_RULES[game.mode].oneScreen || caveats.length > 0;
  return (
    <span class={`badge ${isPlain ? '' : game.result}`}>{[resultWords(game), ...caveats].map(say).join(' · ')}</span>
  );
}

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
  const { page, go } = useNavigation();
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
  return (
    <li>
      <button ref={opener} type="button" class="game grow" onClick={open}>
        <span class="grow">
          <b class="clipped">{opponentOf(game)}</b>
          <span class="note">{describeGame(game)}</span>
        </span>
        <ResultBadge {...game} />
      </button>
      <Button look="quiet" label={t('Delete this game', '删除这盘棋')} onClick={onDelete}>
        ✕
      </Button>
    </li>
  );
}

function Statistics({ tally, opponents, filtered }: HistoryPage & { filtered: boolean }) {
  const columns: [keyof Tally, string][] = [
    ['won', t('Won', '胜')],
    ['lost', t('Lost', '负')],
    ['drawn', t('Drawn', '和')],
  ];
  const row = (key: string, name: string, counts: Tally) => (
    <tr key={key}>
      <th scope="row" class="clipped">
        {name}
      </th>
      {columns.map(([column]) => (
        <td key={column}>{counts[column]}</td>
      ))}
    </tr>
  );
  return (
    <section class="card stack">
      <h2>{filtered ? t('Your record in the games found', '搜索结果中的战绩') : t('Your record', '战绩')}</h2>
      <table class="number-table totalled">
        <thead>
          <tr>
            <th>{t('Against', '对手')}</th>
            {columns.map(([column, label]) => (
              <th key={column}>{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[row('all', t('Everyone', '全部'), tally), ...opponents.map((each) => row(each.id, each.name, each))]}
        </tbody>
      </table>
    </section>
  );
}

/** Kept while a game is being replayed, so that closing it comes back to the same list. */
let lastQuery = { search: '', offset: 0 };

export function History() {
  const { historyVersion, indexing, language } = useApp();
  const { go } = useNavigation();
  const [query, setQuery] = useState(lastQuery);
  const [page, setPage] = useState<HistoryPage | null>(null);
  const [toDelete, setToDelete] = useState<Summary | null>(null);
  const scroller = useRef<HTMLElement>(null);
  const { search, offset } = query;
  // A rebuild reports every few games. Asking for the list and drawing it that often would freeze the window.
  const version = indexing ? `tenth ${Math.floor((10 * indexing.done) / indexing.total)}` : historyVersion;
  const rows = useMemo(
    () => page?.games.map((game) => <GameRow key={game.id} game={game} onDelete={() => setToDelete(game)} />),
    [page, language],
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
  }, [query, version]);
  /** A text field keeps what is pasted into it, unless that is a record. */
  function openIfRecord(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData('text/plain') ?? '';
    if (!(event.target instanceof HTMLInputElement) || !looksLikeRecord(pasted)) return;
    event.preventDefault();
    void openStudy(go, { text: pasted }, { kind: 'history' });
  }
  return (
    <>
      <MainBar />
      <main ref={scroller} class="page columns" onPaste={openIfRecord}>
        <section class="card stack">
          <div class="row">
            <h2 class="grow">{t('Games', '对局')}</h2>
            <span class="note wide-only">{t('Drop or paste a record here, or', '可拖入或粘贴棋谱，或')}</span>
            <Button onClick={() => pickFile((file) => openFile(go, file))}>{t('Open a file…', '打开文件…')}</Button>
          </div>
          <Field
            hideLabel
            type="search"
            label={t('Search', '搜索')}
            placeholder={t(
              'Search by opponent, rule, result or date (2026-12)',
              '按对手、规则、结果或日期（2026-12）搜索',
            )}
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
          <StudyList search={search} />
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
