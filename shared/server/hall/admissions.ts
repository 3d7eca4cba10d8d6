import { fail, ok, type Problem, type Result } from '../../base/result';
import { type Text, text } from '../../base/text';
import type { World } from '../../base/world';
import type { Link } from '../../link/link';
import type { Admission } from '../../protocol/hall';
import { FLOODING, NAME_TAKEN } from '../../protocol/refusals';
import type { Verifier } from '../../protocol/scram';
import { Peer } from '../peer';
import type { Accounts } from './accounts';
import { Authenticator } from './authenticator';
import type { Applicant, Member } from './member';
import type { Roster } from './roster';

export type SignedIn = Omit<Admission, 'name' | 'now'>;

export interface AdmissionOptions {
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
