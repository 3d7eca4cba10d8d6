import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_COMMENT } from '../../../shared/features/study/requests';
import type { GraphPoint, MissedWin, StudyView } from '../../../shared/features/study/view';
import { PASS } from '../../../shared/games/gomoku/board';
import { winsIn } from '../../../shared/games/gomoku/engine/assessment';
import { OPENING_WORDS } from '../../../shared/games/gomoku/opening/words';
import { ask, learn } from '../../app';
import { dotted, say, t } from '../../base/language';
import { MoveTree } from '../../games/gomoku/MoveTree';
import { sideName } from '../../games/gomoku/scene';
import { Button, useListeners } from '../../ui';
import { verdictOf } from '../analysis';
import { studyTitle } from './StudyList';
import { Transpositions } from './transpositions';
import { edit, shownMove, step } from './view';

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
    if (kept.ok) learn({ kind: 'puzzle', place: kept.value });
  }
  return (
    <div class="row">
      <span class="note grow clipped">{t(`Move ${missed.ply} missed a win`, `第 ${missed.ply} 手错过了必胜`)}</span>
      <Button look="link" label={t('Try it again', '再试一次')} disabled={isWaiting} onClick={() => tryAgain(missed)} />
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

/** A stone of the side that is proved to win, with its moves to the five. */
function Proof({ forced }: { forced: StudyView['proofs'][number] }) {
  const words = verdictOf({ chance: 0.5, forced }, forced.winner);
  return (
    <i class={`proof ${forced.winner}`} role="img" aria-label={words} title={words}>
      {winsIn(forced)}
    </i>
  );
}

export function MovesPanel({ view, onMark }: { view: StudyView; onMark(): void }) {
  const { key, node, root, rows, proofs, graph, isMainLine } = view;
  const opening = openingWords(view);
  const proofAt = (each: number) => proofs[each] && <Proof forced={proofs[each]} />;
  const promote = () => edit({ kind: 'promote' });
  const remove = () => edit({ kind: 'remove' });
  return (
    <>
      {graph && <Graph points={graph} shown={node} />}
      <MissedWins view={view} />
      {opening && <p class="note opening">{opening}</p>}
      <MoveTree rows={rows} root={root} shown={node} remarkOn={proofAt} onShow={(chosen) => step({ node: chosen })} />
      <Transpositions view={view} />
      <CommentBox key={`${key} ${node}`} view={view} />
      <div class="node-actions">
        <Button look="link" label={t('Marks', '标记')} onClick={onMark} />
        <Button look="link" label={t('Pass', '停一手')} onClick={() => edit({ kind: 'play', moves: [PASS] })} />
        <Button look="link" label={t('Make main line', '设为主线')} disabled={isMainLine} onClick={promote} />
        <Button look="link" label={t('Delete', '删除')} disabled={node === root} onClick={remove} />
      </div>
    </>
  );
}
