// Compares the Junqi rules with a folder of reference data: npx tsx tools/junqi/reference.ts FOLDER
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { boardOf, type JunqiBoard, placeOf, stationAt } from '../../shared/games/junqi/board';
import { makeJql, parseJql } from '../../shared/games/junqi/jql';
import { junqi } from '../../shared/games/junqi/junqi';
import { movesOf } from '../../shared/games/junqi/movement';
import { kindOf, PIECES, type Side } from '../../shared/games/junqi/piece';
import { USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import type { Pieces } from '../../shared/games/junqi/state';
import type { Seat } from '../../shared/games/seat';
import { type FourGame, fourGameFault } from './reference-four';

type SideLetter = 'S' | 'N';
type BoardKey = 'A' | 'B';
type ReferenceBoard = Record<'stations' | 'camps' | 'headquarters' | 'roads' | 'rails', string[]> & {
  lines: string[][];
};
type ReferencePosition = {
  id: string;
  board: BoardKey;
  side: SideLetter;
  pieces: Record<string, string>;
  moves: string[];
};
type LayoutFile = { grid: (string | null)[][] | null; legal: boolean; faults: string[] };
interface ReferenceGame {
  id: string;
  board: BoardKey;
  layouts: Record<SideLetter, string>;
  first: SideLetter;
  turns: string[];
  end: { loser: SideLetter | null; reason: string };
}

const folder = process.argv[2];
if (!folder) {
  console.error('Name the folder that holds boards.json, moves.jsonl, games.jsonl, four/ and layouts/.');
  process.exit(2);
}

const NAMES = { A: 'standard', B: 'cross' } as const;
const read = (name: string) => readFileSync(join(folder, name), 'utf8');
const entries = <T>(name: string) => Object.entries<T>(JSON.parse(read(name)));
const rows = <T extends { id: string }>(name: string) =>
  read(name)
    .trim()
    .split('\n')
    .map((line): T => JSON.parse(line))
    .map((row): [string, T] => [row.id, row]);
const sameSet = (a: Iterable<string>, b: Iterable<string>) => isDeepStrictEqual([...a].sort(), [...b].sort());
const undirected = (paths: string[][]) => paths.map((path) => [path.join(), [...path].reverse().join()].sort()[0]);
const sideOf = (letter: string): Side => (letter === 'S' ? 'south' : 'north');

function boardFault(plan: ReferenceBoard, key: string): string | undefined {
  const board = boardOf(NAMES[key as BoardKey]);
  return (
    (['stations', 'camps', 'headquarters'] as const).find((part) => !sameSet(board[part], plan[part])) ??
    (['roads', 'rails'] as const).find(
      (part) => !sameSet(undirected(board[part]), undirected(plan[part].map((edge) => edge.split('-')))),
    ) ??
    (sameSet(undirected(board.lines), undirected(plan.lines)) ? undefined : 'lines')
  );
}

function positionFault({ board, side, pieces: given, moves }: ReferencePosition): string | undefined {
  const pieces: Pieces = {};
  for (const [id, [letter, symbol]] of Object.entries(given))
    pieces[id] = { id, side: sideOf(letter), kind: kindOf(symbol) };
  const ours = movesOf({ game: 'junqi', board: NAMES[board], pieces, faceDown: [], moves: [] }, sideOf(side)).map(
    (move) => move.join('-'),
  );
  return sameSet(ours, moves) ? undefined : `we have ${ours.join(' ')}`;
}

const halfTurn = ({ width, height }: JunqiBoard, turn: string): string =>
  turn.replace(/[a-q]\d+/g, (station) => stationAt(width + 1 - placeOf(station).x, height + 1 - placeOf(station).y));

/** Our south always opens, so a game that north opened is played with the board turned round. */
function gameFault({ id, board, layouts, first, turns, end }: ReferenceGame): string | undefined {
  const letters: SideLetter[] = first === 'S' ? ['S', 'N'] : ['N', 'S'];
  const acts = [
    ...letters.map((letter) => deployMove(layouts[letter], '0'.repeat(32))),
    ...turns.map((turn) => (first === 'S' ? turn : halfTurn(boardOf(NAMES[board]), turn))),
    // The records leave out the timeout that ends a game.
    ...(end.reason === 'timeouts' ? ['timeout'] : []),
  ];
  let state = junqi.start({ ...USUAL_JUNQI, board: NAMES[board] }, 0);
  for (const [index, act] of acts.entries()) {
    const seat = (index % 2) as Seat;
    let text = act;
    if (index >= 2 && act !== 'timeout') {
      const step = junqi.judge(state, seat, act.split(' ')[0], Math.random);
      if (!step.ok) return `${act}: ${step.problem.en}`;
      text = step.value;
      if (text.replace(/ (flag|end):.*/, '') !== act) return `${act}: we judge ${text}`;
    }
    const after = junqi.apply(state, { seat, text });
    if (!after.ok) return `${act}: ${after.problem.en}`;
    state = after.value;
  }
  // The records have one word for a side without a mobile piece and a side without a move.
  const outcome = junqi.outcome(state);
  const ours = outcome && {
    loser: outcome.winners.length === 0 ? null : letters[1 - outcome.winners[0]],
    reason: outcome.reason.replace('immobile', 'no-move'),
  };
  // A record may show a resignation by a side that is shut in, which has already lost by our rules.
  if (end.reason === 'resign' && isDeepStrictEqual(ours, { loser: end.loser, reason: 'no-move' })) {
    console.log(`Junqi game ${id}: the loser resigned with no legal move left`);
    return undefined;
  }
  const theirs = ['flag', 'no-move', 'timeouts'].includes(end.reason) ? end : null;
  return isDeepStrictEqual(ours, theirs) ? undefined : `ends ${JSON.stringify(ours)}, not ${JSON.stringify(end)}`;
}

function layoutFault({ grid, legal, faults }: LayoutFile, file: string): string | undefined {
  const bytes = readFileSync(join(folder, 'layouts', file));
  const layout = parseJql(bytes);
  if (!layout.ok) return faults.includes(layout.problem.code) ? undefined : layout.problem.en;
  if (!legal) return `accepted despite ${faults}`;
  const names = [...layout.value].map(kindOf).map((kind) => kind && PIECES[kind].name.en.toLowerCase());
  if (!isDeepStrictEqual(names, grid?.flat())) return `read as ${layout.value}`;
  return bytes.equals(makeJql(layout.value)) ? undefined : 'written back differently';
}

function compare<T>(what: string, cases: [string, T][], faultOf: (item: T, id: string) => string | undefined): void {
  const faults = cases.flatMap(([id, item]) => {
    const fault = faultOf(item, id);
    return fault ? [`  ${id}: ${fault}`] : [];
  });
  console.log([`Junqi ${what}: ${cases.length - faults.length} of ${cases.length} agree`, ...faults].join('\n'));
  if (faults.length > 0 || cases.length === 0) process.exitCode = 1;
}

compare('boards', entries<ReferenceBoard>('boards.json'), boardFault);
compare('move lists', rows<ReferencePosition>('moves.jsonl'), positionFault);
compare('games', rows<ReferenceGame>('games.jsonl'), gameFault);
compare('games for four', rows<FourGame>('four/games.jsonl'), fourGameFault);
compare('layout files', entries<LayoutFile>('layouts/expected.json'), layoutFault);
