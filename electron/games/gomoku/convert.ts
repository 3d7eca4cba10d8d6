import { ok, type Result } from '../../../shared/base/result';
import { type Text, text } from '../../../shared/base/text';
import { makePoint } from '../../../shared/games/gomoku/board';
import { positionOf } from '../../../shared/games/gomoku/position';
import { readRecords } from '../../../shared/games/gomoku/records/read';
import type { Format, GameRecord } from '../../../shared/games/gomoku/records/record';
import { atGame, placed } from '../../../shared/games/gomoku/records/wording';
import { writeRecords } from '../../../shared/games/gomoku/records/write';
import { forbiddenPoints } from '../../../shared/games/gomoku/renju';
import { decode } from '../../io/decode';
import { readInput } from '../../io/input';

/** A key that has nothing to say is left out. */
function makeJson(record: GameRecord): string {
  const { size, rule, moves, setup, first, players, winner, date } = record;
  const json = JSON.stringify({
    size,
    rule,
    moves,
    setup: setup.black.length + setup.white.length > 0 ? setup : undefined,
    forbidden:
      rule === 'renju' ? forbiddenPoints(positionOf(record)).map((point) => makePoint(size, point)) : undefined,
    first: first === 'white' ? first : undefined,
    players: players.black || players.white ? players : undefined,
    winner: winner ?? undefined,
    date: date ?? undefined,
  });
  return `${json}\n`;
}

/** In a collection each note is given once, with the first game that it concerns. */
function notesOf(records: GameRecord[]): Text[] {
  if (records.length === 1) return records[0].notes;
  const seen = new Map<string, { note: Text; game: number; more: number }>();
  for (const [index, { notes }] of records.entries()) {
    for (const note of notes) {
      const earlier = seen.get(note.en);
      if (earlier) earlier.more++;
      else seen.set(note.en, { note, game: index + 1, more: 0 });
    }
  }
  return [...seen.values()].map(({ note, game, more }) => {
    const { en, zh } = atGame(game);
    return placed(more > 0 ? text(`${en} and ${more} more`, `${zh}及另外 ${more} 局`) : text(en, zh), note);
  });
}

/** `file` is `-` for standard input. */
export async function convert(
  file: string,
  to: 'json' | Format,
): Promise<Result<{ output: Uint8Array | string; notes: Text[] }>> {
  const bytes = await readInput(file);
  if (!bytes.ok) return bytes;
  const records = readRecords(bytes.value, decode);
  if (!records.ok) return records;
  const output = to === 'json' ? ok(records.value.map(makeJson).join('')) : writeRecords(records.value, to);
  return output.ok ? ok({ output: output.value, notes: notesOf(records.value) }) : output;
}
