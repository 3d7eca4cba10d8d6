import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { call, Typed } from '../../app/feature';
import { type Controller, seatLocally } from '../../app/hosted-game';
import { classicPlayer } from '../../app/players';
import { clip, DONE, problem, type Result, refuse } from '../../base';
import { Replica } from '../../client/replica';
import { USUAL_GOMOKU } from '../../games/gomoku/settings';
import type { Seat } from '../../games/seat';
import type { Address } from '../../link/address';
import type { Channel } from '../../link/channel';
import { makeRequest } from '../../protocol/messages';
import type { TableHost } from '../../server/table-host';
import type { LocalStateOf } from '../../store/local-state';
import { type Action, MAX_CHAT, type TableEvent } from '../../table/event';
import { GUEST, HOST, WISHES, type Wish } from '../../table/header';
import { hasStepped, isGone, type Table } from '../../table/table';
import { type ClassicMessage, type ClassicStone, makeClassic, parseClassic } from './messages';

/** The only game that the program plays. */
const CLASSIC_SETTINGS = USUAL_GOMOKU;

/** If the winning stone arrives again within this time, it is a repeated datagram and does not open a new game. */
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

const PICK_COLOR = refuse(
  'pick-color',
  'The classic program does not agree colours: pick Black or White.',
  '经典程序不会协商颜色：请选择执黑或执白。',
);

type ClassicNeeds = Needs<'world' | 'profile' | 'network' | 'endpoint' | 'sessions' | 'refused'>;

const colorOf = ({ header }: Table, seat: Seat): ClassicStone['color'] => (header.first === seat ? 'black' : 'white');

/** The classic program: its six messages become requests from its seat, and our events become its messages. */
class ClassicController implements Controller {
  private readonly channel: Channel;

  constructor(
    private readonly app: ClassicNeeds,
    private readonly host: TableHost,
  ) {
    const replica = new Replica(app.world);
    this.channel = seatLocally(host, GUEST, (message) => {
      const update = replica.receive(message);
      if (update?.kind === 'event') this.tell(update.event, update.table);
    });
  }

  get address(): Address {
    return (this.host.journal.local as LocalStateOf<'classic'>).address;
  }

  receive(message: ClassicMessage): void {
    const hasWon = this.host.table.outcome?.winners.includes(GUEST);
    if (message.verb === 'Put') this.receiveStone(message);
    if (message.verb === 'Talk') this.request({ kind: 'talk', text: clip(message.text, MAX_CHAT) });
    if (message.verb === 'ReSet') this.request({ kind: 'offer', offer: 'undo' });
    if (message.verb === 'OkSet') this.request({ kind: 'accept', offer: 'undo' });
    if (message.verb === 'Exit') this.request({ kind: 'leave' });
    if (message.verb === 'Lose' && !hasWon) this.app.refused(FALSE_CLAIM);
  }

  /** A new game needs no consent: clearing the board opens it, and so does Black's next stone. */
  intercept(action: Action): Result<null> | null {
    const { host } = this;
    const isRematch = action.kind === 'offer' && action.offer === 'rematch';
    const isFirstStone = action.kind === 'move' && colorOf(host.table, HOST) === 'black';
    if (!host.table.outcome || !(isRematch || isFirstStone)) return null;
    this.openNextGame();
    return action.kind === 'move' ? host.impose(action, HOST) : DONE;
  }

  /** The program names no position, so its messages are taken as meant for the present one. */
  private request(action: Action): void {
    const { table } = this.host;
    this.channel.send(makeRequest({ action, revision: table.revision }, table));
  }

  private receiveStone({ color, move }: ClassicStone): void {
    const { table, at, journal } = this.host;
    if (color !== colorOf(table, GUEST)) {
      const isTheirFirstStone = table.header.number === 1 && !hasStepped(table, GUEST);
      if (isTheirFirstStone) this.app.refused(SAME_COLOR);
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
    if (event.seat !== HOST || isGone(after, GUEST)) return;
    const { world, endpoint, profile } = this.app;
    const send = (message: ClassicMessage): void => {
      for (const datagram of makeClassic(message))
        endpoint.send(world.encode(datagram, profile.preferences.encoding), this.address);
    };
    if (event.kind === 'move') send({ verb: 'Put', color: colorOf(after, HOST), move: event.text });
    if (event.kind === 'move' && after.outcome?.winners.includes(HOST)) send({ verb: 'Lose' });
    if (event.kind === 'talk') send({ verb: 'Talk', text: event.text });
    if (event.kind === 'offer' && event.offer === 'undo') send({ verb: 'ReSet' });
    if (event.kind === 'accept' && event.offer === 'undo') send({ verb: 'OkSet' });
    if (event.kind === 'leave') send({ verb: 'Exit' });
  }
}

/** Gomoku with the classic program, which knows six bare messages and no link. */
export function classicFeature(app: ClassicNeeds) {
  const { world, profile, network, sessions } = app;
  sessions.controllers.classic = (host) => new ClassicController(app, host);

  function play(address: Address, wish: Wish): Result<null> {
    if (wish === 'either') return PICK_COLOR;
    const opponent = classicPlayer(address);
    return sessions.host('classic', CLASSIC_SETTINGS, opponent, [wish, 'either'], { role: 'classic', address });
  }

  return {
    calls: {
      playClassic: call(v.object({ address: Typed, wish: v.picklist(WISHES) }), async ({ address, wish }) => {
        const found = await network.locate({ address }, profile.preferences.peerPort);
        return found.ok ? play(found.value.addresses[0], wish) : found;
      }),
    },
    /** Until our greeting is answered, a classic message from the address we call shows that it is the classic program. */
    receive(bytes: Uint8Array, from: Address) {
      const message = parseClassic(bytes, world, profile.preferences.encoding);
      if (!message) return;
      const { calling } = sessions;
      const isUnanswered = calling?.connection.link.phase === 'greeting';
      const called = isUnanswered && calling.connection.addresses.find(({ host }) => host === from.host);
      if (called && message.verb !== 'Exit') play(called, calling.proposal?.wish === 'first' ? 'first' : 'second');
      for (const seat of sessions.controllersOf(ClassicController))
        if (seat.address.host === from.host) seat.receive(message);
    },
  };
}
