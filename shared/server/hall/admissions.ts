import { DONE, evictIfFull, fail, ok, problem, type Result, refuse, TokenBuckets, text } from '../../base';
import type { Link } from '../../link/link';
import { claimantName } from '../../protocol/club';
import type { Admission, EnterRequest } from '../../protocol/hall';
import type { ClientMessage, ServerReply } from '../../protocol/messages';
import { FLOODING, NAME_TAKEN, UNCONFIRMED } from '../../protocol/refusals';
import { checkProof, exchangeOf, hallSignature, type Verifier } from '../../protocol/scram';
import type { SeatKeys } from '../club/accounts';
import type { Member } from '../club/members';
import { Peer } from '../peer';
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

const NO_PASSWORD_YET = problem(
  'name-taken',
  'This hall needs a password, and that member has none yet. Ask the organiser to set one.',
  '本大厅需要密码，而这位成员还没有密码。请让管理员设置一个。',
);

const CLAIMED = problem(
  'name-taken',
  'Someone else has picked that name. If it is yours, tell the organiser.',
  '已经有人选了这个名字。如果这是你的名字，请告诉管理员。',
);
const SHARED_DEVICE = refuse(
  'shared-device',
  'Others use this computer too, so ask the organiser to set your first password.',
  '这台电脑还有别人在用，请让管理员为你设置第一个密码。',
);

/** `member` is whom they have proved to be, by their device or by a password. */
export interface SignedIn extends Pick<Admission, 'signature'> {
  member?: Member;
}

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

  /** Someone who gives a member's name from another device, with no password to ask for, waits to be confirmed. */
  answer(link: Link, entry: EnterRequest & SeatKeys): void {
    const peer = new Peer(link);
    const { key, player } = entry;
    const member = this.hall.club.members.meantBy(key, player.name);
    const isKnown = member?.device?.key === key;
    const hasPassword = member?.verifier !== undefined && member.status === 'active';
    const name = member && !isKnown && !hasPassword ? claimantName(member.name) : (member ?? player).name;
    const request = { ...entry, player: { ...player, name }, nickname: player.name };
    if (!this.entries.of(key).take()) peer.deny(FLOODING);
    else if (member?.verifier && hasPassword) this.challenge(peer, request, member, member.verifier);
    else if (!this.registeredOnly) this.admit(peer, request, isKnown ? { member } : {});
    else if (member && !isKnown) peer.deny(NO_PASSWORD_YET);
    else this.registerNewcomer(peer, request, member);
  }

  /** Gives a member a new password, or makes a guest a member who has one. */
  registerUser(user: User, verifier: Verifier): Result<null> {
    // Anyone at a shared computer can switch to a member who has no password, and could take them away with one.
    const isShared = this.hall.club.members.onDevice(user.key).length > 1;
    if (isShared && user.member && !user.member.verifier) return SHARED_DEVICE;
    const registered = user.awaitsName ? UNCONFIRMED : this.register(user.peer, user.player.name, verifier);
    if (!registered.ok) return registered;
    this.hall.club.members.moveTo(registered.value, user.key, user.nickname);
    user.peer.send({ verb: 'Registered' });
    return DONE;
  }

  /** Admits the peer, and sends it the hall's signature, if it proves that it has the member's password. */
  private challenge(peer: Peer<Link>, request: Applicant, member: Member, { salt }: Verifier): void {
    const { world, club } = this.hall;
    const nonce = world.token(16);
    const { handshakeHash } = peer.channel.farEnd;
    const exchange = exchangeOf(handshakeHash, club.accounts.hallId, request.nickname, request.nonce, nonce);
    this.ask(peer, request, { verb: 'Challenge', salt, nonce }, (answer) => {
      const attempts = this.attempts.of(`${peer.channel.address.host} ${member.id}`);
      if (!attempts.take()) return TOO_MANY_ATTEMPTS;
      // The member may have been given another password, merged or retired since the challenge.
      const verifier = club.members.active.includes(member) && member.verifier;
      if (answer.verb !== 'Proof' || !verifier || !checkProof(verifier, exchange, answer.proof)) return WRONG_PASSWORD;
      attempts.giveBack();
      return ok({ member, signature: hallSignature(verifier, exchange) });
    });
  }

  /** The roster is checked before asking for a password, and again afterwards, as it may have changed meanwhile. */
  private registerNewcomer(peer: Peer<Link>, request: Applicant, known: Member | undefined): void {
    const { club, roster } = this.hall;
    const { name } = request.player;
    if (this.turnAwayIfUnwanted(peer, request, known !== undefined)) return;
    this.ask(peer, request, { verb: 'Enrol' }, (answer) => {
      if (answer.verb !== 'Register') return WRONG_PASSWORD;
      const holder = club.members.find(name);
      const isSomeoneElses = holder && (holder.device?.key !== request.key || holder.verifier);
      const objection = isSomeoneElses ? NAME_TAKEN : roster.objection(request, holder !== undefined);
      const registered = objection ? fail(objection) : this.register(peer, name, answer.verifier);
      return registered.ok ? ok({ member: registered.value }) : registered;
    });
  }

  /** Sends `question`, and admits or refuses the peer according to what `check` returns for its answer. */
  private ask(
    peer: Peer<Link>,
    request: Applicant,
    question: ServerReply,
    check: (answer: ClientMessage) => Result<SignedIn>,
  ): void {
    evictIfFull(this.questioned, MAX_QUESTIONED)?.channel.end();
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

  private register(peer: Peer<Link>, name: string, verifier: Verifier): Result<Member> {
    const { club, log } = this.hall;
    if (!this.registrations.of(peer.channel.address.host).take()) return TOO_MANY_ATTEMPTS;
    const registered = club.members.setPassword(name, verifier);
    if (!registered.ok) return registered;
    peer.holdUntilSynced(club.accounts.saving);
    log(text(`${name} set a password`, `${name} 设置了密码`));
    return registered;
  }

  private admit(peer: Peer<Link>, request: Applicant, signedIn: SignedIn): void {
    // A closing link still delivers messages, so without this check a hall that is stopping would admit users.
    if (peer.channel.phase !== 'open') return;
    if (!this.turnAwayIfUnwanted(peer, request, signedIn.member !== undefined))
      this.onAdmitted(peer, request, signedIn);
  }

  private turnAwayIfUnwanted(peer: Peer<Link>, request: Applicant, proven: boolean): boolean {
    const objection = this.hall.roster.objection(request, proven);
    if (!objection) return false;
    this.turnedAwayAt = this.hall.world.now();
    const namesake = objection === NAME_TAKEN ? this.hall.roster.find(request.player.name) : undefined;
    if (namesake?.claim) {
      namesake.isDisputed = true;
      this.hall.changed();
    }
    peer.deny(namesake?.claim ? CLAIMED : objection);
    return true;
  }
}
