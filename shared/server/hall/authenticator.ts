import { oldestIfFull } from '../../base/bounded';
import { fail, type Problem, problem, type Result } from '../../base/result';
import { TokenBuckets } from '../../base/token-bucket';
import type { World } from '../../base/world';
import type { Link } from '../../link/link';
import { foldName } from '../../protocol/hall';
import type { ClientMessage, ServerReply } from '../../protocol/messages';
import { checkProof, exchangeOf, hallSignature, type Verifier } from '../../protocol/scram';
import type { Peer } from '../peer';
import type { Account, Accounts } from './accounts';
import type { Applicant } from './member';

/* Both are counted for each machine: a new link costs nothing, and one machine must not use up another's. */
const ATTEMPTS = { burst: 5, perSecond: 1 / 30 };
const REGISTRATIONS = { burst: 100, perSecond: 0.5 };
/** For each user. Coming back to a seat is written in its game's journal, and renews a member's token buckets. */
const ENTRIES = { burst: 30, perSecond: 0.5 };
const MAX_QUESTIONED = 256;

const WRONG_PASSWORD = problem('wrong-password', 'That is not the password of this nickname.', '该昵称的密码不正确。');
const TOO_MANY_ATTEMPTS = problem(
  'too-many-attempts',
  'Too many attempts. Try again in half a minute.',
  '尝试次数过多，请半分钟后再试。',
);

/** Finds out whether someone may use the name that they come with. */
export class Authenticator {
  private readonly attempts: TokenBuckets;
  private readonly registrations: TokenBuckets;
  private readonly entries: TokenBuckets;
  /** Peers that owe an answer, the oldest first. */
  private readonly questioned = new Set<Peer<Link>>();

  constructor(
    private readonly world: World,
    private readonly accounts: Accounts,
  ) {
    this.attempts = new TokenBuckets(world, ATTEMPTS);
    this.registrations = new TokenBuckets(world, REGISTRATIONS);
    this.entries = new TokenBuckets(world, ENTRIES);
  }

  mayEnter({ key }: Applicant): boolean {
    return this.entries.of(key).take();
  }

  /** Calls `admit`, with the hall's signature, if the peer proves that it has the account's password. */
  challenge(peer: Peer<Link>, request: Applicant, account: Account, admit: (signature: string) => void): void {
    const nonce = this.world.token(16);
    const { handshakeHash } = peer.channel.farEnd;
    const exchange = exchangeOf(handshakeHash, this.accounts.hallId, request.player.name, request.nonce, nonce);
    this.ask(peer, { verb: 'Challenge', salt: account.verifier.salt, nonce }, (answer) => {
      const attempts = this.attempts.of(`${peer.channel.address.host} ${foldName(account.name)}`);
      if (!attempts.take()) return TOO_MANY_ATTEMPTS;
      // The password may have been reset since the challenge.
      const { verifier } = this.accounts.find(account.name) ?? account;
      if (answer.verb !== 'Proof' || !checkProof(verifier, exchange, answer.proof)) return WRONG_PASSWORD;
      attempts.giveBack();
      admit(hallSignature(verifier, exchange));
      return null;
    });
  }

  /** Asks a newcomer to register, and hands over their answer. */
  demandRegistration(peer: Peer<Link>, answered: (verifier: Verifier) => Problem | null): void {
    this.ask(peer, { verb: 'Enrol' }, (answer) =>
      answer.verb === 'Register' ? answered(answer.verifier) : WRONG_PASSWORD,
    );
  }

  register({ channel }: Peer<Link>, name: string, verifier: Verifier): Result<null> {
    const allowed = this.registrations.of(channel.address.host).take();
    return allowed ? this.accounts.enrol(name, verifier) : fail(TOO_MANY_ATTEMPTS);
  }

  private ask(peer: Peer<Link>, question: ServerReply, answered: (answer: ClientMessage) => Problem | null): void {
    const oldest = oldestIfFull(this.questioned, MAX_QUESTIONED);
    if (oldest) this.questioned.delete(oldest);
    oldest?.channel.end();
    this.questioned.add(peer);
    peer.listener = {
      message: (answer) => {
        const verb = answer.verb === 'Unreadable' ? answer.sentAs : answer.verb;
        if (verb !== 'Proof' && verb !== 'Register') return;
        this.questioned.delete(peer);
        const objection = answered(answer);
        if (objection) peer.deny(objection);
      },
      closed: () => this.questioned.delete(peer),
    };
    peer.send(question);
  }
}
