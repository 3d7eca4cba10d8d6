import { fail, ok, oldestIfFull, type Result, refuse, TokenBuckets, text } from '../../base';
import type { Link } from '../../link/link';
import { type Admission, foldName } from '../../protocol/hall';
import type { ClientMessage, ServerReply } from '../../protocol/messages';
import { FLOODING, NAME_TAKEN } from '../../protocol/refusals';
import { checkProof, exchangeOf, hallSignature, type Verifier } from '../../protocol/scram';
import { Peer } from '../peer';
import type { Account } from './accounts';
import type { HallContext } from './context';
import type { Applicant, User } from './user';

/* Both are counted by IP address: a new link costs nothing, and one machine must not use up another's allowance. */
const ATTEMPTS = { burst: 5, perSecond: 1 / 30 };
const REGISTRATIONS = { burst: 100, perSecond: 0.5 };
/** Counted by user. Each entry writes to the journal of their game, and gives them fresh rate limits. */
const ENTRIES = { burst: 30, perSecond: 0.5 };
const MAX_QUESTIONED = 256;

const WRONG_PASSWORD = refuse('wrong-password', 'That is not the password of this nickname.', '该昵称的密码不正确。');
const TOO_MANY_ATTEMPTS = refuse(
  'too-many-attempts',
  'Too many attempts. Try again in half a minute.',
  '尝试次数过多，请半分钟后再试。',
);

export type SignedIn = Omit<Admission, 'name' | 'now'>;

/** Decides who may enter a hall, checks their passwords, and registers their names. */
export class Admissions {
  /** When someone was last refused, perhaps because an absent player's seat holds the last place or their name. */
  turnedAwayAt = -Infinity;
  private readonly attempts: TokenBuckets;
  private readonly registrations: TokenBuckets;
  private readonly entries: TokenBuckets;
  /** The peers that were asked for a password and have not answered, the oldest first. */
  private readonly questioned = new Set<Peer<Link>>();

  constructor(
    private readonly hall: HallContext,
    private readonly registeredOnly: boolean,
    private readonly onAdmitted: (peer: Peer<Link>, request: Applicant, signedIn: SignedIn) => void,
  ) {
    this.attempts = new TokenBuckets(hall.world, ATTEMPTS);
    this.registrations = new TokenBuckets(hall.world, REGISTRATIONS);
    this.entries = new TokenBuckets(hall.world, ENTRIES);
  }

  answer(link: Link, request: Applicant): void {
    const peer = new Peer(link);
    const account = this.hall.accounts.find(request.player.name);
    if (!this.entries.of(request.key).take()) peer.deny(FLOODING);
    else if (account) this.challenge(peer, request, account);
    else if (this.registeredOnly) this.registerNewcomer(peer, request);
    else this.admit(peer, request, { registered: false });
  }

  /** Registers a user's name, or gives it a new password. */
  registerUser(user: User, verifier: Verifier): Result<null> {
    const { peer, player } = user;
    const isSomeoneElses = !user.registered && this.hall.accounts.find(player.name);
    const registered = isSomeoneElses ? fail(NAME_TAKEN) : this.register(peer, player.name, verifier);
    if (!registered.ok) return registered;
    user.registered = true;
    peer.send({ verb: 'Registered' });
    return ok(null);
  }

  /** Admits the peer, and sends it the hall's signature, if it proves that it has the account's password. */
  private challenge(peer: Peer<Link>, request: Applicant, account: Account): void {
    const { world, accounts } = this.hall;
    const nonce = world.token(16);
    const { handshakeHash } = peer.channel.farEnd;
    const exchange = exchangeOf(handshakeHash, accounts.hallId, request.player.name, request.nonce, nonce);
    this.ask(peer, request, { verb: 'Challenge', salt: account.verifier.salt, nonce }, (answer) => {
      const attempts = this.attempts.of(`${peer.channel.address.host} ${foldName(account.name)}`);
      if (!attempts.take()) return TOO_MANY_ATTEMPTS;
      // The password may have been reset since the challenge.
      const { verifier } = accounts.find(account.name) ?? account;
      if (answer.verb !== 'Proof' || !checkProof(verifier, exchange, answer.proof)) return WRONG_PASSWORD;
      attempts.giveBack();
      return ok({ registered: true, signature: hallSignature(verifier, exchange) });
    });
  }

  /** The roster is checked before asking for a password, and again afterwards, as it may have changed meanwhile. */
  private registerNewcomer(peer: Peer<Link>, request: Applicant): void {
    const { accounts, roster } = this.hall;
    const { name } = request.player;
    if (this.turnAwayIfUnwanted(peer, request, false)) return;
    this.ask(peer, request, { verb: 'Enrol' }, (answer) => {
      if (answer.verb !== 'Register') return WRONG_PASSWORD;
      const objection = accounts.find(name) ? NAME_TAKEN : roster.objection(request, false);
      const registered = objection ? fail(objection) : this.register(peer, name, answer.verifier);
      return registered.ok ? ok({ registered: true }) : registered;
    });
  }

  /** Sends `question`, and admits or refuses the peer according to what `check` returns for its answer. */
  private ask(
    peer: Peer<Link>,
    request: Applicant,
    question: ServerReply,
    check: (answer: ClientMessage) => Result<SignedIn>,
  ): void {
    const oldest = oldestIfFull(this.questioned, MAX_QUESTIONED);
    if (oldest) this.questioned.delete(oldest);
    oldest?.channel.end();
    this.questioned.add(peer);
    peer.listener = {
      message: (answer) => {
        const verb = answer.verb === 'Unreadable' ? answer.sentAs : answer.verb;
        if (verb !== 'Proof' && verb !== 'Register') return;
        this.questioned.delete(peer);
        const signedIn = check(answer);
        if (signedIn.ok) this.admit(peer, request, signedIn.value);
        else peer.deny(signedIn.problem);
      },
      closed: () => this.questioned.delete(peer),
    };
    peer.send(question);
  }

  private register(peer: Peer<Link>, name: string, verifier: Verifier): Result<null> {
    const { accounts, log } = this.hall;
    if (!this.registrations.of(peer.channel.address.host).take()) return TOO_MANY_ATTEMPTS;
    const registered = accounts.enrol(name, verifier);
    if (!registered.ok) return registered;
    peer.holdUntilSynced(accounts.saving);
    log(text(`${name} set a password`, `${name} 设置了密码`));
    return registered;
  }

  private admit(peer: Peer<Link>, request: Applicant, signedIn: SignedIn): void {
    // A closing link still delivers messages, so without this check a hall that is stopping would admit users.
    if (peer.channel.phase !== 'open') return;
    if (!this.turnAwayIfUnwanted(peer, request, signedIn.registered)) this.onAdmitted(peer, request, signedIn);
  }

  private turnAwayIfUnwanted(peer: Peer<Link>, request: Applicant, proven: boolean): boolean {
    const objection = this.hall.roster.objection(request, proven);
    if (!objection) return false;
    this.turnedAwayAt = this.hall.world.now();
    peer.deny(objection);
    return true;
  }
}
