import { useMemo, useState } from 'preact/hooks';
import type { Text } from '../../../shared/base';
import type { Station } from '../../../shared/games/junqi/board';
import { destinations } from '../../../shared/games/junqi/movement';
import type { Kind } from '../../../shared/games/junqi/piece';
import { checkMove, makeMove, parseReport, TIMEOUT } from '../../../shared/games/junqi/play';
import type { FlipSettings, FourSettings, JunqiSettings } from '../../../shared/games/junqi/settings';
import { type JunqiState, sideOf } from '../../../shared/games/junqi/state';
import { ask } from '../../app';
import { say, t } from '../../base/language';
import type { GameScreens, PlayProps } from '../screens';
import { useMoveEffects } from '../table';
import { Board, useAspectRatio } from './Board';
import { type Phase, useDeployment } from './deployment';
import { ClockOptions, FlipOptions, FourOptions, TwoOptions } from './Options';
import { ownSide, sceneOf, withPending } from './paint';
import { AuditPassed, MoveSummaryCard } from './reports';
import { junqiTabs } from './tabs';
import { capitalStations, type MoveSummary, moveMarks, moveSummary, timeoutSummary } from './words';

function summaryOf({ table, state, lookingBack }: PlayProps<JunqiState>): MoveSummary {
  const step = table.steps.at(-1);
  const move = state.moves.at(-1);
  const own = ownSide(table, state);
  const showsPresent = !lookingBack && !table.over;
  if (showsPresent && step?.text.startsWith(TIMEOUT)) return timeoutSummary(sideOf(state, step.seat), own);
  if (move) return moveSummary(move, own, state.sight === 'open');
  const guessing =
    state.sight === 'open' || !own ? '' : t(' Click an enemy piece to pin a guess.', '点击对方棋子可标记猜测。');
  return { headline: t('Both are ready', '布阵完毕'), detail: t('South moves first.', '南方先行。') + guessing };
}

/** The player's attack, if the opponent's reply is the last move. A quick reply would otherwise hide its result. */
function ownFightSummary({ table, state, lookingBack }: PlayProps<JunqiState>): MoveSummary | null {
  const own = ownSide(table, state);
  const [attack, reply] = [state.moves.at(-2), state.moves.at(-1)];
  const isAnswered = attack?.fight && attack.piece.side === own && reply?.piece.side !== own;
  return isAnswered && !lookingBack && !table.over ? moveSummary(attack, own, state.sight === 'open') : null;
}

function useBattle(props: PlayProps<JunqiState>): Phase {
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

  const summary = summaryOf(props);
  const report = parseReport(table.steps.at(-1)?.text ?? '');
  const spoken = lookingBack ? t('A move was made.', '棋局有了新的一手。') : `${summary.headline}. ${summary.detail}`;
  const started = state.armies.south && state.armies.north;
  useMoveEffects(
    table,
    report?.verdict ? 'fight' : 'stone',
    started ? spoken : t('One army is ready.', '一方已布好阵。'),
  );

  const targetsOf = (from: Station): Station[] | null =>
    mayMove && state.pieces[from]?.side === state.toMove ? destinations(state, from) : null;

  function onMove(from: Station, to: Station): void {
    const judged = checkMove({ ...state, onTrust: false }, makeMove(from, to));
    setRefused(judged.ok ? null : { words: judged.problem, state });
    if (judged.ok) move(makeMove(from, to));
  }

  function onGuess(id: string, guess: Kind | null): void {
    const { [id]: _earlier, ...others } = notes;
    void ask('note', guess ? { ...others, [id]: guess } : others);
  }

  const ownFight = ownFightSummary(props);
  const refusal = refused?.state === state ? capitalStations(say(refused.words)) : null;
  const showsSummary = state.moves.length > 0 || !table.over;
  return {
    board: { scene, targetsOf, onMove, onGuess: own && !table.over ? onGuess : undefined },
    panel: (
      <>
        {showsSummary && <MoveSummaryCard summary={summary} earlier={ownFight} refusal={refusal} />}
        <AuditPassed table={table} />
      </>
    ),
  };
}

/** The phases are hooks, not components, so that the chat box is not remounted and the focus is kept between them. */
function Play(props: PlayProps<JunqiState>) {
  const { table, state, layout } = props;
  const deployment = useDeployment(props);
  const battle = useBattle(props);
  const settingUp = table.turn === null && !table.over;
  const { board, panel } = settingUp ? deployment : battle;
  return layout({
    aspectRatio: useAspectRatio(state.board),
    board: <Board {...board} />,
    panel,
    undoable: state.sight === 'open',
    tabs: junqiTabs(table, state),
  });
}

const COMMON = { ClockOptions, moveName: (move: string) => move.toUpperCase(), moveMarks, Play };

export const junqiScreens: GameScreens<JunqiSettings, JunqiState> = { ...COMMON, Options: TwoOptions };
export const flipScreens: GameScreens<FlipSettings, JunqiState> = { ...COMMON, Options: FlipOptions };
export const fourScreens: GameScreens<FourSettings, JunqiState> = { ...COMMON, Options: FourOptions };
