import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_NAME, tidy } from '../../shared/base/schema';
import { LANGUAGES, type Language } from '../../shared/base/text';
import { ENCODINGS, type Encoding } from '../../shared/base/world';
import { LEVELS } from '../../shared/games/bot';
import { MAX_SIZE, MIN_SIZE, RULES, type Rule } from '../../shared/games/gomoku/board';
import {
  type GomokuSettings,
  MAX_INCREMENT_SECONDS,
  MAX_MINUTES,
  OPENINGS,
  type Opening,
} from '../../shared/games/gomoku/settings';
import { BOARD_NAMES, type BoardName } from '../../shared/games/junqi/board';
import { GAME_NAMES, type GameName } from '../../shared/games/registry';
import { isIp } from '../../shared/link/address';
import { MAX_ROOMS } from '../../shared/protocol/hall';

export interface PlaceFlags {
  port?: number;
  bind?: string;
  name?: string;
  lang?: Language;
  dataDir?: string;
}

export interface PlayFlags extends PlaceFlags {
  peer?: string;
  color?: 'black' | 'white' | 'either';
  classic?: boolean;
  encoding?: Encoding;
  rule?: Rule;
  size?: number;
  opening?: Opening;
  clock?: GomokuSettings['clock'];
  computer?: number;
  engine?: string;
  game?: GameName;
  board?: BoardName;
  layout?: string;
  open?: boolean;
  untimed?: boolean;
  hall?: string;
  room?: number;
  watch?: boolean;
}

export const wholeNumber = (least: number, most: number) => (typed: string) => {
  if (/^\d+$/.test(typed) && Number(typed) >= least && Number(typed) <= most) return Number(typed);
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
};

function ipAddress(typed: string): string {
  if (isIp(typed)) return typed;
  throw new InvalidArgumentError('It must be an IPv4 address, such as 127.0.0.1.');
}

/** An unset shell variable must not pass for an absent flag, or for the working folder. */
function filled(typed: string): string {
  if (typed.trim()) return typed;
  throw new InvalidArgumentError('It must not be empty.');
}

const name = (typed: string): string => filled(tidy(typed, MAX_NAME));

function clock(typed: string): GomokuSettings['clock'] {
  const [, minutes, seconds] = (/^(\d*\.?\d+)\+(\d+)$/.exec(typed.replace(/\s/g, '')) ?? []).map(Number);
  if (minutes > 0 && minutes <= MAX_MINUTES && seconds <= MAX_INCREMENT_SECONDS) return { minutes, seconds };
  throw new InvalidArgumentError(
    `It must be MINUTES+SECONDS, such as 10+5, at most ${MAX_MINUTES}+${MAX_INCREMENT_SECONDS}.`,
  );
}

const choice = (flags: string, help: string, choices: readonly string[]): Option =>
  new Option(flags, help).choices(choices);

export const languageOption = (): Option =>
  choice('--lang <language>', 'the language (default: the system’s)', LANGUAGES);

export const withPlaceFlags = (command: Command): Command =>
  command
    .option('--port <n>', 'the UDP port to listen on', wholeNumber(1, 65535))
    .addOption(new Option('--bind <address>', 'use this local address only').env('WUZI_BIND').argParser(ipAddress))
    .option('--name <name>', 'the name that others see', name)
    .addOption(languageOption())
    .option('--data-dir <dir>', 'where settings and games are kept', filled);

export const withPlayFlags = (command: Command): Command =>
  withPlaceFlags(command)
    .addOption(new Option('--peer <host[:port]>', 'whom to dial').argParser(filled).conflicts(['hall', 'computer']))
    .addOption(choice('--color <side>', 'the side wished for', ['black', 'white', 'either']))
    .addOption(
      new Option('--classic', 'speak only the six bare messages').conflicts([
        'watch',
        'rule',
        'size',
        'opening',
        'clock',
      ]),
    )
    .addOption(choice('--encoding <name>', 'the text encoding for a classic peer', ENCODINGS))
    .addOption(choice('--game <name>', 'the game', GAME_NAMES))
    .addOption(choice('--rule <name>', 'Gomoku: the rule', RULES))
    .option('--size <n>', `Gomoku: the size of the board, ${MIN_SIZE} to ${MAX_SIZE}`, wholeNumber(MIN_SIZE, MAX_SIZE))
    .addOption(choice('--opening <name>', 'Gomoku: the opening', OPENINGS))
    .option('--clock <minutes+seconds>', 'Gomoku: the time for each, and the increment', clock)
    .addOption(choice('--board <name>', 'Junqi: the board', BOARD_NAMES))
    .option('--layout <file>', 'Junqi: your layout, as a .jql file')
    .option('--open', 'Junqi: show both armies')
    .option('--untimed', 'Junqi: no turn timer')
    .addOption(
      new Option('--computer <level>', `play the computer, at a level from 1 to ${LEVELS}`)
        .argParser(wholeNumber(1, LEVELS))
        .conflicts(['hall', 'watch']),
    )
    .option('--engine <file>', 'with --computer: a Gomocup engine to play in its place', filled)
    .option('--hall <host[:port]>', 'enter a hall; WUZI_PASSWORD signs in or registers', filled)
    .option('--room <n>', 'sit down, ready, in this room of the hall', wholeNumber(1, MAX_ROOMS))
    .option('--watch', 'watch that room, or the game at --peer');
