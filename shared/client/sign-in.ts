import { fail, ok, type Problem, type Result } from '../base/result';
import type { World } from '../base/world';
import type { Link } from '../link/link';
import type { Admission, EnterRequest } from '../protocol/hall';
import { makeClientMessage } from '../protocol/messages';
import { IMPOSTOR, PASSWORD_NEEDED, REGISTRATION_NEEDED } from '../protocol/refusals';
import {
  type Credential,
  credentialFor,
  exchangeOf,
  hallSignature,
  newCredential,
  proofOf,
  verifierOf,
} from '../protocol/scram';
import type { Credentials } from '../store/credentials';

/** Getting into a hall on one link: the user's half of what `Authenticator` asks. */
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

  /** Registers at the door. Gives the reason if it cannot. */
  async enrol(): Promise<Problem | null> {
    if (!this.password) return REGISTRATION_NEEDED;
    const credential = await newCredential(this.world, this.password);
    if (!credential.ok) return credential.problem;
    this.answer = { credential: credential.value };
    this.link.send(makeClientMessage({ verb: 'Register', verifier: verifierOf(credential.value) }));
    return null;
  }

  /** A hall that asked for our password must show that it holds the account. One that did not has nothing to sign. */
  finish({ signature }: Admission): Result<null> {
    const isGenuine = signature === this.answer?.signature && this.asked === (signature !== undefined);
    if (!isGenuine) return fail(IMPOSTOR);
    if (this.answer) this.credentials.remember(this.link.farEnd.id, this.answer.credential);
    return ok(null);
  }
}
