import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { GAMES_PAGE, MAX_COMMENT } from '../../../shared/features/study/requests';
import type { GamesFound, GraphPoint, MissedWin, StudyView } from '../../../shared/features/study/view';
import { PASS } from '../../../shared/games/gomoku/board';
import { lineKey } from '../../../shared/games/gomoku/engine/assessment';
import { OPENING_WORDS } from '../../../shared/games/gomoku/opening/words';
import { ask } from '../../app/bridge';
import { go } from '../../app/navigation';
import { dotted, locale, plural, say, t } from '../../base/language';
import { moveName, sideName } from '../../games/gomoku/scene';
import { MoveTree } from '../../games/gomoku/tree';
import { Button, Field, Switch } from '../../ui/controls';
import { useListeners, useTimeout } from '../../ui/effects';
import { studyTitle } from './opening';
import { edit, pairing, resultOf, shownMove, step } from './view';

/** Black's winning chance after each move, as the dark area. A click shows that move. */
function Graph({ points, shown }: { points: GraphPoint[]; shown: number }) {
  const last = Math.max(1, points.length - 1);
  const x = (ply: number): number => (100 * ply) / last;
  const y = (chance: number): number => 100 * (1 - chance);
  const now = points.findIndex(({ node }) => node === shown);
  function showNearest({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const nearest = points[Math.round(((clientX - left) / width) * last)];
    if (nearest) void step({ node: nearest.node });
  }
  return (
    <figure class="graph">
      <div class="graph-scale" aria-hidden="true">
        <span>100%</span>
        <span>50%</span>
        <span>0%</span>
      </div>
      <svg role="img" aria-label={t('Who stood better, move by move', '每一手的形势')} onPointerDown={showNearest}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${points.map(({ chance }, ply) => `${x(ply)},${y(chance)}`).join(' ')} 100,100`} />
        </svg>
        <line class="even" x1="0" x2="100%" y1="50%" y2="50%" />
        {now >= 0 && <line class="now" x1={`${x(now)}%`} x2={`${x(now)}%`} y1="0" y2="100%" />}
        {points.map(
          ({ node, chance, quality }, ply) =>
            quality && <circle key={node} class={quality} cx={`${x(ply)}%`} cy={`${y(chance)}%`} r="4" />,
        )}
      </svg>
      <figcaption>
        <span>0</span>
        {t(`${sideName('black')}’s chance, by move`, `各手之后${sideName('black')}的胜率`)}
        <span>{points.length - 1}</span>
      </figcaption>
    </figure>
  );
}

/** Offers the missed win on show, or else the next one, as a puzzle of one's own. */
function MissedWins({ view }: { view: StudyView }) {
  const [isWaiting, setWaiting] = useState(false);
  const { missedWins, line, title, inPlay } = view;
  const missed = missedWins.find(({ ply }) => ply >= line.moves.length) ?? missedWins.at(0);
  if (!missed || inPlay) return null;

  async function tryAgain({ ply, position, key }: MissedWin): Promise<void> {
    setWaiting(true);
    const name = t(`Move ${ply} of ${studyTitle(title)}`, `${studyTitle(title)} 第 ${ply} 手`);
    const kept = await ask('keepPuzzle', { title: name, position, key });
    setWaiting(false);
    if (kept.ok) go({ kind: 'puzzles', place: kept.value });
  }
  return (
    <div class="row">
      <span class="note grow clipped">{t(`Move ${missed.ply} missed a win`, `第 ${missed.ply} 手错过了必胜`)}</span>
      <Button look="link" disabled={isWaiting} onClick={() => tryAgain(missed)}>
        {t('Try it again', '再试一次')}
      </Button>
    </div>
  );
}

/** A comment is saved this long after the last key. */
const SAVE_DELAY_MS = 400;

/** It must be keyed by the node, because what is typed is saved to the node at which it was mounted. */
function CommentBox({ view }: { view: StudyView }) {
  const { key, node, annotation } = view;
  const [draft, setDraft] = useState<string | null>(null);
  const unsent = useRef<{ text: string; timer: number } | null>(null);
  if (draft === annotation.comment && !unsent.current) setDraft(null);

  function send(): void {
    if (!unsent.current) return;
    clearTimeout(unsent.current.timer);
    void edit({ kind: 'comment', text: unsent.current.text }, { key, node });
    unsent.current = null;
  }
  function type(text: string): void {
    clearTimeout(unsent.current?.timer);
    unsent.current = { text, timer: window.setTimeout(send, SAVE_DELAY_MS) };
    setDraft(text);
  }
  useListeners((options) => addEventListener('pagehide', send, options), []);
  useLayoutEffect(() => send, []);

  const move = shownMove(view);
  return (
    <textarea
      class="comment"
      aria-label={t('Comment', '注释')}
      placeholder={
        move ? t(`Comment on ${move}`, `为 ${move} 写注释`) : t('Comment on this position', '为这个局面写注释')
      }
      value={draft ?? annotation.comment}
      maxLength={MAX_COMMENT}
      readOnly={annotation.comment.length > MAX_COMMENT}
      onInput={({ currentTarget }) => type(currentTarget.value)}
      onBlur={send}
    />
  );
}

function openingWords({ opening: pattern, openingRule: { opening, offers } }: StudyView): string {
  const offered = offers?.join(' ').toUpperCase();
  return dotted(
    opening && say(OPENING_WORDS[opening].value),
    pattern && t(`${say(pattern.name)} opening (${pattern.code})`, `${say(pattern.name)}开局（${pattern.code}）`),
    offered && t(`offered ${offered}`, `打点 ${offered}`),
  );
}

export function MovesPanel({ view, onMark }: { view: StudyView; onMark(): void }) {
  const { key, node, root, rows, graph, isMainLine } = view;
  const opening = openingWords(view);
  return (
    <>
      {graph && <Graph points={graph} shown={node} />}
      <MissedWins view={view} />
      {opening && <p class="note opening">{opening}</p>}
      <MoveTree rows={rows} root={root} shown={node} onShow={(chosen) => step({ node: chosen })} />
      <CommentBox key={`${key} ${node}`} view={view} />
      <div class="node-actions">
        <Button look="link" onClick={onMark}>
          {t('Marks', '标记')}
        </Button>
        <Button look="link" onClick={() => edit({ kind: 'play', moves: [PASS] })}>
          {t('Pass', '停一手')}
        </Button>
        <Button look="link" disabled={isMainLine} onClick={() => edit({ kind: 'promote' })}>
          {t('Make main line', '设为主线')}
        </Button>
        <Button look="link" disabled={node === root} onClick={() => edit({ kind: 'remove' })}>
          {t('Delete', '删除')}
        </Button>
      </div>
    </>
  );
}

/** The search waits this long after the last key or step, so that a quick run of them makes one search. */
const SEARCH_DELAY_MS = 120;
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
  async function runSearch(): Promise<void> {
    const found = await ask('searchStudy', { ...query, offset });
    if (found.ok) setAnswer({ search, found: found.value });
  }
  useTimeout(SEARCH_DELAY_MS, runSearch, [search, offset, view.key]);

  const found = answer?.search === search ? answer.found : null;
  const turnPage = (by: number): void => setPaging({ search, offset: offset + by * GAMES_PAGE });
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
            <span class="note">{dotted(resultOf(each), each.event, each.date)}</span>
          </button>
        ))}
        {found && found.found > GAMES_PAGE && (
          <div class="actions">
            <Button disabled={offset === 0} onClick={() => turnPage(-1)}>
              {t('Previous', '上一页')}
            </Button>
            <Button disabled={offset + GAMES_PAGE >= found.found} onClick={() => turnPage(1)}>
              {t('Next', '下一页')}
            </Button>
          </div>
        )}
      </div>
    </>
  );
}
