// Plays the Junqi computer against a random mover, with hidden armies: npx tsx tools/junqi/strength.ts [GAMES] [SEED]
import { pick, type Random, seeded } from '../../shared/base/random';
import type { Result } from '../../shared/base/result';
import type { Outcome } from '../../shared/games/game';
import { BOARD_NAMES } from '../../shared/games/junqi/board';
import { chooseMove } from '../../shared/games/junqi/bot';
import { junqi, legalMoves } from '../../shared/games/junqi/junqi';
import { type JunqiSettings, USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { type Seat, TWO_SEATS } from '../../shared/games/seat';

const BOT = 0;
const WANTED_SHARE = 0.95;
const [games = 200, seed = 1] = process.argv.slice(2).map(Number);

function must<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(result.problem.en);
  return result.value;
}

/** Both sides set up as the computer does. Adds the time of each of the computer's moves to `thinkingMs`. */
function play(board: JunqiSettings['board'], first: Seat, random: Random, thinkingMs: number[]): Outcome {
  let referee = junqi.start({ ...USUAL_JUNQI, board }, first);
  let botView = referee;
  const act = (seat: Seat, move: string) => {
    const step = { seat, text: must(junqi.judge(referee, seat, move, random)) };
    referee = must(junqi.apply(referee, step));
    botView = must(junqi.apply(botView, { seat, text: junqi.conceal?.(referee, step, BOT) ?? '' }));
  };
  for (const seat of TWO_SEATS) act(seat, chooseMove(referee, seat, random));
  for (;;) {
    const outcome = junqi.outcome(referee);
    if (outcome) return outcome;
    if (junqi.turn(referee) === BOT) {
      const started = performance.now();
      const move = chooseMove(botView, BOT, random);
      thinkingMs.push(performance.now() - started);
      act(BOT, move);
    } else {
      act(1, pick(random, legalMoves(referee, 1)));
    }
  }
}

for (const board of BOARD_NAMES) {
  const random = seeded(seed);
  const thinkingMs: number[] = [];
  const winners = Array.from(
    { length: games },
    (_, game) => play(board, TWO_SEATS[game % 2], random, thinkingMs).winners.at(0) ?? null,
  );
  const [won, drawn, lost] = [BOT, null, 1].map((who) => winners.filter((winner) => winner === who).length);
  thinkingMs.sort((a, b) => a - b);
  const [median, longest] = [thinkingMs.length >> 1, thinkingMs.length - 1].map((at) => thinkingMs[at].toFixed(1));
  console.log(
    `Junqi ${board}: won ${won}, drew ${drawn}, lost ${lost} of ${games}; ` +
      `${thinkingMs.length} moves, median ${median} ms, longest ${longest} ms`,
  );
  if (won < WANTED_SHARE * games) process.exitCode = 1;
}
