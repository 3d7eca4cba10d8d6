import { useMemo, useState } from 'preact/hooks';
import type { Text } from '../../../shared/base/text';
import { boardOf, type Station } from '../../../shared/games/junqi/board';
import { junqi } from '../../../shared/games/junqi/junqi';
import { destinations } from '../../../shared/games/junqi/movement';
import type { Kind } from '../../../shared/games/junqi/piece';
import { TIMEOUT } from '../../../shared/games/junqi/play';
import { makeMove, parseReport } from '../../../shared/games/junqi/report';
import { type JunqiState, sideOf } from '../../../shared/games/junqi/state';
import { ask } from '../../app/bridge';
import { say, t } from '../../base/language';
import { useMoveEffects } from '../effects';
import type { PlayProps } from '../screens';
import { Bulletin, CheckPassed } from './MoveSummaryCard';
import type { Phase } from './phase';
import { ownSide, sceneOf, withPending } from './scene';
import { capitalStations, moveNews, type News, timeoutNews } from './words';

function newsOf({ table, state, lookingBack }: PlayProps<JunqiState>): News {
  const [step, move, own] = [table.steps.at(-1), state.moves.at(-1), ownSide(table, state)];
  if (!lookingBack && !table.over && step?.text.startsWith(TIMEOUT)) return timeoutNews(sideOf(state, step.seat), own);
  if (move) return moveNews(move, own, state.open);
  const guessing = state.open || !own ? '' : t(' Click an enemy piece to pin a guess.', '点击对方棋子可标记猜测。');
  return { headline: t('Both are ready', '布阵完毕'), detail: t('South moves first.', '南方先行。') + guessing };
}

export function useBattle(props: PlayProps<JunqiState>): Phase {
  const { session, table, state, lookingBack, mayMove, pending, move } = props;
  const { notes } = session;
  const [refused, setRefused] = useState<{ words: Text; state: JunqiState } | null>(null);
  const own = ownSide(table, state);
  const undoes = lookingBack ? 0 : (table.offer?.undoes ?? 0);
  const scene = useMemo(() => {
    const ringed = state.moves.slice(state.moves.length - undoes).flatMap(({ from, to }) => [from, to]);
    const confirmed = { ...sceneOf(state, own), ringed, guesses: notes };
    const sent = !lookingBack && parseReport(pending ?? '');
    return sent && state.pieces[sent.from]?.side === state.toMove ? withPending(confirmed, sent) : confirmed;
  }, [state, pending, lookingBack, undoes, JSON.stringify(notes)]);

  const news = newsOf(props);
  const report = parseReport(table.steps.at(-1)?.text ?? '');
  const spoken = lookingBack ? t('A move was made.', '棋局有了新的一手。') : `${news.headline}. ${news.detail}`;
  const started = state.armies.south && state.armies.north;
  useMoveEffects(
    table,
    report?.verdict ? 'fight' : 'stone',
    started ? spoken : t('One army is ready.', '一方已布好阵。'),
  );

  const targetsOf = (from: Station): Station[] | null =>
    mayMove && state.pieces[from]?.side === state.toMove
      ? destinations(boardOf(state.board), state.pieces, from)
      : null;

  function onMove(from: Station, to: Station): void {
    const judged = junqi.judge(state, table.seat ?? 0, makeMove(from, to));
    setRefused(judged.ok ? null : { words: judged.problem, state });
    if (judged.ok) move(makeMove(from, to));
  }

  function onGuess(id: string, guess: Kind | null): void {
    const { [id]: _earlier, ...others } = notes;
    void ask('note', guess ? { ...others, [id]: guess } : others);
  }

  const showsNews = state.moves.length > 0 || !table.over;
  return {
    board: { scene, targetsOf, onMove, onGuess: own && !table.over ? onGuess : undefined },
    panel: (
      <>
        {showsNews && (
          <Bulletin news={news} refusal={refused?.state === state ? capitalStations(say(refused.words)) : null} />
        )}
        <CheckPassed table={table} />
      </>
    ),
  };
}
