import path from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Preferences } from '../shared/app/preferences';
import { DONE, ENCODINGS, type Encoding, type Language, MAX_NAME, ok, type Result, tidy } from '../shared/base';
import { LEVELS, MAX_THINK_MS } from '../shared/games/bot';
import { GAME_NAMES, GAMES, type GameName, type GameSettings } from '../shared/games/registry';
import { isIp } from '../shared/link/address';
import { MAX_ROOMS } from '../shared/protocol/hall';
import { GAME_SUPPORT, type GameFlags } from './games/registry';
import { badFlags, choice, languageOption, unquoted, wholeNumber, withoutUndefined } from './io/options';

/** The flags that every running copy takes, a hall included. */
export interface CommonFlags {
  port?: number;
  bind?: string;
  phones?: boolean;
  name?: string;
  lang?: Language;
  dataDir?: string;
}

export interface ChosenGameFlags extends GameFlags {
  game?: GameName;
}

export interface PlayFlags extends CommonFlags, ChosenGameFlags {
  peer?: string;
  color?: 'black' | 'white' | 'either';
  classic?: boolean;
  encoding?: Encoding;
  computer?: number;
  engine?: string;
  auto?: number;
  ms?: number;
  hall?: string;
  room?: number;
  watch?: boolean;
}

function ipAddress(typed: string): string {
  if (isIp(typed)) return typed;
  throw new InvalidArgumentError('It must be an IPv4 address, such as 127.0.0.1.');
}

/** Rejects an empty value, such as an unset shell variable, which would read as no flag or as the working folder. */
function filled(typed: string): string {
  if (typed.trim()) return typed;
  throw new InvalidArgumentError('It must not be empty.');
}

const name = (typed: string): string => filled(tidy(typed, MAX_NAME));

export const withCommonFlags = (command: Command): Command =>
  command
    .option('--port <n>', 'the UDP port to listen on', wholeNumber(1, 65535))
    .addOption(new Option('--bind <address>', 'use this local address only').env('WUZI_BIND').argParser(ipAddress))
    .option('--phones', 'let browsers on the network join, on TCP at the same port')
    .option('--name <name>', 'the name that others see', name)
    .addOption(languageOption())
    .option('--data-dir <dir>', 'where settings and games are kept', filled);

export function withGameFlags(command: Command): Command {
  command.addOption(choice('--game <name>', 'the game', GAME_NAMES));
  const options = GAME_NAMES.flatMap((game) => GAME_SUPPORT[game].options());
  // Several games may share a flag.
  for (const option of new Map(options.map((each) => [each.long, each])).values()) command.addOption(option);
  return command;
}

/** The flags are added in the order in which `--help` lists them. */
export function withPlayFlags(command: Command): Command {
  withCommonFlags(command)
    .addOption(new Option('--peer <host[:port]>', 'whom to dial').argParser(filled).conflicts(['hall', 'computer']))
    .addOption(choice('--color <side>', 'the side wished for', ['black', 'white', 'either']))
    .addOption(new Option('--classic', 'speak only the six bare messages').conflicts('watch'))
    .addOption(choice('--encoding <name>', 'the text encoding for a classic peer', ENCODINGS));
  return withGameFlags(command)
    .addOption(
      new Option('--computer <level>', `play the computer, at a level from 1 to ${LEVELS}`)
        .argParser(wholeNumber(1, LEVELS))
        .conflicts(['hall', 'watch']),
    )
    .option('--engine <file>', 'with --computer: a Gomocup engine to play in its place', filled)
    .addOption(
      new Option('--auto <level>', 'let the computer play your seat, at that level')
        .argParser(wholeNumber(1, LEVELS))
        .conflicts('watch'),
    )
    .option('--ms <n>', 'with --auto: the most milliseconds for a move', wholeNumber(1, MAX_THINK_MS))
    .option(
      '--hall <host[:port]>',
      'enter a hall, and with no --room its tournaments; WUZI_PASSWORD signs in or registers',
      filled,
    )
    .option('--room <n>', 'sit down, ready, in this room of the hall', wholeNumber(1, MAX_ROOMS))
    .option('--watch', 'watch that room, or the game at --peer');
}

const WISH_BY_COLOR = { black: 'first', white: 'second', either: 'either' } as const;

