import * as v from 'valibot';
import { Credential } from '../protocol/scram';
import type { Store } from './store';

const KIND = { name: 'credentials.json', format: 1, schema: v.object({ credentials: v.array(Credential) }) };
const KEPT = 50;

/**
 * The hall passwords that this profile has used, stretched. Each is found by its salt, which is the account's own and
 * changes with the password. The file is read when first needed.
 */
export class Credentials {
  private loaded: Credential[] | undefined;

  constructor(private readonly store: Store) {}

  find(salt: string): Credential | undefined {
    return this.all.find((credential) => credential.salt === salt);
  }

  remember(credential: Credential): void {
    if (this.find(credential.salt)?.stretched === credential.stretched) return;
    const others = this.all.filter(({ salt }) => salt !== credential.salt);
    this.loaded = [credential, ...others].slice(0, KEPT);
    this.store.save(KIND, { credentials: this.loaded });
  }

  private get all(): Credential[] {
    this.loaded ??= this.store.load(KIND)?.credentials ?? [];
    return this.loaded;
  }
}
