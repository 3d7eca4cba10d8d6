import { gzipSync } from 'node:zlib';
import { seeded } from '../../shared/base/random';
import { makePoint, USUAL_SIZE } from '../../shared/games/gomoku/board';

/* Files of the size and shape of players' largest, the same at every run. */

const POINTS = USUAL_SIZE ** 2;
const CENTRE = (POINTS - 1) / 2;
const HEADER = Buffer.from(`ff52656e4c6962ff0304${'ff'.repeat(10)}`, 'hex');
const [SIBLING, NO_CHILD, EXTENDED] = [0x80, 0x40, 0x01];
const LABELS = 'abcdefgh';

/** A RenLib library whose every position has one to four replies. A label makes a move six bytes instead of two. */
export function makeLibrary(moves: number, labelled: boolean): Uint8Array {
  const random = seeded(1);
  const below = (limit: number): number => Math.floor(random() * limit);
  const bytes = new Uint8Array(HEADER.length + moves * (labelled ? 6 : 2));
  const taken = new Uint8Array(POINTS);
  let end = HEADER.length;
  bytes.set(HEADER);

  function writeBranch(point: number, size: number, hasSibling: boolean): void {
    bytes[end++] = 16 * Math.floor(point / USUAL_SIZE) + (point % USUAL_SIZE) + 1;
    bytes[end++] = (hasSibling ? SIBLING : 0) | (size === 1 ? NO_CHILD : 0) | (labelled ? EXTENDED : 0);
    if (labelled) {
      bytes[end + 1] = 1;
      bytes[end + 2] = LABELS.charCodeAt(below(LABELS.length));
      end += 4;
    }
    taken[point] = 1;
    let reply = below(POINTS);
    let left = size - 1;
    for (let replies = Math.min(left, 1 + below(4)); replies > 0; replies--) {
      do reply = (reply + 1) % POINTS;
      while (taken[reply]);
      const share = Math.ceil(left / replies);
      writeBranch(reply, share, replies > 1);
      left -= share;
    }
    taken[point] = 0;
  }

  writeBranch(CENTRE, moves, false);
  return bytes;
}

/** A gzipped RenjuNet database. Its games have 20 to 69 moves, each near the one before. */
export function makeDatabase(games: number): Uint8Array {
  const random = seeded(2);
  const below = (limit: number): number => Math.floor(random() * limit);
  const names = Array.from({ length: POINTS }, (_, point) => makePoint(USUAL_SIZE, point));
  const list = (count: number, make: (id: number) => string): string =>
    Array.from({ length: count }, (_, id) => make(id)).join('\n');
  const [players, events] = [games / 25, games / 50];

  function moves(): string {
    const played = new Set([names[CENTRE]]);
    for (let point = CENTRE, length = 20 + below(50); played.size < length; played.add(names[point])) {
      point = (point + USUAL_SIZE * (below(3) - 1) + below(3) - 1 + POINTS) % POINTS;
    }
    return [...played].join(' ');
  }

  const game = (id: number): string =>
    `<game id="${id}" publisher="1" tournament="${below(events)}" round="${below(9)}" rule="1" ` +
    `black="${below(players)}" white="${below(players)}" bresult="${below(3) / 2}" opening="7" alt="g8" swap="R">\n` +
    `<move>${moves()}</move>\n</game>`;
  const xml = `<?xml version="1.0"?>
<database version="1.0">
<rules><rule id="1" name="RIF" category="1"/></rules>
<players>${list(players, (id) => `<player id="${id}" name="Jüri" surname="Player${id}"/>`)}</players>
<tournaments>${list(events, (id) => `<tournament id="${id}" name="Cup ${id}" start="2020-01-01"/>`)}</tournaments>
<games>${list(games, game)}</games>
</database>`;
  return gzipSync(xml, { level: 1 });
}
