import { clip, DONE, type Problem, problem, type Result, refuse } from '../base';
import type { Action } from '../table/event';
import { TOO_FAST } from '../table/ruling';

const MAX_WAITING = 100;
const QUOTED_CHARACTERS = 30;

export const NOT_CONNECTED = refuse(
  'not-connected',
  'That needs the connection, which is down.',
  '连接已中断，暂时无法操作。',
);

function notDelivered(action: Action): Problem {
  if (action.kind !== 'talk') {
    return problem(
      'not-delivered',
      'Your last action may not have reached the other side.',
      '你的上一个操作可能没有送达对方。',
    );
  }
  const line = clip(action.text, QUOTED_CHARACTERS);
  return problem(
    'not-delivered',
    `Your line “${line}” may not have been delivered.`,
    `你的消息“${line}”可能没有送达。`,
  );
}

/** `sent` is whether it has gone on the present link. */
type Waiting<Item> = Item & { id: number; sent: boolean };

/** Requests that the far end has neither confirmed nor refused, the oldest first. Each is sent once on every link. */
export class Outbox<Item extends { action: Action }> {
  waiting: readonly Waiting<Item>[] = [];
  isAbandoned = false;
  private count = 0;

  constructor(private readonly refused: (reason: Problem, action: Action) => void) {}

  add(item: Item): Result<null> {
    if (this.isAbandoned) return NOT_CONNECTED;
    if (this.waiting.length >= MAX_WAITING) return TOO_FAST;
    this.waiting = [...this.waiting, { ...item, id: ++this.count, sent: false }];
    return DONE;
  }

  /** The requests that should go now. They are marked as sent. */
  takeDue(mayGo = (_request: Item): boolean => true): Waiting<Item>[] {
    const due = this.waiting.filter((request) => !request.sent && mayGo(request));
    for (const request of due) request.sent = true;
    return due;
  }

  /** Takes out the oldest request that matches, which the far end has answered. */
  take(matches: (request: Waiting<Item>) => boolean): Waiting<Item> | undefined {
    const taken = this.waiting.find(matches);
    if (taken) this.waiting = this.waiting.filter((request) => request !== taken);
    return taken;
  }

  /** The link is new, and has carried none of them. */
  restart(): void {
    for (const request of this.waiting) request.sent = false;
  }

  /** Takes no more requests, and reports each that is not `kept` as undelivered. */
  abandon(kept = (_request: Item): boolean => false): void {
    const lost = this.waiting.filter((request) => !kept(request));
    this.waiting = this.waiting.filter(kept);
    this.isAbandoned = true;
    for (const { action } of lost) this.refused(notDelivered(action), action);
  }
}
