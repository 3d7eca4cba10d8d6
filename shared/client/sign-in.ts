import type { World } from '../base/world';
import type { Link } from '../link/link';
import type { EnterRequest } from '../protocol/hall';
import { exchangeOf, hallSignature, makeProof, makeVerifier } from '../protocol/scram';

/** Getting into a hall on one link: the user's half of what `Authenticator` asks. */
export class SignIn {
  admitted = false;
  challenged = false;
  /** What a hall that holds our account will sign. */
  private expected: string | undefined;

  constructor(
    private readonly world: World,
    readonly link: Link,
    readonly entry: EnterRequest,
  ) {}

  async prove(password: string, salt: string, hallNonce: string): Promise<void> {
    const { world, link, entry } = this;
    this.challenged = true;
    const stretched = await world.stretch(password, salt);
    const exchange = exchangeOf(link.peer ?? '', entry.player.name, entry.nonce, hallNonce);
    this.expected = hallSignature(makeVerifier(stretched, salt), exchange);
    link.send(['Proof', makeProof(stretched, exchange)]);
  }

  /** A hall that asked for our password must show that it holds the account. One that did not has nothing to sign. */
  trusts(signature: string | undefined): boolean {
    return signature === this.expected && this.challenged === (signature !== undefined);
  }
}
