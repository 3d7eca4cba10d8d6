import fs from 'node:fs/promises';
import path from 'node:path';
import { causeOf, ok, type Result, refuse } from '../../shared/base/result';
import { parseValue } from '../../shared/base/schema';
import { type Text, text } from '../../shared/base/text';
import type { RunningHall } from '../../shared/features/organiser/running-hall';
import { type GameSettings, gameOf } from '../../shared/games/registry';
import { NO_TOURNAMENT } from '../../shared/protocol/refusals';
import { BoardResult, MAX_SWISS_ROUNDS, TournamentPlan } from '../../shared/protocol/tournament';
import { GAME_SUPPORT } from '../games/registry';
import { unquoted } from '../io/options';
import { boardLines, standingsLines, userLines } from './hall-lines';

const USAGES = {
  list: 'list',
  remove: 'remove NAME',
  reset: 'reset NAME PASSWORD',
  announce: 'announce TEXT',
  tournament: 'tournament swiss ROUNDS|round-robin|end|abandon|close',
  clock: 'clock MINUTES+SECONDS|on|off',
  round: 'round [again]',
  result: 'result ROOM black|white|draw|none [ROUND]',
  add: 'add NAME',
  withdraw: 'withdraw NAME',
  hand: 'hand NAME to USER',
  wooden: 'wooden NAME',
  boards: 'boards',
  standings: 'standings',
  export: 'export FOLDER',
  stop: 'stop',
};
type CommandName = keyof typeof USAGES;

export const HALL_COMMANDS = Object.values(USAGES).join(' · ');

const UNKNOWN_COMMAND = refuse('unknown-command', `Commands: ${HALL_COMMANDS}`, `命令：${HALL_COMMANDS}`);
const BAD_ROUNDS = refuse(
  'bad-rounds',
  `A Swiss has 1 to ${MAX_SWISS_ROUNDS} rounds: tournament swiss 5`,
  `瑞士制比赛有 1 到 ${MAX_SWISS_ROUNDS} 轮，例如：tournament swiss 5`,
);

export interface HallConsole {
  running: RunningHall;
  /** Of every tournament that is opened here. */
  settings: GameSettings;
  say(line: Text): void;
  stop(): Promise<void>;
}

/** Takes what follows the command's name, and gives null if that does not fit its usage. */
type Command = (rest: string, words: string[]) => Result<unknown> | Promise<Result<unknown>> | null;

function openOrFinish({ running: { hall }, settings }: HallConsole, [system, rounds]: string[]): Result<null> | null {
  if (system === 'end') return hall.tournaments.end();
  if (system === 'abandon') return hall.tournaments.abandon();
  if (system === 'close') return hall.tournaments.close();
  const plan = parseValue(TournamentPlan, { system, rounds: Number(rounds), settings });
  if (plan) return hall.tournaments.open(plan);
  return system === 'swiss' ? BAD_ROUNDS : null;
}

function setClock({ running: { hall } }: HallConsole, typed: string): Result<null> {
  const settings = hall.tournaments.view()?.settings;
  if (!settings) return NO_TOURNAMENT;
  const chosen = GAME_SUPPORT[settings.game].clockSettings(typed.toLowerCase());
  return chosen.ok ? hall.tournaments.setClock(chosen.value) : chosen;
}

/** A colour means whoever holds it now. In any game, Black is the side that opens. */
function enterResult({ running: { hall } }: HallConsole, words: string[]): Result<null> | null {
  const view = hall.tournaments.view();
  if (!view) return NO_TOURNAMENT;
  const [room, round] = [Number(words[0]), Number(words[2] ?? view.round)];
  if (!Number.isInteger(room) || !Number.isInteger(round)) return null;
  const sides = Object.keys(gameOf(view.settings).sides);
  const typed = words[1]?.toLowerCase();
  const side = sides[['black', 'white'].indexOf(typed)] ?? typed;
  const id = view.history[round - 1]?.boards.find((board) => board.room === room)?.gameId;
  const table = id ? hall.archive.open(id)?.table : undefined;
  const openersSide = table?.game.sideOf(table.state, 0) ?? sides[0];
  const win = side === openersSide ? 'first' : 'second';
  const result = sides.includes(side) ? win : parseValue(BoardResult, typed);
  return result && hall.tournaments.enterResult(round, room, result);
}

