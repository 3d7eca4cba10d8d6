import { DONE, fail, type Problem, type Result, refuse, type Time, type World } from '../base';
import type { Link } from '../link/link';
import type { Admission, EnterRequest } from '../protocol/hall';
import { makeClientMessage } from '../protocol/messages';
import { IMPOSTOR, PASSWORD_NEEDED, REGISTRATION_NEEDED } from '../protocol/refusals';
import type { Credential } from '../protocol/scram';
import { credentialFor, exchangeOf, hallSignature, newCredential, proofOf, verifierOf } from '../protocol/scram';
import type { Credentials } from '../store/credentials';
import { NOT_CONNECTED } from './outbox';

/** Getting into a hall on one link: the user's half of what `Admissions` asks. */
export class SignIn {
  /** What we have answered with, and for a challenge, what a hall that holds our account will sign. */
  private answer: { credential: Credential; signature?: string } | null = null;
  private asked = false;

  constructor(
    private readonly world: World,
    private readonly credentials: Credentials,
    private readonly link: Link,
    private readonly request: EnterRequest,
    /** As typed. Without it, a password that this profile has used here before will do. */
    private readonly password: string | undefined,
  ) {}

  /** Gives the reason if it cannot answer. */
  async prove(salt: string, hallNonce: string): Promise<Problem | null> {
    const { world, link, request, password } = this;
    if (this.asked) return null;
    this.asked = true;
    const { id, handshakeHash } = link.farEnd;
    const credential = password ? await credentialFor(world, password, salt) : this.credentials.find(id, salt);
    if (!credential) return PASSWORD_NEEDED;
    const exchange = exchangeOf(handshakeHash, id, request.player.name, request.nonce, hallNonce);
    this.answer = { credential, signature: hallSignature(verifierOf(credential), exchange) };
    link.send(makeClientMessage({ verb: 'Proof', proof: proofOf(credential, exchange) }));
    return null;
  }

  /** Registers on entering a hall that requires it. Gives the reason if it cannot. */
  async enrol(): Promise<Problem | null> {
    if (!this.password) return REGISTRATION_NEEDED;
    const credential = await newCredential(this.world, this.password);
    if (!credential.ok) return credential.problem;
    this.answer = { credential: credential.value };
    this.link.send(makeClientMessage({ verb: 'Register', verifier: verifierOf(credential.value) }));
    return null;
  }

  /** A hall that sent a challenge must sign its answer, which proves that it holds the account. No other may. */
  finish({ signature }: Admission): Result<null> {
    const isGenuine = signature === this.answer?.signature && this.asked === (signature !== undefined);
    if (!isGenuine) return fail(IMPOSTOR);
    if (this.answer) this.credentials.remember(this.link.farEnd.id, this.answer.credential);
    return DONE;
  }
}

const CANCELLED = refuse('cancelled', 'The password was not set.', '没有设置密码。');
const UNANSWERED = refuse(
  'unanswered',
  'The hall stopped answering, so the password may not have been set. Set it again when the hall is back.',
  '大厅没有回应，密码可能没有设置成功。请在大厅恢复后重新设置。',
);

/**
 * One attempt to set a password. Nothing is sent until the hall has just answered a ping, as a link would otherwise go
 * on sending it after the attempt had failed or been cancelled.
 */
export class Registration {
  readonly result: Promise<Result<null>>;
  private stage: 'stretching' | 'checking' | 'sent' | 'done' = 'stretching';
  private checkedAt = 0;
  private credential: Credential | undefined;
  private resolve: (result: Result<null>) => void = () => {};

  constructor(
    private readonly time: Time,
    private readonly credentials: Credentials,
    private readonly link: Link,
  ) {
    this.result = new Promise((resolve) => {
      this.resolve = resolve;
    });
  }

  begin(credential: Result<Credential>): void {
    if (this.stage !== 'stretching') return;
    if (!credential.ok) {
      this.finish(credential);
      return;
    }
    this.credential = credential.value;
    this.stage = 'checking';
    this.checkedAt = this.time.now();
    this.link.check();
  }

  /** The link has answered, fallen silent or closed. */
  followLink(): void {
    const { link, credential } = this;
    if (!link.isUp) {
      this.fail();
    } else if (this.stage === 'checking' && credential && link.answeredAt >= this.checkedAt) {
      this.stage = 'sent';
      // If the answer is lost, the hall's next challenge shows which password it has.
      this.credentials.remember(link.farEnd.id, credential);
      link.send(makeClientMessage({ verb: 'Register', verifier: verifierOf(credential) }));
    }
  }

  /** The link is lost. */
  fail(): void {
    this.finish(this.stage === 'sent' ? UNANSWERED : NOT_CONNECTED);
  }

  /** Too late once it has been sent. */
  cancel(): void {
    if (this.stage !== 'sent') this.finish(CANCELLED);
  }

  /** Whether the hall's answer was for this attempt. */
  receiveAnswer(answer: Result<null> = DONE): boolean {
    const isAwaited = this.stage === 'sent';
    if (isAwaited) this.finish(answer);
    return isAwaited;
  }

  private finish(result: Result<null>): void {
    this.stage = 'done';
    this.resolve(result);
  }
}
