import type { FullState } from '../../shared/features/all';
import type { Seat } from '../../shared/games/seat';
import type { Seating } from '../../shared/protocol/seating';
import type { TableView } from '../../shared/table/view';
import { warn } from '../io/output';
import { neighbourFacts, type Printer, positionIn, sidesAt, unsentRequests } from './printer';

const CHAT_LINES = 100;

function gameFacts(table: TableView): object {
  const { rules, textView, state, side } = positionIn(table);
  const { seat, turn, offer, outcome, clocks } = table;
  const sideOrNull = (whose: Seat | null): string | null => (whose === null ? null : side(whose));
  const inOrder = (seats: Seat[]): string[] =>
    Object.keys(rules.sides).filter((name) => seats.map(side).includes(name));
  return {
    me: sideOrNull(seat),
    turn: sideOrNull(turn),
    moves: rules.moves(state),
    offer: offer && { kind: offer.kind, from: side(offer.from) },
    result: outcome && { winner: inOrder(outcome.winners).join('-') || null, reason: outcome.reason },
    clocks: clocks && Object.fromEntries(clocks.map((ms, each) => [side(each), Math.round(ms)])),
    ...textView.facts(state, seat),
    ...(rules.dropOut && { out: inOrder([...table.out.keys()].filter((each) => table.out[each])) }),
    ...(table.automated.includes(true) && {
      auto: inOrder([...table.automated.keys()].filter((each) => table.automated[each])),
    }),
    ...(table.audit && { audit: table.audit }),
    ...(table.liars.length > 0 && { liars: inOrder(table.liars) }),
  };
}

function seatingFacts(seating: Seating): object {
  const sides = sidesAt(seating);
  return {
    me: sides[seating.seat],
    out: [],
    seats: Object.fromEntries(seating.seats.map((post, seat) => [sides[seat], post])),
  };
}

/** The state as `wuzi play --json` prints it. These keys are a public interface. */
function reportOf({ session, invitations, neighbours, phones, lobby }: FullState): object {
  // A phone's address is of no use to `--peer`.
  const computers = neighbours.filter(({ addresses }) => !addresses[0].browser);
  const chat = (session?.chat ?? []).flatMap((entry) =>
    entry.kind === 'talk' ? { from: entry.name, text: entry.text } : [],
  );
  const [invitation] = invitations;
  const withNewKey = session?.keyQuestion ?? (invitation?.newKey ? invitation : null);
  const link = session?.link ?? 'waiting';
  const waiting = unsentRequests(session).map(({ action }) => action);
  return {
    link,
    me: null,
    turn: null,
    moves: [],
    offer: null,
    result: null,
    chat: chat.slice(-CHAT_LINES),
    clocks: null,
    ...(lobby && { tournament: lobby.participation }),
    ...(lobby?.announcement && { announcement: lobby.announcement.text }),
    ...(session?.seating && seatingFacts(session.seating)),
    ...(session?.table && gameFacts(session.table)),
    ...(link === 'waiting' && { neighbours: computers.map(neighbourFacts) }),
    ...(phones.links.length > 0 && { join: phones.links[0].url }),
    ...(invitation && {
      invitation: { from: invitation.name, settings: invitation.settings, rejoins: invitation.rejoins },
    }),
    ...(withNewKey && { newKey: { name: withNewKey.name, address: withNewKey.address } }),
    ...(waiting.length > 0 && { waiting }),
  };
}

const write = (value: object): unknown => process.stdout.write(`${JSON.stringify(value)}\n`);

/** Standard output holds one object a line, and nothing else. */
export class JsonPrinter implements Printer {
  private shown = '';

  show(state: FullState): void {
    const report = reportOf(state);
    // A running clock alone is not a change.
    const key = JSON.stringify({ ...report, clocks: state.session?.table?.running });
    if (key !== this.shown) write(report);
    this.shown = key;
  }

  error(error: string): void {
    write({ error });
  }

  help(lines: string[]): void {
    lines.forEach(warn);
  }

  showExit(): void {}
}
