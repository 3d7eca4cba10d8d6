import { read } from '../../electron/games/gomoku/reader';
import { leftOutOfMainLine, recordOfTree } from '../../shared/games/gomoku/records/projection';
import { treeAt, treesOf } from '../../shared/games/gomoku/tree/collection';

/** Each game's main line, with the notes on its reading and on what the line leaves out. */
function recordsOf({ collection, notes }) {
  const records = treesOf(collection).map((tree) => ({ ...recordOfTree(tree), notes: leftOutOfMainLine(tree) }));
  for (const { text, games } of notes) {
    for (const game of games.length > 0 ? games : records.keys()) records[game].notes.push(text);
  }
  return records;
}

/** Each game's main line, or the refusal. */
export function readGames(input, options = {}) {
  const reading = read(input, options);
  return reading.ok ? { ok: true, value: recordsOf(reading.value) } : reading;
}

/** What must be readable, with its first game's tree and its notes in English. */
export function open(input, options = {}) {
  const reading = read(input, options);
  if (!reading.ok) throw new Error(reading.problem.en);
  const { collection, notes } = reading.value;
  return { ...reading.value, tree: treeAt(collection, 0), notes: notes.map(({ text }) => text.en) };
}

export const hex = (digits) => Buffer.from(digits.replaceAll(' ', ''), 'hex');

export const library = (nodes) => hex(`ff52656e4c6962ff 0304 ${'ff'.repeat(10)} ${nodes}`);
