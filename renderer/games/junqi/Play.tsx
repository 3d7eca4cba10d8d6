import { useMemo, useState } from 'preact/hooks';
import type { Text } from '../../../shared/base';
import type { Station } from '../../../shared/games/junqi/board';
import { makeFlip } from '../../../shared/games/junqi/flip';
import { OUT } from '../../../shared/games/junqi/junqi';
import { destinations } from '../../../shared/games/junqi/movement';
import type { Kind } from '../../../shared/games/junqi/piece';
import { checkMove, makeMove, parseReport, TIMEOUT } from '../../../shared/games/junqi/play';
import { isSetUp, type JunqiState, sideOf } from '../../../shared/games/junqi/state';
import { ask } from '../../app';
import { say, sentences, spaced, t } from '../../base/language';
import { useShape } from '../../ui';
import type { PlayProps } from '../screens';
import { HintCard, useHint, useMoveEffects } from '../table';
import { Board, useBoardFit } from './Board';
import { type Phase, useDeployment } from './deployment';
import { moveName } from './move-list';
import { Plates, TurnBanner } from './plates';
import { AuditPassed, MoveSummaryCard } from './reports';
import { sceneOf, withMoveInFlight } from './scene';
import { junqiTabs } from './tabs';
import { type Viewpoint, viewpointOf } from './viewpoint';
import { capitalStations, type MoveSummary, moveSummary, outSummary, timeoutSummary } from './words';

function openingSummary({ state, own, nameOf }: Viewpoint): MoveSummary {
  if (state.game === 'flip') {
    const detail = t('Red starts, by turning any piece up.', '红方先行，翻开任意一枚棋子。');
    return { headline: t('All face down', '全部未翻开'), detail };
  }
  const mayGuess = state.sight !== 'open' && own !== null;
  return {
    headline: state.game === 'junqi' ? t('Both are ready', '布阵完毕') : t('All are ready', '布阵完毕'),
    detail: sentences(
      own === 'south'
        ? t('You move first.', '你先行。')
        : t(`${nameOf('south')} moves first.`, `${spaced(nameOf('south')).trimStart()}先行。`),
      mayGuess && t('Pick an enemy piece to pin a guess.', '点击对方棋子可标记猜测。'),
    ),
  };
}

function summaryOf({ table, state, lookingBack }: PlayProps<JunqiState>, view: Viewpoint): MoveSummary {
  const step = lookingBack || table.over ? undefined : table.steps.at(-1);
  const move = state.moves.at(-1);
  if (step?.text.startsWith(TIMEOUT)) return timeoutSummary(sideOf(state, step.seat), view);
  // The table has a card of its own for the player's being out.
  if (step?.text.startsWith(OUT) && sideOf(state, step.seat) !== view.own)
    return outSummary(sideOf(state, step.seat), view);
  return move ? moveSummary(move, view) : openingSummary(view);
}

/**
 * A fight of this round that is not the last move, as quick replies would otherwise hide its result. Among two players
 * that is only the player's own attack.
 */
function recentFightSummary({ table, state, lookingBack }: PlayProps<JunqiState>, view: Viewpoint): MoveSummary | null {
  const round = state.moves.slice(-state.sides.length, -1);
  const attack = round.findLast(({ fight, piece }) => fight && (state.game === 'junqi4' || piece.side === view.own));
  return attack && !lookingBack && !table.over ? moveSummary(attack, view) : null;
}

function useBattle(props: PlayProps<JunqiState>, view: Viewpoint): Phase {
  const { session, table, state, lookingBack, mayMove, pending, move } = props;
  const { notes } = session;
  const { own } = view;
  const [refused, setRefused] = useState<{ words: Text; state: JunqiState } | null>(null);
  const undoes = lookingBack ? 0 : (table.offer?.undoes ?? 0);
  const inFlight = lookingBack || table.over ? '' : (table.underWay?.text ?? pending ?? '');
  const hint = useHint(lookingBack);
  const scene = useMemo(() => {
    const ringed = state.moves.slice(state.moves.length - undoes).flatMap(({ from, to }) => [from, to]);
    const stopped = table.over && !lookingBack && { outlined: undefined };
    const plain = { ...sceneOf(state, own), ...stopped, ringed, guesses: notes };
    const hinted = hint ? withMoveInFlight(plain, state, hint).last : undefined;
    return withMoveInFlight({ ...plain, hinted }, state, inFlight);
  }, [state, inFlight, hint, undoes, table.over, JSON.stringify(notes)]);

  const summary = summaryOf(props, view);
  const report = parseReport(table.steps.at(-1)?.text ?? '');
  const spoken = lookingBack ? t('A move was made.', '棋局有了新的一手。') : `${summary.headline}. ${summary.detail}`;
  useMoveEffects(
    table,
    report?.verdict ? 'fight' : 'stone',
    isSetUp(state) ? spoken : t('One army is ready.', '一方已布好阵。'),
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

  const onFlip = mayMove ? (station: Station) => move(makeFlip(station)) : undefined;
  const recentFight = recentFightSummary(props, view);
  // Under an upright board for four there is room for one summary, and news comes before a plain move.
  const hasRoomForOne = useShape() === 'upright' && state.game === 'junqi4';
  const newsFirst = (summary.isPlain && recentFight) || summary;
  const summaries = hasRoomForOne ? { summary: newsFirst } : { summary, earlier: recentFight };
  const refusal = refused?.state === state ? capitalStations(say(refused.words)) : null;
  const showsSummary = state.moves.length > 0 || !table.over;
  return {
    board: { scene, targetsOf, onMove, onFlip, onGuess: own && !table.over ? onGuess : undefined },
    panel: (
      <>
        {showsSummary && <MoveSummaryCard {...summaries} refusal={refusal} />}
        {hint && <HintCard move={moveName(hint)} />}
        <AuditPassed table={table} />
      </>
    ),
  };
}

/** The phases are hooks, not components, so that the chat box is not remounted and the focus is kept between them. */
export function Play(props: PlayProps<JunqiState>) {
  const { table, state, lookingBack, layout } = props;
  const view = viewpointOf(table, state);
  const deployment = useDeployment(props);
  const battle = useBattle(props, view);
  const settingUp = !isSetUp(state) && !table.over;
  const { board, panel } = settingUp ? deployment : battle;
  const isForFour = state.game === 'junqi4';
  const hasBanner = useShape() !== 'wide' && table.turn !== null;
  const banners = hasBanner ? [<TurnBanner key="turn" table={table} view={view} />] : [];
  return layout({
    ...useBoardFit(board.scene),
    board: (
      <>
        <Board {...board} />
        {isForFour && <Plates table={table} view={view} bottom={board.scene.bottom} isLive={!lookingBack} />}
      </>
    ),
    players: isForFour ? banners : undefined,
    panel,
    undoable: state.sight === 'open',
    tabs: junqiTabs(view),
  });
}

export { SeatingBoard } from './SeatingBoard';
