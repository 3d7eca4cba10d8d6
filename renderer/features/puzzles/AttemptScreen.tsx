import type { AttemptStep, AttemptView } from '../../../shared/features/puzzles/attempt';
import type { PuzzleSetView } from '../../../shared/features/puzzles/library';
import { positionOf } from '../../../shared/games/gomoku/position';
import { FROM_GAMES } from '../../../shared/games/gomoku/puzzles/puzzle';
import { bridge, type LearnScreen, learn } from '../../app';
import { say, spaced, t } from '../../base/language';
import { PlaceButton, useAim } from '../../games/gomoku/Board';
import { MoveTree } from '../../games/gomoku/MoveTree';
import { NO_OVERLAY, StudyBoard } from '../../games/gomoku/StudyBoard';
import { ruleName } from '../../games/gomoku/scene';
import { useTreeKeys } from '../../games/gomoku/stepping';
import { BoardLayout } from '../../layout/BoardLayout';
import { MainBar } from '../../layout/TopBar';
import { Button, Note, Overdue } from '../../ui';
import { useLatest, Waiting } from './solver';
import { solvedIn, statusOf } from './words';

const MOST_UNFOLDED = 3;

/** Names the parts of a teacher's file that gave no puzzle. A long list stays folded, to leave room for the puzzle. */
function LeftOut({ set: { leftOut }, isOpen }: { set: PuzzleSetView; isOpen: boolean }) {
  if (leftOut.length === 0) return null;
  return (
    <details class="note" open={isOpen && leftOut.length <= MOST_UNFOLDED}>
      <summary>{t('Part of the file was left out', '文件中有部分内容已略去')}</summary>
      {leftOut.map((part) => (
        <p key={part.en}>{say(part)}</p>
      ))}
    </details>
  );
}

/** A button for each puzzle of a set, which shows how it went. */
function Numbers({ set, current, onPick }: { set: PuzzleSetView; current: number; onPick(index: number): void }) {
  const words = {
    solved: t('solved', '已解出'),
    helped: t('solved with help', '借助提示或重试解出'),
    open: t('not solved yet', '尚未解出'),
  };
  return (
    <div class="puzzle-numbers scroll">
      {set.outcomes.map((outcome, index) => (
        <Button
          key={index}
          look={outcome ?? ''}
          title={words[outcome ?? 'open']}
          aria-current={index === current}
          onClick={() => onPick(index)}
        >
          {index + 1}
        </Button>
      ))}
    </div>
  );
}

/** The author's labels and marks apply only to the starting position. */
function overlayOf({ node, root, labels, marks, hint }: AttemptView) {
  const authors = node === root ? { labels, marks } : NO_OVERLAY;
  return { ...NO_OVERLAY, ...authors, candidates: hint ? [{ move: hint, figure: '?', tone: 'best' as const }] : [] };
}

/** -1 after the last. The moments from the player's games go from the newest back, without those solved unaided. */
function indexAfter({ id, outcomes }: PuzzleSetView, current: number): number {
  if (id === FROM_GAMES) return outcomes.findLastIndex((outcome, index) => index < current && outcome !== 'solved');
  return current + 1 < outcomes.length ? current + 1 : -1;
}

function titleOf({ title, origin }: AttemptView, index: number): string {
  if (origin)
    return t(
      `Move ${origin.ply} against ${origin.opponent}`,
      `与${spaced(origin.opponent)}的对局 · 第 ${origin.ply} 手`,
    );
  return title || t(`Puzzle ${index + 1}`, `第 ${index + 1} 题`);
}

interface AttemptScreenProps {
  set: PuzzleSetView;
  open: Extract<LearnScreen, { kind: 'puzzle' }>;
  onSolved(): void;
}

export function AttemptScreen({ set, open, onSolved }: AttemptScreenProps) {
  const { place, isTrial } = open;
  const close = (): void => learn(isTrial ? { kind: 'set', set: set.id } : undefined);
  const goTo = (index: number): void => learn({ ...open, place: { ...place, index } });
  const begin = () => bridge.call('openPuzzle', place);
  const { value: view, isWaiting, request } = useLatest(`${place.set} ${place.index}`, begin, close);
  const [solved, total] = [solvedIn(set), set.outcomes.length];
  const index = indexAfter(set, place.index);
  const isLast = index < 0;
  const next = (): void => (isLast ? close() : goTo(index));

  function step(to: AttemptStep): void {
    if (!isWaiting) void request(bridge.call('stepPuzzle', to));
  }
  async function play(move: string): Promise<void> {
    if (isWaiting) return;
    if (!view?.canPlay) return step('retry');
    const after = await request(bridge.call('playPuzzle', move));
    if (after?.standing.kind === 'solved') onSolved();
  }
  const hint = () => isWaiting || request(bridge.call('hintPuzzle'));
  useTreeKeys((direction) => direction !== 'above' && direction !== 'below' && step(direction), close);
  const aim = useAim(view?.canPlay === true, `${place.index} ${view?.node}`);
  if (!view) return <Waiting onCancel={close} />;

  const { kind } = view.standing;
  const isSolved = kind === 'solved';
  const [headline, detail] = statusOf(view);
  const board = <StudyBoard line={view.line} numbered overlay={overlayOf(view)} aim={aim} onPick={play} />;
  return (
    <div class="study">
      <MainBar />
      <BoardLayout board={board} aspectRatio={1}>
        <section class="card puzzle-title">
          <div class="row">
            <div class="grow">
              <b>{titleOf(view, place.index)}</b>
              <p class="note clipped">{`${say(set.title)} · ${ruleName(view.position.rule)}`}</p>
            </div>
            <Button
              look="small"
              label={isTrial ? t('Back to the set', '返回题集') : t('All puzzles', '全部题目')}
              onClick={close}
            />
          </div>
          {view.instructions && <p class="instructions">{view.instructions}</p>}
          <LeftOut set={set} isOpen={place.index === 0} />
        </section>
        <section class={`card puzzle-status ${kind}`} aria-busy={isWaiting}>
          <div role="status">
            <h2>
              {headline}
              {isWaiting && (
                <Overdue>
                  <span class="note">{t('Thinking…', '思考中…')}</span>
                </Overdue>
              )}
            </h2>
            <p>{detail}</p>
          </div>
          {view.canPlay && <PlaceButton board={positionOf(view.line)} aim={aim} keeps={false} onPick={play} />}
          <div class="actions">
            {view.canPlay && <Button label={t('Hint', '提示')} onClick={hint} />}
            {!view.canPlay && (
              <Button look={isSolved ? '' : 'primary'} onClick={() => step(isSolved ? 'start' : 'retry')}>
                {isSolved ? t('From the start', '从头再看') : t('Try again', '再试一次')}
              </Button>
            )}
            <Button look={isSolved ? 'primary' : ''} onClick={next}>
              {isLast ? t('Finish', '结束') : t('Next puzzle', '下一题')}
            </Button>
          </div>
        </section>
        {view.rows.some(({ moves }) => moves.some(({ move }) => move)) && (
          <section class="card puzzle-moves" aria-label={t('Moves', '着法')}>
            <MoveTree rows={view.rows} root={view.root} shown={view.node} onShow={step} />
          </section>
        )}
        <section class="card stack puzzle-progress">
          <Note en={`${solved} of ${total} solved`} zh={`已解出 ${solved} / ${total} 题`} />
          <Numbers set={set} current={place.index} onPick={goTo} />
          {set.id === FROM_GAMES && (
            <Note en="Each comes back until you solve it at the first try." zh="一遍做对之后，它才不再出现。" />
          )}
        </section>
      </BoardLayout>
    </div>
  );
}
