import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_NAME, tidy } from '../../shared/base/schema';
import type { Language } from '../../shared/base/text';
import { ENCODINGS, type Encoding } from '../../shared/base/world';
import { LEVELS } from '../../shared/games/bot';
import { GAME_NAMES, type GameName } from '../../shared/games/registry';
import { isIp } from '../../shared/link/address';
import { MAX_ROOMS } from '../../shared/protocol/hall';
import { GAME_SUPPORT, type GameFlags } from '../games/registry';
import { choice, languageOption, wholeNumber } from '../io/options';

export interface PlaceFlags {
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

export interface PlayFlags extends PlaceFlags, ChosenGameFlags {
  peer?: string;
  color?: 'black' | 'white' | 'either';
  classic?: boolean;
  encoding?: Encoding;
  computer?: number;
  engine?: string;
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

export const withPlaceFlags = (command: Command): Command =>
  command
    .option('--port <n>', 'the UDP port to listen on', wholeNumber(1, 65535))
    .addOption(new Option('--bind <address>', 'use this local address only').env('WUZI_BIND').argParser(ipAddress))
    .option('--phones', 'let browsers on the network join, on TCP at the same port')
    .option('--name <name>', 'the name that others see', name)
    .addOption(languageOption())
    .option('--data-dir <dir>', 'where settings and games are kept', filled);

const withPeerFlags = (command: Command): Command =>
  command
    .addOption(new Option('--peer <host[:port]>', 'whom to dial').argParser(filled).conflicts(['hall', 'computer']))
    .addOption(choice('--color <side>', 'the side wished for', ['black', 'white', 'either']))
    .addOption(new Option('--classic', 'speak only the six bare messages').conflicts('watch'))
    .addOption(choice('--encoding <name>', 'the text encoding for a classic peer', ENCODINGS));

export function withGameFlags(command: Command): Command {
  command.addOption(choice('--game <name>', 'the game', GAME_NAMES));
  for (const option of GAME_NAMES.flatMap((game) => GAME_SUPPORT[game].options())) command.addOption(option);
  return command;
}

const withComputerAndHallFlags = (command: Command): Command =>
  command
    .addOption(
      new Option('--computer <level>', `play the computer, at a level from 1 to ${LEVELS}`)
        .argParser(wholeNumber(1, LEVELS))
        .conflicts(['hall', 'watch']),
    )
    .option('--engine <file>', 'with --computer: a Gomocup engine to play in its place', filled)
    .option(
      '--hall <host[:port]>',
      'enter a hall, and with no --room its tournaments; WUZI_PASSWORD signs in or registers',
      filled,
    )
    .option('--room <n>', 'sit down, ready, in this room of the hall', wholeNumber(1, MAX_ROOMS))
    .option('--watch', 'watch that room, or the game at --peer');

export function withPlayFlags(command: Command): Command {
  // In the order in which `--help` lists them.
  for (const addFlags of [withPlaceFlags, withPeerFlags, withGameFlags, withComputerAndHallFlags]) addFlags(command);
  return command;
}
