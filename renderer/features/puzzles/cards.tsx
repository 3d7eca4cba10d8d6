import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { ok, type Result } from '../../../shared/base';
import type { OpenMoments, PuzzleSetView } from '../../../shared/features/puzzles/library';
import { COLORS, coordinates, MIN_SIZE, makePoint, otherColor, type Rule } from '../../../shared/games/gomoku/board';
import { type Line, positionOf } from '../../../shared/games/gomoku/position';
import { FROM_GAMES } from '../../../shared/games/gomoku/puzzles/puzzle';
import { threatsOf } from '../../../shared/games/gomoku/threats';
import { ask, learn, type Page, useAnswer } from '../../app';
import { plural, say, t } from '../../base/language';
import { withCallouts } from '../../games/gomoku/callouts';
import { paint } from '../../games/gomoku/paint';
import { pointsOf, ruleName } from '../../games/gomoku/scene';
import { Button, Choice, Confirm, Note } from '../../ui';
import { type Pen, useCanvas } from '../../ui/canvas';
import { solvedIn } from './words';

interface PuzzleSets {
  sets: PuzzleSetView[];
  moments: OpenMoments;
}

/**
 * The sets and how far each is solved, or null until they have come. They are loaded again when `page` changes, and are
 * not fresh meanwhile.
 */
export function usePuzzleSets(page: Page | null): [(PuzzleSets & { isFresh: boolean }) | null, reload: () => void] {
  const [loads, setLoads] = useState(0);
  async function load(): Promise<Result<PuzzleSets & { page: Page | null }>> {
    const answer = await ask('puzzleSets');
    return answer.ok ? ok({ ...answer.value, page }) : answer;
  }
  const known = useAnswer(load, [page, loads]);
  return [known && { ...known, isFresh: known.page === page }, () => setLoads((count) => count + 1)];
}

/** The same stones on the smallest board that has a free line around them. */
function cropped(line: Line): Line {
  const placesOf = (names: string[]) => pointsOf(line, names).map((point) => coordinates(line.size, point));
  const places = placesOf(COLORS.flatMap((color) => line.setup[color]));
  const spans = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...places.map((place) => place[axis]))));
  const size = Math.min(line.size, Math.max(MIN_SIZE, ...spans.map(([first, last]) => last - first + 3)));
  const [left, top] = spans.map(([first, last]) =>
    Math.max(0, Math.min(line.size - size, (first + last + 1 - size) >> 1)),
  );
  const moved = (names: string[]): string[] =>
    placesOf(names).map(([x, y]) => makePoint(size, (y - top) * size + x - left));
  return { ...line, size, setup: { black: moved(line.setup.black), white: moved(line.setup.white) } };
}

/** A problem's stones, with the threats against the side to move. */
export function Thumbnail({ position }: { position: Line }) {
  function paintStones(pen: Pen, side: number): void {
    const board = positionOf(cropped(position));
    paint(pen, side, withCallouts({ board, miniature: true }, { threats: threatsOf(board, otherColor(board.toMove)) }));
  }
  return <canvas ref={useCanvas(paintStones, [JSON.stringify(position)])} class="miniature" />;
}

function momentWords({ wins, defences }: OpenMoments): string {
  const parts = [
    defences > 0 &&
      t(plural(defences, 'move that lost a game', 'moves that lost a game'), `有 ${defences} 步棋导致输棋`),
    wins > 0 && t(plural(wins, 'win you missed', 'wins you missed'), `错过了 ${wins} 次胜机`),
  ];
  return parts.filter(Boolean).join(t(', and ', '，')) + t('.', '。');
}

export function MomentsCard({ moments, onCleared }: { moments: OpenMoments; onCleared(): void }) {
  const { all, newest, wins, defences } = moments;
  const [isClearing, setClearing] = useState(false);
  const open = (index: number): void => learn({ kind: 'puzzle', place: { set: FROM_GAMES, index } });
  const count = wins + defences;
  return (
    <section class="card stack moments">
      <header class="row">
        <h2 class="grow">{t('From your games', '来自你的对局')}</h2>
        {all > count && <Button look="link" label={t('See all', '查看全部')} onClick={() => open(all - 1)} />}
        {all > 0 && <Button look="link" label={t('Clear', '清空')} onClick={() => setClearing(true)} />}
      </header>
      {isClearing && (
        <Confirm
          title={t('Clear these moments?', '清空这些题目？')}
          detail={t('The games stay in History.', '对局仍会保留在棋谱里。')}
          action={t('Clear', '清空')}
          onConfirm={() => ask('deletePuzzles', FROM_GAMES).then(onCleared)}
          onClose={() => setClearing(false)}
        />
      )}
      {newest ? (
        <div class="row">
          <Thumbnail position={newest.position} />
          <div class="grow stack tight">
            <b>{t(`${plural(count, 'moment')} to try again`, `有 ${count} 处可以再试`)}</b>
            <p class="note">{momentWords(moments)}</p>
            <Button look="soft" label={t('Try again', '再试一次')} onClick={() => open(newest.index)} />
          </div>
        </div>
      ) : (
        <Note
          en="Nothing to try again. Play Gomoku against the computer: a move that loses the game, or misses a win, waits here until you solve it unaided."
          zh="暂时没有要再试的。和电脑下五子棋时，输棋的那一手和错过的胜机都会留在这里，直到你独立解出。"
        />
      )}
    </section>
  );
}

const firstOpen = ({ id, outcomes }: PuzzleSetView): void =>
  learn({ kind: 'puzzle', place: { set: id, index: Math.max(0, outcomes.indexOf(null)) } });

interface SetTileProps {
  set: PuzzleSetView;
  isNext?: boolean;
  /** Without it, a click opens the first puzzle that is not solved. */
  onClick?(): void;
}

export function SetTile({ set, isNext, onClick = () => firstOpen(set) }: SetTileProps) {
  const [solved, total] = [solvedIn(set), set.outcomes.length];
  const isDone = total > 0 && solved === total;
  return (
    <Button look={`entry set-tile ${isNext ? 'next' : ''} ${isDone ? 'done' : ''}`} onClick={onClick}>
      <b>{say(set.title)}</b>
      <span class="note">{`${solved} / ${total}${isDone ? ' ✓' : ''}`}</span>
      <progress max={total} value={solved} aria-hidden="true" />
    </Button>
  );
}

interface GradesCardProps {
  sets: PuzzleSetView[];
  rule: Rule;
  onRule(rule: Rule): void;
  /** Goes at the end of the heading. */
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

/** The shipped puzzles of one rule, from easy to hard. */
export function GradesCard({ sets, rule, onRule, tools, children }: GradesCardProps) {
  const rules = [...new Set(sets.flatMap((each) => each.rule ?? []))];
  const options = rules.map((each) => [each, ruleName(each)] as const);
  const graded = sets.filter((each) => each.rule === rule);
  const next = graded.find(({ outcomes }) => outcomes.includes(null));
  return (
    <section class="card stack grades">
      <div class="row wrap">
        <h2>{t('Puzzles', '做题')}</h2>
        <Choice hideLabel label={t('Rule', '规则')} options={options} value={rule} onChange={onRule} />
        <span class="grow" />
        {tools}
      </div>
      <div class="set-tiles">
        {graded.map((set) => (
          <SetTile key={set.id} set={set} isNext={set === next} />
        ))}
      </div>
      {children}
    </section>
  );
}
