import * as v from 'valibot';
import { Id } from '../base';
import { Credential } from '../protocol/scram';
import type { Store } from './store';

/** A credential that was stored without its hall's id gets the id when it is next used. */
const Stored = v.object({ ...Credential.entries, hall: v.optional(Id) });
type Stored = v.InferOutput<typeof Stored>;

const KIND = { name: 'credentials.json', format: 1, schema: v.object({ credentials: v.array(Stored) }) };
const KEPT = 50;

/**
 * The hall passwords that this profile has used, stretched. Each is found by its hall and its salt, which is the
 * account's own and changes with the password. The file is read when first needed.
 */
export class Credentials {
  private loaded: Stored[] | undefined;

  constructor(private readonly store: Store) {}

  find(hall: string, salt: string): Stored | undefined {
    return this.all.find((stored) => stored.salt === salt && (stored.hall ?? hall) === hall);
  }

  remember(hall: string, { salt, stretched }: Credential): void {
    const earlier = this.find(hall, salt);
    if (earlier?.stretched === stretched && earlier.hall) return;
    this.loaded = [{ salt, stretched, hall }, ...this.all.filter((stored) => stored !== earlier)].slice(0, KEPT);
    this.store.save(KIND, { credentials: this.loaded });
  }

  forget(hall: string): void {
    if (!this.all.some((stored) => (stored.hall ?? hall) === hall)) return;
    this.loaded = this.all.filter((stored) => (stored.hall ?? hall) !== hall);
    this.store.save(KIND, { credentials: this.loaded });
  }

  private get all(): Stored[] {
    this.loaded ??= this.store.load(KIND)?.credentials ?? [];
    return this.loaded;
  }
}
