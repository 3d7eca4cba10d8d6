import path from 'node:path';
import type { Preferences } from '../../shared/app/preferences';
import { ok, type Result } from '../../shared/base/result';
import { GAME_NAMES, GAMES, type GameName, type GameSettings } from '../../shared/games/registry';
import { GAME_SUPPORT } from '../games/registry';
import { badFlags, unquoted, withoutUndefined } from '../io/options';
import type { ChosenGameFlags, PlayFlags } from './flags';

const WISHES = { black: 'first', white: 'second', either: 'either' } as const;

/** The one game that the flags name or configure, if any. */
function gameNamedBy(flags: ChosenGameFlags): Result<GameName | undefined> {
  const named = GAME_NAMES.filter((game) => game === flags.game || GAME_SUPPORT[game].hasFlags(flags));
  if (named.length < 2) return ok(named.at(0));
  const [one, other] = named.map((game) => GAMES[game].rules.name);
  return badFlags(`Flags for ${one.en} and for ${other.en} cannot be mixed.`, `${one.zh}和${other.zh}的参数不能混用。`);
}

/** undefined if the flags say nothing of the game. */
export function settingsOf(flags: ChosenGameFlags): Result<GameSettings | undefined> {
  const game = gameNamedBy(flags);
  if (!game.ok) return game;
  return game.value ? GAME_SUPPORT[game.value].settingsOf(flags) : ok(undefined);
}

function checkOpponentFlags(flags: PlayFlags, game: GameName | undefined): Result<null> {
  const { classic, peer, hall, room, watch, engine, computer } = flags;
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
  return ok(null);
}

async function gameOverrides(flags: PlayFlags, game: GameName | undefined): Promise<Result<Partial<Preferences>>> {
  if (!game) return ok({});
  const support = GAME_SUPPORT[game];
  const settings = support.settingsOf(flags);
  if (!settings.ok) return settings;
  const setUp = (await support.readSetUp?.(flags)) ?? ok(undefined);
  return setUp.ok ? ok(withoutUndefined({ game: settings.value, setUp: setUp.value })) : setUp;
}

/** The preferences that the flags replace for this run. */
export async function overridesOf(flags: PlayFlags): Promise<Result<Partial<Preferences>>> {
  const game = gameNamedBy(flags);
  if (!game.ok) return game;
  const opponent = checkOpponentFlags(flags, game.value);
  if (!opponent.ok) return opponent;
  const forGame = await gameOverrides(flags, game.value);
  if (!forGame.ok) return forGame;
  const { name, lang, port, encoding, color, computer, engine } = flags;
  const bot =
    computer === undefined ? undefined : { level: computer, engine: engine && path.resolve(unquoted(engine)) };
  const wish = color && WISHES[color];
  return ok({
    ...withoutUndefined({ name, port, encoding, bot, language: lang, wish, phones: flags.phones }),
    ...forGame.value,
  });
}

/** Identifies the game that these flags start, so that the same flags resume it. Journals store this text. */
export function originOf(flags: PlayFlags): string {
  const { peer, computer, engine, game } = flags;
  const settingFlags = GAME_NAMES.map((name) => GAME_SUPPORT[name].settingFlags(flags));
  return JSON.stringify(Object.assign({ peer, computer, engine, game }, ...settingFlags));
}
