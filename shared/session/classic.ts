import type { Context } from '../app/engine';
import type { Connection } from '../app/session-view';
import { ok, problem, type Result } from '../base/result';
import { clip } from '../base/text';
import type { Encoding } from '../base/world';
import { Replica } from '../client/replica';
import type { Color } from '../games/gomoku/board';
import type { Seat } from '../games/seat';
import type { Address } from '../link/address';
import { type ClassicMessage, makeClassic } from '../protocol/classic';
import type { Referee } from '../server/referee';
import { type Action, MAX_CHAT, type TableEvent } from '../table/event';
import { GUEST, HOST } from '../table/match';
import { hasStepped } from '../table/table';
import type { Opponent } from './host';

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

/** The classic program: its bare messages become requests from its seat, and our events become bare messages. */
export class ClassicOpponent implements Opponent {
  readonly connection: Connection = { link: 'connected' };
  readonly watchable = false;
  private readonly replica: Replica;

  constructor(
    private readonly context: Context,
    private readonly referee: Referee,
    readonly address: Address,
    readonly encoding: Encoding,
  ) {
    this.replica = new Replica(context.world, { event: (event) => this.tell(event), change() {}, refused() {} });
    this.replica.join(referee, GUEST, referee.table.header.players[GUEST].name);
  }

  receive(bare: ClassicMessage): void {
    const { replica, referee } = this;
    if (bare.verb === 'Put') this.receiveStone(bare.color, bare.move);
    if (bare.verb === 'Talk') replica.request({ kind: 'talk', text: clip(bare.text, MAX_CHAT) });
    if (bare.verb === 'ReSet') replica.request({ kind: 'offer', offer: 'undo' });
    if (bare.verb === 'OkSet') replica.request({ kind: 'accept', offer: 'undo' });
    if (bare.verb === 'Exit') replica.request({ kind: 'leave' });
    if (bare.verb === 'Lose' && referee.table.outcome?.winner !== GUEST) this.context.report(FALSE_CLAIM);
  }

  /** A new game needs no consent: clearing the board opens it, and so does Black's next stone. */
  intercept(act: Action): Result<null> | null {
    const rematch = act.kind === 'offer' && act.offer === 'rematch';
    const opens = rematch || (act.kind === 'move' && this.colorOf(HOST) === 'black');
    if (!opens || !this.referee.table.outcome) return null;
    this.openNextGame();
    return rematch ? ok(null) : null;
  }

  close(): void {}

  private colorOf(seat: Seat): Color {
    return this.referee.table.header.first === seat ? 'black' : 'white';
  }

  private receiveStone(color: Color, move: string): void {
    const { table, at, journal } = this.referee;
    if (color !== this.colorOf(GUEST)) {
      if (table.header.number === 1 && !hasStepped(table, GUEST)) this.context.report(SAME_COLOR);
      return;
    }
    const last = journal.events.findLast(({ kind }) => kind === 'move');
    const echo = last?.kind === 'move' && last.text === move && at - last.at < ECHO_MS;
    if (table.outcome && color === 'black' && !echo) this.openNextGame();
    this.replica.request({ kind: 'move', text: move });
  }

  private openNextGame(): void {
    this.referee.impose({ kind: 'offer', offer: 'rematch' }, HOST);
    this.referee.impose({ kind: 'accept', offer: 'rematch' }, GUEST);
  }

  private tell(event: TableEvent): void {
    if (event.seat !== HOST || this.referee.table.left[GUEST]) return;
    if (event.kind === 'move') this.send({ verb: 'Put', color: this.colorOf(HOST), move: event.text });
    if (event.kind === 'move' && this.replica.table?.outcome?.winner === HOST) this.send({ verb: 'Lose' });
    if (event.kind === 'talk') this.send({ verb: 'Talk', text: event.text });
    if (event.kind === 'offer' && event.offer === 'undo') this.send({ verb: 'ReSet' });
    if (event.kind === 'accept' && event.offer === 'undo') this.send({ verb: 'OkSet' });
    if (event.kind === 'leave') this.send({ verb: 'Exit' });
  }

  private send(bare: ClassicMessage): void {
    const { world, endpoint } = this.context;
    for (const datagram of makeClassic(bare)) endpoint.send(world.encode(datagram, this.encoding), this.address);
  }
}