/** A name may have “to” in it, so the one that is cut at is the first to have a user behind it. */
function handSeat({ running: { hall } }: HallConsole, words: string[]): Result<null> | null {
  const cuts = words.flatMap((word, index) =>
    word === 'to' ? { name: words.slice(0, index).join(' '), user: words.slice(index + 1).join(' ') } : [],
  );
  const cut = cuts.find(({ user }) => hall.users.some(({ name }) => name === user)) ?? cuts[0];
  return cut ? hall.tournaments.entries.handSeat(cut.name, cut.user) : null;
}

async function exportTo({ running, say }: HallConsole, typed: string): Promise<Result<null>> {
  const files = running.exportTournament();
  if (!files.ok) return files;
  const folder = path.resolve(unquoted(typed));
  try {
    await fs.mkdir(folder, { recursive: true });
    for (const { name, content } of files.value) {
      // Whoever waits for a file never finds half of it.
      await fs.writeFile(path.join(folder, `${name}.new`), content);
      await fs.rename(path.join(folder, `${name}.new`), path.join(folder, name));
    }
  } catch (error) {
    return refuse(
      'unsaved',
      `${folder} cannot be written (${causeOf(error)}).`,
      `无法写入 ${folder}（${causeOf(error)}）。`,
    );
  }
  const names = files.value.map(({ name }) => name).join(', ');
  say(text(`Wrote ${names} in ${folder}`, `已将 ${names} 写入 ${folder}`));
  return ok(null);
}

function commandsOf(hallConsole: HallConsole): Record<CommandName, Command> {
  const { running, say, stop } = hallConsole;
  const { hall } = running;
  const { tournaments } = hall;
  const { entries } = tournaments;
  const show = (lines: Text[] | null): Result<unknown> => (lines ? ok(lines.map(say)) : NO_TOURNAMENT);
  return {
    list: () => show(userLines(running.view())),
    remove: (whom) => (hall.screens.remove(whom).ok ? ok(null) : hall.remove(whom)),
    reset: (_, words) =>
      words.length > 1 ? hall.resetPassword(words.slice(0, -1).join(' '), words[words.length - 1]) : null,
    announce: (words) => hall.chat.announce(words),
    tournament: (_, words) => openOrFinish(hallConsole, words),
    clock: (rest) => setClock(hallConsole, rest),
    round: (rest) => {
      if (rest === 'again') return tournaments.pairAgain();
      return rest ? null : tournaments.pairRound();
    },
    result: (_, words) => enterResult(hallConsole, words),
    add: (name) => entries.add(name),
    withdraw: (name) => entries.withdraw(name),
    hand: (_, words) => handSeat(hallConsole, words),
    wooden: (name) => entries.handSeat(name, null),
    boards: () => show(boardLines(tournaments.view())),
    standings: () => show(standingsLines(tournaments.view())),
    export: (folder) => (folder ? exportTo(hallConsole, folder) : null),
    stop: async () => ok(await stop()),
  };
}

/** Runs one line that was typed to `wuzi hall`. */
export async function runHallCommand(hallConsole: HallConsole, line: string): Promise<Result<unknown>> {
  const [name, ...words] = line.trim().split(/\s+/);
  if (!Object.hasOwn(USAGES, name)) return UNKNOWN_COMMAND;
  const usage = USAGES[name as CommandName];
  const done = commandsOf(hallConsole)[name as CommandName](line.trim().slice(name.length).trim(), words);
  return done ?? refuse('bad-command', `Type it as: ${usage}`, `用法：${usage}`);
}
