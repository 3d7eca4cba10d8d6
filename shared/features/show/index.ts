import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { call, Typed } from '../../app/feature';
import { DONE, parseValue, type Result, refuse, TokenBucket, whole } from '../../base';
import { NOT_CONNECTED } from '../../client/outbox';
import { recordOfTable } from '../../games/gomoku/records/table-record';
import type { Link } from '../../link/link';
import { makeClientMessage } from '../../protocol/messages';
import { PRESENCES, SHARED_STEPS, type Shown } from '../../protocol/show';
import type { Peer } from '../../server/peer';
import { MOVED_ON, Showing } from '../../server/showing';
import { gameId } from '../../table/header';
import { TOO_FAST } from '../../table/ruling';
import { isDeserted, isOver, type Table } from '../../table/table';
import { viewTable } from '../../table/view';
import { SharedLine } from './shared-line';

/** Enough for an arrow key that is held down. */
const POINT_RATE = { burst: 100, perSecond: 40 };

const NOT_TOGETHER = refuse(
  'not-together',
  'You can study a game together once it is over, while both of you are at the table.',
  '对局结束且双方都还在桌旁时，才能一起复盘。',
);

const Pointed = v.object({ revision: whole(0), point: Typed });
type Pointed = v.InferOutput<typeof Pointed>;

type Side = 'host' | 'guest';

const isOpenToStudy = (table: Table): boolean => isOver(table) && !isDeserted(table);

/**
 * The board that is on show to this player: their hall's lesson, or the game that they go over with their opponent. The
 * machine that refereed that game shows it, to the `guests`.
 */
export function showFeature(
  { world, sessions, changed }: Needs<'world' | 'sessions' | 'changed'>,
  guests: () => Peer<Link>[],
) {
  const rate = new TokenBucket(world, POINT_RATE);
  let together: { game: string; line: SharedLine; showing: Showing; away: Set<Side> } | null = null;

  /** The finished game that we have refereed for a guest, if both are still at its table. */
  function finishedTable(): Table | null {
    const { current } = sessions;
    const table = current?.kind === 'hosted' && current.remotes.length > 0 ? current.client.table : null;
    return table && isOpenToStudy(table) ? table : null;
  }

  function follow(): void {
    const table = finishedTable();
    if (together && (!table || gameId(table.header) !== together.game)) {
      together.showing.stop();
      together = null;
    }
    together?.showing.flush();
  }

  function open(): void {
    const table = finishedTable();
    const record = table && recordOfTable(viewTable(table, null, table.at));
    if (!table || !record) return;
    const showing = new Showing(world, () => guests().map((peer) => ({ peer })));
    together ??= { game: gameId(table.header), line: new SharedLine(record), showing, away: new Set() };
    together.away.clear();
    together.showing.show(together.line.frame);
    together.showing.callBack();
  }

  /** A step is taken whatever the other player has just done. A move must be meant for the position on show. */
  function apply({ revision, point }: Pointed, side: Side): Result<null> {
    const step = parseValue(v.picklist(SHARED_STEPS), point);
    follow();
    if (step === 'open') open();
    const presence = parseValue(v.picklist(PRESENCES), point);
    if (!together) return presence ? DONE : NOT_TOGETHER;
    const { line, showing, away } = together;
    if (presence === 'away') away.add(side);
    else away.delete(side);
    if (step) line.step(step);
    const done = step || presence ? DONE : showing.isCurrent(revision) ? line.play(point) : MOVED_ON;
    showing.show({ ...line.frame, ...(away.size > 0 && { isAlone: true }) });
    changed();
    return done;
  }

  function send(pointed: Pointed): Result<null> {
    const connection = sessions.current?.connection;
    if (!connection) return apply(pointed, 'host');
    if (!connection.isConnected) return NOT_CONNECTED;
    connection.send(makeClientMessage({ verb: 'Point', ...pointed }));
    return DONE;
  }

  /** Whatever the far end says, nothing covers a game that is being played, or a request that awaits an answer. */
  function shown(): Shown | null {
    const { current } = sessions;
    if (!current || current.connection?.isOver) return null;
    const { table, seat } = current.client;
    const isBusy = table && seat !== null && (!isOver(table) || table.offer !== null);
    return isBusy ? null : (current.connection?.shown ?? together?.showing.view() ?? null);
  }

  return {
    pointed(peer: Peer<Link>, pointed: Pointed): void {
      const done = rate.take() ? apply(pointed, 'guest') : TOO_FAST;
      if (!done.ok) peer.send({ verb: 'Refuse', problem: done.problem, about: 'point' });
    },
    calls: {
      /** An answer, a move, or one of `SHARED_STEPS` or `PRESENCES`. */
      point: call(Pointed, send),
    },
    state: () => ({ shown: shown() }),
    follow,
  };
}
