import { oldestIfFull, TokenBuckets } from '../../base/limits';
import { fail, ok, type Problem, problem, type Result } from '../../base/result';
import { type Text, text } from '../../base/text';
import type { World } from '../../base/world';
import type { Link } from '../../link/link';
import { type Admission, foldName } from '../../protocol/hall';
import type { ClientMessage, ServerReply } from '../../protocol/messages';
import { FLOODING, NAME_TAKEN } from '../../protocol/refusals';
import { checkProof, exchangeOf, hallSignature, type Verifier } from '../../protocol/scram';
import { Peer } from '../peer';
import type { Account, Accounts } from './accounts';
import type { Applicant, Member } from './member';
import type { Roster } from './roster';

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
class Authenticator {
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

export type SignedIn = Omit<Admission, 'name' | 'now'>;

interface AdmissionOptions {
  world: World;
  accounts: Accounts;
  roster: Roster;
  registeredOnly: boolean;
  log(line: Text): void;
  admit(peer: Peer<Link>, request: Applicant, signedIn: SignedIn): void;
}

/** Decides who comes into a hall, and registers their names. */
export class Admissions {
  /** When someone was last turned away, perhaps for want of a place or a name that a vanished player has. */
  turnedAwayAt = -Infinity;
  private readonly authenticator: Authenticator;

  constructor(private readonly options: AdmissionOptions) {
    this.authenticator = new Authenticator(options.world, options.accounts);
  }

  answer(link: Link, request: Applicant): void {
    const { accounts, registeredOnly } = this.options;
    const peer = new Peer(link);
    const account = accounts.find(request.player.name);
    if (!this.authenticator.mayEnter(request)) {
      peer.deny(FLOODING);
    } else if (account) {
      this.authenticator.challenge(peer, request, account, (signature) => {
        this.admit(peer, request, { registered: true, signature });
      });
    } else if (registeredOnly) {
      this.registerNewcomer(peer, request);
    } else {
      this.admit(peer, request, { registered: false });
    }
  }

  /** Registers a member's name, or gives it a new password. */
  registerMember(member: Member, verifier: Verifier): Result<null> {
    const { peer, player } = member;
    const isSomeoneElses = !member.registered && this.options.accounts.find(player.name);
    const registered = isSomeoneElses ? fail(NAME_TAKEN) : this.register(peer, player.name, verifier);
    if (!registered.ok) return registered;
    member.registered = true;
    peer.send({ verb: 'Registered' });
    return ok(null);
  }

  /** Nobody is asked for a password who would be turned away anyway. Things may change while they choose one. */
  private registerNewcomer(peer: Peer<Link>, request: Applicant): void {
    const { accounts, roster } = this.options;
    const { name } = request.player;
    if (this.turnAwayIfUnwanted(peer, request, false)) return;
    this.authenticator.demandRegistration(peer, (verifier): Problem | null => {
      const objection = accounts.find(name) ? NAME_TAKEN : roster.objection(request, false);
      const registered = objection ? fail(objection) : this.register(peer, name, verifier);
      if (!registered.ok) return registered.problem;
      this.admit(peer, request, { registered: true });
      return null;
    });
  }

  private register(peer: Peer<Link>, name: string, verifier: Verifier): Result<null> {
    const registered = this.authenticator.register(peer, name, verifier);
    if (!registered.ok) return registered;
    peer.holdUntilSynced(this.options.accounts);
    this.options.log(text(`${name} set a password`, `${name} 设置了密码`));
    return registered;
  }

  private admit(peer: Peer<Link>, request: Applicant, signedIn: SignedIn): void {
    // A link that is closing, as all are once the hall stops, still delivers what arrives.
    if (peer.channel.phase !== 'open') return;
    if (!this.turnAwayIfUnwanted(peer, request, signedIn.registered)) this.options.admit(peer, request, signedIn);
  }

  private turnAwayIfUnwanted(peer: Peer<Link>, request: Applicant, proven: boolean): boolean {
    const objection = this.options.roster.objection(request, proven);
    if (!objection) return false;
    this.turnedAwayAt = this.options.world.now();
    peer.deny(objection);
    return true;
  }
}
