import path from 'node:path';
import { DONE, ok, parseValue, type Result, refuse, type Text, text } from '../../shared/base';
import type { OrganiserView } from '../../shared/features/organiser/view';
import { gameOf } from '../../shared/games/registry';
import { NO_TOURNAMENT } from '../../shared/protocol/refusals';
import { BoardResult, MAX_SWISS_ROUNDS, TournamentPlan } from '../../shared/protocol/tournament';
import { resultWords, roundWords } from '../../shared/protocol/tournament-words';
import type { PlayerRow, TournamentView } from '../../shared/server/hall/director';
import { GAME_SUPPORT } from '../games/registry';
import { unquoted } from '../io/options';
import { CLUB_COMMANDS } from './club-commands';
import { type CommandInput, columns, type HallCommand, type HallConsole, writeFiles } from './hall-console';

/* The commands of `wuzi hall`, and the tables that they print. Names come last in a line, as their widths vary. */

const NO_NOTE = text('', '');

const noted = (line: string, note: Text): Text => text(line + note.en, line + note.zh);

function userLines({ users, projectors, config: { maxUsers } }: OrganiserView): Text[] {
  const lines = users.map(({ name, address, room }) => {
    const place = room === null ? text('lobby', '大厅') : text(`room ${room}`, `${room} 号房间`);
    return text(`  ${name}  ${address ?? 'away'}  ${place.en}`, `  ${name}  ${address ?? '已离线'}  ${place.zh}`);
  });
  const screens = projectors.map(({ address }) => text(`A projector at ${address}`, `投影：${address}`));
  return [text(`${users.length} of ${maxUsers} users`, `用户 ${users.length} / ${maxUsers}`), ...lines, ...screens];
}

function boardLines(view: TournamentView): Text[] {
  const boards = (view.history.at(-1)?.boards ?? []).map(({ room, names, result, wooden }) => {
    const line = `${String(room).padStart(4)}  ${result ? resultWords(result) : ' – '}  ${names.join(' – ')}`;
    return noted(line, wooden ? text(' (wooden board)', '（实体棋盘）') : NO_NOTE);
  });
  return [roundWords(view), ...boards, ...view.byes.map((name) => text(`  ${name} has a bye`, `  ${name} 轮空`))];
}

function noteOn({ withdrawn, wooden, user }: PlayerRow): Text {
  if (withdrawn) return text(' (withdrawn)', '（已退赛）');
  if (wooden) return text(' (wooden board)', '（实体棋盘）');
  return user === null ? text(' (away)', '（已离线）') : NO_NOTE;
}

function standingsLines(view: TournamentView): Text[] {
  const heading = text(
    '     Rank   Points Buchholz      S–B     Wins  Name',
    '     名次     积分   对手分     小分     胜局  姓名',
  );
  const rows = view.players.map((row) => {
    const figures = [row.rank, row.points, row.buchholz, row.sonnebornBerger, row.wins];
    return noted(`${columns(figures)}  ${row.name}`, noteOn(row));
  });
  return [roundWords(view), heading, ...rows];
}

const BAD_ROUNDS = refuse(
  'bad-rounds',
  `A Swiss has 1 to ${MAX_SWISS_ROUNDS} rounds: tournament swiss 5`,
  `瑞士制比赛有 1 到 ${MAX_SWISS_ROUNDS} 轮，例如：tournament swiss 5`,
);

function openOrFinish({ hall, settings, words: [system, rounds] }: CommandInput): Result<null> | null {
  if (system === 'end' || system === 'abandon' || system === 'close') return hall.tournaments.finish(system);
  const plan = parseValue(TournamentPlan, { system, rounds: Number(rounds), settings });
  if (plan) return hall.tournaments.open(plan);
  return system === 'swiss' ? BAD_ROUNDS : null;
}

function setClock({ hall, rest }: CommandInput): Result<null> {
  const settings = hall.tournaments.view()?.settings;
  if (!settings) return NO_TOURNAMENT;
  const chosen = GAME_SUPPORT[settings.game].clockSettings(rest.toLowerCase());
  return chosen.ok ? hall.tournaments.setClock(chosen.value) : chosen;
}

/** A colour names the player who has it now, after any swap. In every game, `black` means the side that moves first. */
function enterResult({ hall, words }: CommandInput): Result<null> | null {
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

/** A name may itself contain “to”, so the words are split at the first “to” that is followed by a user's name. */
function handSeat({ hall, words }: CommandInput): Result<null> | null {
  const cuts = words.flatMap((word, index) =>
    word === 'to' ? { name: words.slice(0, index).join(' '), user: words.slice(index + 1).join(' ') } : [],
  );
  const cut = cuts.find(({ user }) => hall.users.some(({ name }) => name === user)) ?? cuts[0];
  return cut ? hall.tournaments.entries.handSeat(cut.name, cut.user) : null;
}

async function exportTo({ running, say, rest }: CommandInput): Promise<Result<null>> {
  const files = running.desk.exportEvent();
  return files.ok ? writeFiles(path.resolve(unquoted(rest)), files.value, say) : files;
}

function showTournament({ hall, say }: CommandInput, linesOf: (view: TournamentView) => Text[]): Result<unknown> {
  const view = hall.tournaments.view();
  return view ? ok(linesOf(view).map(say)) : NO_TOURNAMENT;
}

/** Each key is the command's usage, whose first word is its name. */
const COMMANDS: Record<string, HallCommand> = {
  list: ({ running, say }) => ok(userLines(running.view()).map(say)),
  'remove NAME': ({ hall, rest }) => (hall.projectors.remove(rest).ok ? DONE : hall.remove(rest)),
  'announce TEXT': ({ hall, rest }) => hall.chat.announce(rest),
  'tournament swiss ROUNDS|round-robin|end|abandon|close': openOrFinish,
  'clock MINUTES+SECONDS|on|off': setClock,
  'round [again]': ({ hall, rest }) => {
    if (rest === 'again') return hall.tournaments.pairAgain();
    return rest ? null : hall.tournaments.pairRound();
  },
  'result ROOM black|white|draw|none [ROUND]': enterResult,
  'add NAME': ({ hall, rest }) => hall.tournaments.entries.add(rest),
  'withdraw NAME': ({ hall, rest }) => hall.tournaments.entries.withdraw(rest),
  'hand NAME to USER': handSeat,
  'wooden NAME': ({ hall, rest }) => hall.tournaments.entries.handSeat(rest, null),
  boards: (input) => showTournament(input, boardLines),
  standings: (input) => showTournament(input, standingsLines),
  'export FOLDER': (input) => (input.rest ? exportTo(input) : null),
  ...CLUB_COMMANDS,
  stop: async ({ stop }) => ok(await stop()),
};

export const HALL_COMMANDS = Object.keys(COMMANDS).join(' · ');

/** Runs one line that was typed to `wuzi hall`. */
export async function runHallCommand(hallConsole: HallConsole, line: string): Promise<Result<unknown>> {
  const [name, ...words] = line.trim().split(/\s+/);
  const usage = Object.keys(COMMANDS).find((each) => each.split(' ')[0] === name);
  if (!usage) return refuse('unknown-command', `Commands: ${HALL_COMMANDS}`, `命令：${HALL_COMMANDS}`);
  const rest = line.trim().slice(name.length).trim();
  const done = COMMANDS[usage]({ ...hallConsole, hall: hallConsole.running.hall, rest, words });
  return done ?? refuse('bad-command', `Type it as: ${usage}`, `用法：${usage}`);
}
