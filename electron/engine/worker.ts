import { parentPort } from 'node:worker_threads';
import type { MoveJob } from '../../shared/app/engine';
import type { Assessment } from '../../shared/games/gomoku/engine/assessment';
import * as gomokuPlayer from '../../shared/games/gomoku/engine/player';
import { assess, remarks } from '../../shared/games/gomoku/engine/review';
import type { Line } from '../../shared/games/gomoku/position';
import * as junqiPlayer from '../../shared/games/junqi/bot';
import { type GameName, gameOf, stateOf } from '../../shared/games/registry';
import type { Job, Reply } from './jobs';

const REVIEW_MS = 300;

const now = (): number => performance.now();
const { random } = Math;

const PLAYERS: Record<GameName, (state: never, job: MoveJob) => string> = {
  gomoku: (state, { bot, ms }) => gomokuPlayer.chooseMove(state, { level: bot.level, ms, now, random }),
  junqi: (state, { seat }) => junqiPlayer.chooseMove(state, seat, random),
};

const reply = (message: Reply): void => parentPort?.postMessage(message);

function review(line: Line): void {
  const assessments: Assessment[] = [];
  for (let played = 0; played <= line.moves.length; played++) {
    assessments.push(assess({ ...line, moves: line.moves.slice(0, played) }, { ms: REVIEW_MS, now }));
    reply({ review: { assessments, remarks: played === line.moves.length ? remarks(line, assessments) : null } });
  }
}

parentPort?.on('message', (job: Job) => {
  if (job.kind === 'review') review(job.line);
  else reply({ move: PLAYERS[job.settings.game](stateOf(gameOf(job.settings), job) as never, job) });
});
