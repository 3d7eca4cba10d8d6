import { ok, type Result, refuse } from '../../../shared/base';
import { readJgs } from '../../../shared/games/junqi/jgs-game';
import { codec } from '../../io/codec';
import type { Conversion } from '../support';

const onlyJson = (to: string) =>
  refuse(
    'cannot-hold',
    `A Junqi replay cannot be written as ${to}, which is a format for Gomoku. Use --to json.`,
    `军棋复盘不能写成 ${to}，那是五子棋的格式。请用 --to json。`,
  );

export function convertReplay(bytes: Uint8Array, to: string): Result<Conversion> {
  const game = readJgs(bytes, codec);
  if (!game.ok) return game;
  if (to !== 'json') return onlyJson(to);
  const { settings, players, moves, outcome } = game.value;
  const winner = outcome?.winners.map((seat) => players[seat].side).join('-') || null;
  return ok({ output: [`${JSON.stringify({ game: settings.game, moves, winner })}\n`], notes: [] });
}
