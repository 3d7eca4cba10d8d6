import { ok, type Problem, problem, type Result } from '../../base/result';
import { clip } from '../../base/text';
import type { Time } from '../../base/world';
import type { ConnectionView } from '../../client/connection';
import { Replica } from '../../client/replica';
import type { Seat } from '../../games/seat';
import type { Address } from '../../link/address';
import type { Channel } from '../../link/channel';
import type { ClassicMessage, ClassicStone } from '../../protocol/classic';
import { makeRequest } from '../../protocol/table';
import type { TableHost } from '../../server/table-host';
import { type Action, MAX_CHAT, type TableEvent } from '../../table/event';
import { GUEST, HOST } from '../../table/match';
import { hasStepped, type Table } from '../../table/table';
import { type Opponent, seatLocally } from './opponent';

/** Within this time the winning stone again is a repeated datagram, not the opening of a new game. */
const ECHO_MS = 3000;

const FALSE_CLAIM = problem(
  'false-claim',
  'The other side claims a win, but this board shows no five in a row.',
  '对方宣称获胜，但本方棋盘上并没有五子连珠。',
);
const SAME_COLOR = problem(
  'same-color',
  'You have both picked the same colour. One of you must leave and pick the other.',
  '双方选了同一种颜色，请一方退出后改选另一种。',
);

const colorOf = ({ header }: Table, seat: Seat): ClassicStone['color'] => (header.first === seat ? 'black' : 'white');

export interface ClassicOptions {
  time: Time;
  send(message: ClassicMessage, to: Address): void;
  report(problem: Problem): void;
}

/** The classic program: its six messages become requests from its seat, and our events become its messages. */
export class ClassicOpponent implements Opponent {
  readonly status: ConnectionView = { link: 'connected' };
  private readonly channel: Channel;

  constructor(
    private readonly options: ClassicOptions,
    private readonly host: TableHost,
    readonly address: Address,
  ) {
    const replica = new Replica(options.time);
    this.channel = seatLocally(host, GUEST, (message) => {
      const update = replica.receive(message);
      if (update?.kind === 'event') this.tell(update.event, update.table);
    });
  }

  receive(message: ClassicMessage): void {
    const hasWon = this.host.table.outcome?.winners.includes(GUEST);
    if (message.verb === 'Put') this.receiveStone(message);
    if (message.verb === 'Talk') this.request({ kind: 'talk', text: clip(message.text, MAX_CHAT) });
    if (message.verb === 'ReSet') this.request({ kind: 'offer', offer: 'undo' });
    if (message.verb === 'OkSet') this.request({ kind: 'accept', offer: 'undo' });
    if (message.verb === 'Exit') this.request({ kind: 'leave' });
    if (message.verb === 'Lose' && !hasWon) this.options.report(FALSE_CLAIM);
  }

  /** A new game needs no consent: clearing the board opens it, and so does Black's next stone. */
  intercept(action: Action): Result<null> | null {
    const { host } = this;
    const isRematch = action.kind === 'offer' && action.offer === 'rematch';
    const isFirstStone = action.kind === 'move' && colorOf(host.table, HOST) === 'black';
    if (!host.table.outcome || !(isRematch || isFirstStone)) return null;
    this.openNextGame();
    return action.kind === 'move' ? host.impose(action, HOST) : ok(null);
  }

  close(): void {}

  /** The program names no position, so its messages are taken as meant for the present one. */
  private request(action: Action): void {
    const { table } = this.host;
    this.channel.send(makeRequest({ action, revision: table.revision }, table));
  }

  private receiveStone({ color, move }: ClassicStone): void {
    const { table, at, journal } = this.host;
    if (color !== colorOf(table, GUEST)) {
      const isTheirFirstStone = table.header.number === 1 && !hasStepped(table, GUEST);
      if (isTheirFirstStone) this.options.report(SAME_COLOR);
      return;
    }
    const last = journal.events.findLast(({ kind }) => kind === 'move');
    const isEcho = last?.kind === 'move' && last.text === move && at - last.at < ECHO_MS;
    if (table.outcome && color === 'black' && !isEcho) this.openNextGame();
    this.request({ kind: 'move', text: move });
  }

  private openNextGame(): void {
    this.host.impose({ kind: 'offer', offer: 'rematch' }, HOST);
    this.host.impose({ kind: 'accept', offer: 'rematch' }, GUEST);
  }

  private tell(event: TableEvent, after: Table): void {
    if (event.seat !== HOST || after.left[GUEST]) return;
    const send = (message: ClassicMessage): void => this.options.send(message, this.address);
    if (event.kind === 'move') send({ verb: 'Put', color: colorOf(after, HOST), move: event.text });
    if (event.kind === 'move' && after.outcome?.winners.includes(HOST)) send({ verb: 'Lose' });
    if (event.kind === 'talk') send({ verb: 'Talk', text: event.text });
    if (event.kind === 'offer' && event.offer === 'undo') send({ verb: 'ReSet' });
    if (event.kind === 'accept' && event.offer === 'undo') send({ verb: 'OkSet' });
    if (event.kind === 'leave') send({ verb: 'Exit' });
  }
}
