import { oldestIfFull } from '../../base/bounded';
import { fail, type Problem, problem, type Result } from '../../base/result';
import { parseJson } from '../../base/schema';
import { type Rate, TokenBucket } from '../../base/token-bucket';
import type { World } from '../../base/world';
import { type Link, NO_LISTENER } from '../../link/link';
import type { Message } from '../../link/message';
import { type EnterRequest, foldName } from '../../protocol/hall';
import { checkProof, exchangeOf, hallSignature, Verifier } from '../../protocol/scram';
import type { Account, Accounts } from './accounts';

/* Both are counted for each machine, as a fresh link costs nothing, and so that one cannot use up another's. */
const ATTEMPTS = { burst: 5, perSecond: 1 / 30 };
const REGISTRATIONS = { burst: 100, perSecond: 0.5 };
/** For each user. Coming back to a seat is written in its game's journal, and renews a member's allowances. */
const ENTRIES = { burst: 30, perSecond: 0.5 };
const MAX_TRACKED = 1000;
const MAX_ASKED = 256;

const WRONG_PASSWORD = problem('wrong-password', 'That is not the password of this nickname.', '该昵称的密码不正确。');
const TOO_MANY_ATTEMPTS = problem(
  'too-many-attempts',
  'Too many attempts. Try again in half a minute.',
  '尝试次数过多，请半分钟后再试。',
);

export interface Credentials {
  registered: boolean;
  signature?: string;
}

/** Finds out whether someone may use the name that they come with. */
export class Authenticator {
  private readonly attempts = new Map<string, TokenBucket>();
  private readonly entries = new Map<string, TokenBucket>();
  /** Links that owe an answer, the oldest first. */
  private readonly asked = new Set<Link>();

  constructor(
    private readonly world: World,
    private readonly accounts: Accounts,
  ) {}

  mayEnter({ key }: EnterRequest): boolean {
    return this.attemptsAt(key, ENTRIES, this.entries).take();
  }

  /** Lets in the owner of a registered name. */
  challenge(link: Link, entry: EnterRequest, account: Account, admit: (credentials: Credentials) => void): void {
    const nonce = this.world.token(16);
    const exchange = exchangeOf(this.accounts.hallId, entry.player.name, entry.nonce, nonce);
    this.ask(link, ['Challenge', account.verifier.salt, nonce], ([, proof]) => {
      const attempts = this.attemptsAt(`${link.address.host} ${foldName(account.name)}`, ATTEMPTS);
      if (!attempts.take()) return TOO_MANY_ATTEMPTS;
      // The password may have been reset since the challenge.
      const { verifier } = this.accounts.find(account.name) ?? account;
      if (!checkProof(verifier, exchange, proof)) return WRONG_PASSWORD;
      attempts.giveBack();
      admit({ registered: true, signature: hallSignature(verifier, exchange) });
      return null;
    });
  }

  /** Asks a newcomer to register, and hands over their answer. */
  demandRegistration(link: Link, answered: (verifier: string) => Problem | null): void {
    this.ask(link, ['Enrol'], ([, verifier]) => answered(verifier));
  }

  register(link: Link, name: string, json: string): Result<null> {
    const verifier = parseJson(Verifier, json);
    if (!verifier) return fail(WRONG_PASSWORD);
    const allowed = this.attemptsAt(link.address.host, REGISTRATIONS).take();
    return allowed ? this.accounts.enrol(name, verifier) : fail(TOO_MANY_ATTEMPTS);
  }

  private ask(link: Link, question: Message, answered: (answer: Message) => Problem | null): void {
    oldestIfFull(this.asked, MAX_ASKED)?.end();
    this.asked.add(link);
    link.listener = {
      ...NO_LISTENER,
      message: (answer) => {
        if (answer[0] !== 'Proof' && answer[0] !== 'Register') return;
        this.asked.delete(link);
        const objection = answered(answer);
        if (objection) link.deny(objection);
      },
      closed: () => this.asked.delete(link),
    };
    link.send(question);
  }

  private attemptsAt(key: string, rate: Rate, tracked = this.attempts): TokenBucket {
    const attempts = tracked.get(key) ?? new TokenBucket(this.world, rate);
    tracked.delete(key);
    const oldest = oldestIfFull(tracked, MAX_TRACKED);
    if (oldest) tracked.delete(oldest);
    tracked.set(key, attempts);
    return attempts;
  }
}
