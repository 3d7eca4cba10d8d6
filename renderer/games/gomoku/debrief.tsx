import { useLayoutEffect, useRef } from 'preact/hooks';
import { levelIn } from '../../../shared/app/players';
import { type GomokuState, gomoku } from '../../../shared/games/gomoku/gomoku';
import { lineAfter, positionOf } from '../../../shared/games/gomoku/position';
import type { PlayedGame, TurningPoint } from '../../../shared/games/gomoku/puzzles/puzzle';
import type { GomokuSettings } from '../../../shared/games/gomoku/settings';
import { opposite, type Seat } from '../../../shared/games/seat';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { ask, bridge, learn, useApp } from '../../app';
import { t } from '../../base/language';
import { Button, Note, Spinner, toast, useRerender } from '../../ui';
import type { Debrief, PlayProps } from '../screens';
import { lossWords } from './turning-point';

/** The end of the game stays on the board for this long, before the board goes back by itself. */
const ENDING_MS = 1300;

/** No move is to blame for a game lost on time, by leaving or by an organiser's decision. */
const lostOnBoard = ({ outcome }: TableView, seat: Seat): boolean =>
  outcome?.winners.includes(opposite(seat)) === true && (outcome.reason === 'five' || outcome.reason === 'resign');

function playedGame(table: TableView, settings: GomokuSettings, seat: Seat, end: GomokuState): PlayedGame {
  let state = gomoku.start(settings, table.header.first);
  for (const step of table.steps) {
    if (state.stage === 'play') break;
    const next = gomoku.apply(state, step);
    if (next.ok) state = next.value;
  }
  return {
    line: lineAfter(end.position),
    color: seat === end.black ? 'black' : 'white',
    given: state.position.moves.length,
    isLost: lostOnBoard(table, seat),
  };
}

/** A game against the computer is played on from there. After any other the table is kept, and the move is a puzzle. */
function useRetry({ header }: TableView, settings: GomokuSettings): (turningPoint: TurningPoint) => void {
  const { bot } = useApp().preferences;
  return async ({ puzzle }) => {
    if (!MODE_RULES[header.mode].hasBot) {
      const place = await ask('retryMoment', puzzle);
      if (place.ok) learn({ kind: 'puzzle', place: place.value });
      return;
    }
    const { size: _size, rule: _rule, ...from } = puzzle.position;
    const wish = positionOf(puzzle.position).toMove === 'black' ? 'first' : 'second';
    const level = levelIn(header);
    await ask('playComputer', {
      settings: { ...settings, handicap: undefined, from },
      wish,
      bot: level ? { level } : bot,
    });
  };
}

type Finding = 'looking' | 'nothing' | TurningPoint;

/** What was last found, and for which ending. It outlasts the table's screen, so that coming back starts no new search. */
let latestSearch: { ending: string; finding: Finding } | null = null;

/**
 * Looks for the move that lost the player's game, and takes the board back to it: by itself after a game against the
 * computer, and at a click after any other. Such a look also keeps the game's moments for Learn.
 */
export function useDebrief(
  props: PlayProps<GomokuState>,
  settings: GomokuSettings,
): [TurningPoint | null, Debrief | undefined] {
  const { table, latest, showMove } = props;
  const { id, seat, header, outcome, automated } = table;
  const { hasBot, oneScreen } = MODE_RULES[header.mode];
  const ownSeat = outcome && seat !== null && !oneScreen && !automated[seat] ? seat : null;
  const ending = ownSeat === null ? null : `${id} ${outcome?.reason} ${latest.position.moves}`;
  const finding = latestSearch?.ending === ending ? latestSearch.finding : null;
  const retry = useRetry(table, settings);
  const rerender = useRerender();
  const present = useRef({ ending, props });
  present.current = { ending, props };

  async function look(): Promise<void> {
    if (ownSeat === null || ending === null) return;
    const search: NonNullable<typeof latestSearch> = { ending, finding: 'looking' };
    latestSearch = search;
    rerender();
    const game = playedGame(table, settings, ownSeat, latest);
    const [answer] = await Promise.all([
      bridge.call('learnFromGame', { game, id, opponent: header.players[opposite(ownSeat)].name }),
      new Promise((resolve) => setTimeout(resolve, hasBot ? ENDING_MS : 0)),
    ]);
    if (answer.ok) search.finding = answer.value ?? 'nothing';
    else if (latestSearch === search) latestSearch = null;
    rerender();
    if (present.current.ending !== ending) return;
    if (!answer.ok && !hasBot) toast(answer.problem);
    const isBrowsing = hasBot && present.current.props.lookingBack;
    if (answer.ok && answer.value && !isBrowsing) showMove(answer.value.ply);
  }
  useLayoutEffect(() => {
    // An undo takes the ending away, so the same ending may come again as a new one.
    if (ending === null && latestSearch?.ending.startsWith(id)) latestSearch = null;
    // A search that an earlier mount of this screen began cannot redraw this one.
    if (finding === 'looking' || (hasBot && !finding)) void look();
  }, [ending]);

  if (finding && typeof finding !== 'string') {
    const words = lossWords(finding, positionOf(lineAfter(latest.position, finding.ply)));
    const note = (
      <div class="turning-point" role="status">
        <Button look="link" onClick={() => showMove(finding.ply)}>
          {t(`The game turned on move ${finding.ply}`, `胜负的转折在第 ${finding.ply} 手`)}
        </Button>
        <p>{words}</p>
      </div>
    );
    return [finding, { note, move: finding.ply, retry: () => retry(finding) }];
  }
  const hasLost = ownSeat !== null && lostOnBoard(table, ownSeat);
  if (hasBot || !hasLost || latest.position.moves.length < 2) return [null, undefined];
  const notes = {
    unasked: <Button look="soft" label={t('Where did I lose it?', '我输在哪一手？')} onClick={look} />,
    looking: <Spinner>{t('Going back over the game…', '正在回看这盘棋…')}</Spinner>,
    nothing: <Note en="No single move lost this game." zh="这盘棋不是输在某一手上。" />,
  };
  return [null, { note: notes[finding ?? 'unasked'] }];
}
