import { ok, type Result, type Text, text } from '../../../shared/base';
import { makePoint } from '../../../shared/games/gomoku/board';
import { hasSetup, positionOf } from '../../../shared/games/gomoku/position';
import { leftOutOfMainLine, recordOfTree } from '../../../shared/games/gomoku/records/projection';
import type { Format, GameRecord, Note } from '../../../shared/games/gomoku/records/record';
import { sgfChunks } from '../../../shared/games/gomoku/records/sgf-write';
import { atGame, placed } from '../../../shared/games/gomoku/records/wording';
import { cannotHoldGames, writeRecords } from '../../../shared/games/gomoku/records/write';
import { forbiddenPoints } from '../../../shared/games/gomoku/renju';
import { type Tree, treesOf } from '../../../shared/games/gomoku/tree/collection';
import type { Conversion } from '../support';
import { read } from './reader';

export type TargetFormat = 'json' | Format;

/** One line of JSON for a game, without the keys whose values are empty or the default. */
function makeJson(record: GameRecord): string {
  const { size, rule, moves, setup, first, players, winner, date, opening, offers } = record;
  const json = JSON.stringify({
    size,
    rule,
    moves,
    setup: hasSetup(record) ? setup : undefined,
    forbidden:
      rule === 'renju' ? forbiddenPoints(positionOf(record)).map((point) => makePoint(size, point)) : undefined,
    first: first === 'white' ? first : undefined,
    players: players.black || players.white ? players : undefined,
    winner: winner ?? undefined,
    date: date ?? undefined,
    opening,
    offers,
  });
  return `${json}\n`;
}

/** In a file of several games, a note is prefixed with the first game that it concerns and the count of the others. */
function wordsOf({ text: note, games }: Note, isCollection: boolean): Text {
  if (!isCollection || games.length === 0) return note;
  const { en, zh } = atGame(games[0] + 1);
  const more = games.length - 1;
  return placed(more > 0 ? text(`${en} and ${more} more`, `${zh}及另外 ${more} 局`) : text(en, zh), note);
}

function notesOnMainLines(trees: Tree[]): Note[] {
  const notes = new Map<Text, Note>();
  for (const tree of trees) {
    for (const note of leftOutOfMainLine(tree)) {
      if (!notes.has(note)) notes.set(note, { text: note, games: [] });
      notes.get(note)?.games.push(tree.game);
    }
  }
  return [...notes.values()];
}

/** Made piece by piece as it is written, since a library's SGF is many times its size. */
type Output = Conversion['output'];

function* piecesOf(trees: Tree[], to: 'json' | 'sgf'): Output {
  for (const tree of trees) yield* to === 'sgf' ? sgfChunks(tree) : [makeJson(recordOfTree(tree))];
}

function outputOf(trees: Tree[], to: TargetFormat): Result<Output> {
  if (to === 'json' || to === 'sgf') return ok(piecesOf(trees, to));
  if (trees.length > 1) return cannotHoldGames(to, trees.length);
  const written = writeRecords([recordOfTree(trees[0])], to);
  return written.ok ? ok([written.value]) : written;
}

export function convertRecord(bytes: Uint8Array, to: TargetFormat, encoding?: string): Result<Conversion> {
  const reading = read(bytes, { encoding });
  if (!reading.ok) return reading;
  const trees = treesOf(reading.value.collection);
  const output = outputOf(trees, to);
  if (!output.ok) return output;
  const notes = [...reading.value.notes, ...(to === 'sgf' ? [] : notesOnMainLines(trees))];
  return ok({ output: output.value, notes: notes.map((note) => wordsOf(note, trees.length > 1)) });
}
