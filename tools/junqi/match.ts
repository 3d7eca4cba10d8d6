// Plays two Junqi players against each other: npx tsx tools/junqi/match.ts GAME PLAYER PLAYER GAMES [MS] [SEED]
// GAME is standard, cross, flip, four or partner. A player is a level, `one-ply` or `random`, and may end in `@WEIGHTS`.

import { readFileSync } from 'node:fs';
import { pick, type Random, seeded } from '../../shared/base';
import type { Outcome } from '../../shared/games/game';
import { parseBrain } from '../../shared/games/junqi/engine/brain';
import { chooseMove } from '../../shared/games/junqi/engine/player';
import shipped from '../../shared/games/junqi/engine/weights.json';
import { legalMoves } from '../../shared/games/junqi/junqi';
import { shuffleLayout } from '../../shared/games/junqi/layout';
import { TIMEOUT } from '../../shared/games/junqi/play';
import { USUAL_FLIP, USUAL_FOUR, USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import type { JunqiState } from '../../shared/games/junqi/state';
import { type GameSettings, gameOf, seatsOf } from '../../shared/games/registry';
import type { Seat } from '../../shared/games/seat';
import { must } from '../../tests/support/must';
import { cpuMs, summaryOf } from '../matches';
import { onePlyMove } from './one-ply';

const GAMES: Record<string, GameSettings> = {
  standard: USUAL_JUNQI,
  cross: { ...USUAL_JUNQI, board: 'cross' },
  flip: USUAL_FLIP,
  four: USUAL_FOUR,
  partner: { ...USUAL_FOUR, armies: 'partner' },
};

type Player = (view: JunqiState, seat: Seat, random: Random) => string;

const [name, first, second, count, ms = '200', seed = '1000000'] = process.argv.slice(2);
const settings = GAMES[name];
if (!settings || !count) {
  console.error(`Give a game (${Object.keys(GAMES).join(', ')}), two players and a number of games.`);
  process.exit(2);
}

function playerOf(spec: string): Player {
  const [kind, file] = spec.split('@');
  if (kind === 'one-ply') return onePlyMove;
  if (kind === 'random') return (view, seat, random) => pick(random, legalMoves(view, seat)) ?? TIMEOUT;
  const brain = parseBrain(file ? { ...shipped, ...JSON.parse(readFileSync(file, 'utf8')) } : shipped);
  return (view, seat, random) => {
    const deadline = cpuMs() + Number(ms);
    return chooseMove(view, seat, { brain, level: Number(kind), random, hasTime: () => cpuMs() < deadline });
  };
}

/** Each seat is given only its own view. `teams` has the player of the even seats, and then of the odd ones. */
function play(teams: Player[], random: Random): { outcome: Outcome; moves: number } {
  const game = gameOf(settings);
  const seats = seatsOf(settings);
  let referee = game.start(settings, 0);
  let views = seats.map(() => referee);
  function act(seat: Seat, move: string): void {
    const step = { seat, text: must(game.judge(referee, seat, move, random)) };
    referee = must(game.apply(referee, step));
    views = views.map((view, viewer) =>
      must(game.apply(view, { seat, text: game.conceal?.(referee, step, viewer) ?? step.text })),
    );
  }
  for (const seat of game.turn(referee) === null ? seats : [])
    act(seat, deployMove(shuffleLayout(random), '0'.repeat(32)));
  for (;;) {
    const [outcome, seat] = [game.outcome(referee), game.turn(referee) ?? 0];
    if (outcome) return { outcome, moves: game.moves(referee).length };
    act(seat, teams[seat % 2](views[seat] as JunqiState, seat, random));
  }
}

const players = [first, second].map(playerOf);
const scores: number[] = [];
let moves = 0;
// Each pair of games has the same layouts, and the players change places.
for (let number = 0; number < Number(count); number++) {
  const own = number % 2;
  const played = play(
    own === 0 ? players : [...players].reverse(),
    seeded(Number(seed) + 7919 * Math.floor(number / 2)),
  );
  const { winners } = played.outcome;
  scores.push(winners.length === 0 ? 0.5 : Number(winners.includes(own)));
  moves += played.moves;
}
console.log(
  `${name}: ${first} against ${second}: ${summaryOf(scores)}, ${Math.round(moves / scores.length)} moves a game`,
);
