import { TokenBucket } from '../base/limits';
import { type Problem, problem } from '../base/result';
import type { Time } from '../base/world';
import type { Handshakes, OutgoingHandshake, Session } from './handshake';
import { NO_COOKIE, type Packet, type PacketOf, PROTOCOL_VERSION } from './packet';

/** A handshake that has begun and is not over by then is given up for a new one. */
export const HANDSHAKE_MS = 5000;
/** Anyone can forge a `Wait`, so one of another version is believed only if no other answer has come by then. */
const CLASH_MS = 600;
/** Of each kind of answer, so that a flood of one does not keep out the other. */
const ANSWERS_READ = { burst: 50, perSecond: 50 };

const SELF = problem(
  'self',
  'That is this window’s own address. Type the other player’s.',
  '这是本窗口自己的地址，请输入对方的地址。',
);

const THEIRS_OLDER = problem(
  'version',
  'The other side has an older Wuzi, which cannot connect to this one. Ask them to update it.',
  '对方的 Wuzi 版本较旧，无法与本机连接。请对方更新。',
);

const OURS_OLDER = problem(
  'version',
  'The other side has a newer Wuzi, which cannot connect to this one. Update yours.',
  '对方的 Wuzi 版本较新，无法与本机连接。请更新本机的 Wuzi。',
);

export const VERSION_CLASHES: readonly Problem[] = [THEIRS_OLDER, OURS_OLDER];

/** The dialler's side of opening a link: what to send next, and when to give up. It owns no timer or socket. */
export class Dial {
  /** Once the far end has answered with its keys. */
  finished: { session: Session; reply: PacketOf<'Key'> } | null = null;
  private readonly call: OutgoingHandshake;
  private readonly rates: Record<'Wait' | 'Hi', TokenBucket>;
  private cookie = NO_COOKIE;
  private answeredAt: number | null = null;
  private clash: { fault: Problem; at: number } | null = null;

  constructor(
    private readonly time: Time,
    private readonly handshakes: Handshakes,
    private readonly link: string,
  ) {
    this.call = handshakes.call(link);
    this.rates = { Wait: new TokenBucket(time, ANSWERS_READ), Hi: new TokenBucket(time, ANSWERS_READ) };
  }

  /** The step to send, and to repeat until it is answered. */
  get packet(): Packet {
    const { link, cookie, call } = this;
    return this.finished?.reply ?? { verb: 'Hello', link, version: PROTOCOL_VERSION, cookie, first: call.first };
  }

  /** Whether it has failed. `fault` is set only when dialling again would not help. */
  get failure(): { fault: Problem | null } | null {
    const { finished, answeredAt, clash } = this;
    const now = this.time.now();
    if (finished && this.handshakes.isSelf(finished.session.farEnd)) return { fault: SELF };
    if (answeredAt !== null) return now - answeredAt >= HANDSHAKE_MS ? { fault: null } : null;
    return clash && now - clash.at >= CLASH_MS ? clash : null;
  }

  /** Whether there is a new step to send. */
  receive(answer: PacketOf<'Wait' | 'Hi'>): boolean {
    if (this.finished || !this.rates[answer.verb].take()) return false;
    const now = this.time.now();
    if (answer.verb === 'Hi') {
      this.finished = this.call.finish(answer);
      if (!this.finished) return false;
    } else if (answer.version === PROTOCOL_VERSION) {
      this.cookie = answer.cookie;
    } else {
      this.clash ??= { fault: answer.version < PROTOCOL_VERSION ? THEIRS_OLDER : OURS_OLDER, at: now };
      return false;
    }
    this.answeredAt ??= now;
    return true;
  }
}
