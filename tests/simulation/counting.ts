import * as v from 'valibot';
import { afterAll, beforeAll } from 'vitest';
import { ok, refuse } from '../../shared/base/result';
import { text } from '../../shared/base/text';
import { GAMES, GameSettings, ProposedSettings } from '../../shared/games/registry';
import { TEXT_VIEWS } from '../../shared/games/text-views';
import { CAPABILITIES } from '../../shared/protocol/capabilities';

/*
 * A toy game for four, with partners opposite each other. Each in turn adds 1, 2 or 3, and the team that reaches 20 wins.
 * It is added to the registry, and nothing else knows of it.
 */

const TEAMS = [
  [0, 2],
  [1, 3],
];
const SIDES = ['south', 'east', 'north', 'west'];
const GOAL = 20;
const OUT = 'out';

const Settings = v.object({ game: v.literal('counting'), seconds: v.optional(v.number()) });

export const counting = (seconds?: number) => ({ game: 'counting', seconds });

function nextIn(seat: number, out: number[]): number {
  const next = (seat + 1) % 4;
  return out.includes(next) ? nextIn(next, out) : next;
}

const rules = {
  name: text('Counting', '数数'),
  sides: Object.fromEntries(SIDES.map((side) => [side, text(side, side)])),
  endings: {},
  describe: () => [],
  timeControl: ({ seconds }) => (seconds ? { ms: 1000 * seconds, incrementMs: 0, perTurn: false } : null),
  features: ['counting'],
  featuresOf: () => ['counting'],
  forOneScreen: (settings) => settings,
  teams: () => TEAMS,
  dropOut: { step: OUT, isOut: ({ out }, seat) => out.includes(seat) },
  start: (_settings, first) => ({ total: 0, turn: first, out: [], moves: [], winners: null }),
  sideOf: (_state, seat) => SIDES[seat],
  turn: ({ turn, winners }) => (winners ? null : turn),
  awaits: ({ turn }, seat) => turn === seat,
  judge: (_state, _seat, move) => (/^[123]$/.test(move) ? ok(move) : refuse('illegal', 'Add 1, 2 or 3.', '')),
  apply(state, { seat, text: move }) {
    if (move.startsWith(OUT)) {
      const out = [...state.out, seat];
      return ok({ ...state, out, undoable: false, turn: state.turn === seat ? nextIn(seat, out) : state.turn });
    }
    const total = state.total + Number(move);
    const winners = total >= GOAL ? TEAMS[seat % 2] : null;
    return ok({
      ...state,
      total,
      winners,
      undoable: true,
      turn: nextIn(seat, state.out),
      moves: [...state.moves, move],
    });
  },
  outcome: ({ winners }) => winners && { winners, reason: 'twenty' },
  moves: ({ moves }) => moves,
  undoable: ({ undoable }) => undoable,
};

/** Registers the game for the tests of one file. */
export function useCounting(): void {
  const lists = [GameSettings.options, ProposedSettings.options];
  beforeAll(() => {
    GAMES.counting = {
      rules,
      takesEngines: false,
      moveShowsMs: 350,
    };
    TEXT_VIEWS.counting = { sketch: ({ total }) => String(total) };
    for (const options of lists) options.push(Settings);
    CAPABILITIES.push('counting');
  });
  afterAll(() => {
    delete GAMES.counting;
    delete TEXT_VIEWS.counting;
    for (const list of [...lists, CAPABILITIES]) list.pop();
  });
}