const flagsOf = (game: GameName): string[] => GAME_SUPPORT[game].options().map((option) => option.attributeName());

/** The game that the flags name, or else the first that takes all the flags that were given. */
function gameNamedBy(flags: ChosenGameFlags): Result<GameName | undefined> {
  const given = GAME_NAMES.flatMap(flagsOf).filter((flag) => flag in withoutUndefined(flags));
  const takers = (flag: string): GameName[] => GAME_NAMES.filter((game) => flagsOf(game).includes(flag));
  const wishes = [...(flags.game ? [[flags.game]] : []), ...given.map(takers)];
  if (wishes.length === 0) return ok(undefined);
  const named = GAME_NAMES.find((game) => wishes.every((games) => games.includes(game)));
  if (named) return ok(named);
  const [[first]] = wishes;
  const [second] = wishes.find((games) => !games.includes(first)) ?? [];
  const [one, other] = GAME_NAMES.filter((game) => game === first || game === second).map(
    (game) => GAMES[game].rules.name,
  );
  return badFlags(`Flags for ${one.en} and for ${other.en} cannot be mixed.`, `${one.zh}和${other.zh}的参数不能混用。`);
}

/** The game's settings, or undefined if no flag chooses or configures a game. */
export function settingsOf(flags: ChosenGameFlags): Result<GameSettings | undefined> {
  const game = gameNamedBy(flags);
  if (!game.ok) return game;
  return game.value ? GAME_SUPPORT[game.value].settingsOf(flags) : ok(undefined);
}

function checkOpponentFlags(flags: PlayFlags, game: GameName | undefined): Result<null> {
  const { classic, peer, hall, room, watch, engine, computer, auto, ms } = flags;
  const suitsClassic = !game || GAMES[game].rules.put !== undefined;
  const suitsEngine = !game || GAME_SUPPORT[game].externalPlayer !== undefined;
  if (classic && !peer) return badFlags('--classic needs --peer.', '--classic 需要同时指定 --peer。');
  if (classic && !suitsClassic) return badFlags('The classic program plays only Gomoku.', '经典程序只能下五子棋。');
  if (engine && !suitsEngine) return badFlags('A Gomocup engine plays only Gomoku.', 'Gomocup 引擎只能下五子棋。');
  if (room && !hall) return badFlags('--room needs --hall.', '--room 需要同时指定 --hall。');
  if (watch && !peer && !room) {
    return badFlags('--watch needs --peer, or --hall with --room.', '--watch 需要 --peer，或 --hall 与 --room。');
  }
  if (engine && !computer) return badFlags('--engine needs --computer.', '--engine 需要同时指定 --computer。');
  if (ms && !auto) return badFlags('--ms needs --auto.', '--ms 需要同时指定 --auto。');
  return DONE;
}

/** The preferences that the flags replace for this run. */
export type Overrides = Partial<Preferences>;

export async function overridesOf(flags: PlayFlags): Promise<Result<Overrides>> {
  const game = gameNamedBy(flags);
  if (!game.ok) return game;
  const opponent = checkOpponentFlags(flags, game.value);
  if (!opponent.ok) return opponent;
  const settings = settingsOf(flags);
  if (!settings.ok) return settings;
  const setUp = game.value && (await GAME_SUPPORT[game.value].readSetUp?.(flags));
  if (setUp?.ok === false) return setUp;
  const { name, lang: language, port, encoding, color, computer, engine, phones } = flags;
  const bot =
    computer === undefined ? undefined : { level: computer, engine: engine && path.resolve(unquoted(engine)) };
  const wish = color && WISH_BY_COLOR[color];
  const forGame = {
    game: settings.value,
    setUp: setUp?.value,
    seat: game.value && GAME_SUPPORT[game.value].seatOf?.(flags),
  };
  return ok(withoutUndefined({ name, port, encoding, bot, language, wish, phones, ...forGame }));
}

/** Identifies the game that these flags start, so that the same flags resume it. Journals store this text. */
export function originOf(flags: PlayFlags): string {
  const { peer, computer, engine, game } = flags;
  const settingFlags = GAME_NAMES.map((name) => GAME_SUPPORT[name].settingFlags(flags));
  return JSON.stringify(Object.assign({ peer, computer, engine, game }, ...settingFlags));
}
