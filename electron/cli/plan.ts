import path from 'node:path';
import type { Preferences } from '../../shared/app/preferences';
import { ok, type Result, refuse } from '../../shared/base/result';
import { USUAL_SIZE } from '../../shared/games/gomoku/board';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { parseJql } from '../../shared/games/junqi/jql';
import { USUAL_JUNQI } from '../../shared/games/junqi/settings';
import type { GameSettings } from '../../shared/games/registry';
import { readInput } from '../records/input';
import type { PlayFlags } from './flags';

const WISHES = { black: 'first', white: 'second', either: 'either' } as const;

/** Without the keys whose flags were not given. */
const given = <T extends object>(values: T): { [Key in keyof T]?: NonNullable<T[Key]> } =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as never;

const misuse = (en: string, zh: string): Result<never> => refuse('bad-flags', en, zh);

/** undefined if no flag says anything about the game. */
function settingsOf({
  game,
  rule,
  size,
  opening,
  clock,
  board,
  open,
  layout,
  untimed,
}: PlayFlags): Result<GameSettings | undefined> {
  const gomoku = given({ rule, size, opening, clock });
  const junqi = given({ board, open, timer: untimed && false });
  const isGomoku = game === 'gomoku' || Object.keys(gomoku).length > 0;
  const isJunqi = game === 'junqi' || Object.keys(junqi).length > 0 || layout !== undefined;
  if (isGomoku && isJunqi)
    return misuse('Flags for Gomoku and for Junqi cannot be mixed.', '五子棋和军棋的参数不能混用。');
  if (rule === 'renju' && (size ?? USUAL_SIZE) !== USUAL_SIZE)
    return misuse('Renju needs --size 15.', '连珠只能使用 --size 15。');
  if (isJunqi) return ok({ ...USUAL_JUNQI, ...junqi });
  return ok(isGomoku ? { ...USUAL_GOMOKU, ...gomoku } : undefined);
}

function checkCompany({ classic, peer, hall, room, watch, engine, computer }: PlayFlags, junqi: boolean): Result<null> {
  if (classic && !peer) return misuse('--classic needs --peer.', '--classic 需要同时指定 --peer。');
  if (classic && junqi) return misuse('The classic program plays only Gomoku.', '经典程序只能下五子棋。');
  if (engine && junqi) return misuse('A Gomocup engine plays only Gomoku.', 'Gomocup 引擎只能下五子棋。');
  if (room && !hall) return misuse('--room needs --hall.', '--room 需要同时指定 --hall。');
  if (watch && !peer && !room)
    return misuse('--watch needs --peer, or --hall with --room.', '--watch 需要 --peer，或 --hall 与 --room。');
  if (engine && !computer) return misuse('--engine needs --computer.', '--engine 需要同时指定 --computer。');
  return ok(null);
}

async function readLayout(file: string | undefined): Promise<Result<string | undefined>> {
  if (file === undefined) return ok(undefined);
  const bytes = await readInput(file);
  return bytes.ok ? parseJql(bytes.value) : bytes;
}

/** The preferences that the flags replace for this run. */
export async function overridesOf(flags: PlayFlags): Promise<Result<Partial<Preferences>>> {
  const game = settingsOf(flags);
  if (!game.ok) return game;
  const company = checkCompany(flags, game.value?.game === 'junqi');
  if (!company.ok) return company;
  const setUp = await readLayout(flags.layout);
  if (!setUp.ok) return setUp;
  const { name, lang, port, encoding, color, computer, engine } = flags;
  const bot = computer === undefined ? undefined : { level: computer, engine: engine && path.resolve(engine) };
  return ok(
    given({
      name,
      port,
      encoding,
      bot,
      language: lang,
      wish: color && WISHES[color],
      game: game.value,
      setUp: setUp.value,
    }),
  );
}

/** Names the game that these flags start, so that the same flags find it again. */
export function originOf(flags: PlayFlags): string {
  const { peer, computer, engine, game, rule, size, opening, clock, board, open, untimed } = flags;
  return JSON.stringify({ peer, computer, engine, game, rule, size, opening, clock, board, open, untimed });
}
