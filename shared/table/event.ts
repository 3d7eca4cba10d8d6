import * as v from 'valibot';
import { MAX_NAME, upTo, whole, words } from '../base';
import { Seat } from '../games/seat';
import { OFFERS, RematchTerms } from './header';

export const MAX_CHAT = 500;

const VERDICTS = ['award', 'forfeit', 'annul'] as const;
export type VerdictKind = (typeof VERDICTS)[number];

const StepText = v.pipe(v.string(), v.regex(/^[ -~]{1,400}$/));

const move = v.object({ kind: v.literal('move'), text: StepText });
/** What a player's machine sends by itself to settle a move; see `FairPlay`. */
const reply = v.object({ kind: v.literal('reply'), text: StepText });
const offer = v.object({
  kind: v.picklist(['offer', 'accept', 'decline', 'withdraw']),
  offer: v.picklist(OFFERS),
  /** Only in the offer of a rematch. */
  terms: v.optional(RematchTerms),
});
export type OfferAction = v.InferOutput<typeof offer>;
/** With `auto`, the computer makes that player's moves. */
const declaration = v.object({ kind: v.picklist(['resign', 'claim', 'adjourn', 'leave', 'auto']) });

/** Leaving gives a game up for good; adjourning keeps it for later. */
export const LeaveMode = v.picklist(['leave', 'adjourn']);
export type LeaveMode = v.InferOutput<typeof LeaveMode>;

/** What a person at the table may ask for. */
export const Action = v.variant('kind', [
  move,
  reply,
  offer,
  declaration,
  v.object({ kind: v.literal('talk'), text: upTo(100_000) }),
]);
export type Action = v.InferOutput<typeof Action>;

/** An action, and the revision of the position that it was meant for. */
export interface Request {
  action: Action;
  revision: number;
}

/** What a player may decide while the referee is out of reach. The referee is told at the next contact. */
export const OfflineEnding = v.picklist(['leave', 'claim']);
export type OfflineEnding = v.InferOutput<typeof OfflineEnding>;

/** An action as the referee allowed it, or something that only the referee can say. */
export const EventBody = v.variant('kind', [
  move,
  reply,
  offer,
  declaration,
  v.object({
    kind: v.literal('talk'),
    text: words(MAX_CHAT),
    name: words(MAX_NAME),
    /** In the referee's record only: it was said while watching was off, and no spectator is ever told it. */
    private: v.optional(v.literal(true)),
  }),
  v.object({ kind: v.picklist(['flag', 'lapse', 'tick', 'away', 'back']) }),
  /**
   * A tournament's organiser decides the game, in place of any result that it has. `award` gives it to the event's
   * seat, or with no seat calls it a draw. With `forfeit` both lose, and with `annul` it has no result.
   */
  v.object({ kind: v.picklist(VERDICTS) }),
  /** After the end: each step that was concealed from anyone, by its index. */
  v.object({ kind: v.literal('reveal'), steps: v.array(v.tuple([whole(0), StepText])) }),
]);
export type EventBody = v.InferOutput<typeof EventBody>;

/** `at` is table time: milliseconds of the referee's monotonic clock since the game began, restarts left out. */
export const TableEvent = v.intersect([EventBody, v.object({ seat: v.nullable(Seat), at: whole(0) })]);
export type TableEvent = v.InferOutput<typeof TableEvent>;

export const isVerdict = (event: TableEvent): event is TableEvent & { kind: VerdictKind } =>
  VERDICTS.some((kind) => kind === event.kind);

/** Whether the event is part of the play, and not about the people at the table. */
export const isPlay = ({ kind }: Pick<EventBody, 'kind'>): boolean => kind === 'move' || kind === 'reply';
