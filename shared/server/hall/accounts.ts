import * as v from 'valibot';
import { ok, type Result, refuse } from '../../base/result';
import { hex, Id, Name, whole } from '../../base/schema';
import { hasHandicap } from '../../games/registry';
import { foldName } from '../../protocol/hall';
import { Verifier } from '../../protocol/scram';
import type { Journal } from '../../store/journal';
import type { DocumentKind, Store } from '../../store/store';
import { type Durable, Syncer } from '../../store/syncer';
import { type Header, MODE_RULES } from '../../table/header';

/** A JSON document that is kept twice, so that damage to one copy loses nothing, and is saved in the background. */
class MirroredDocument<Schema extends v.GenericSchema<unknown, object>> implements Durable {
  private readonly backup: DocumentKind<Schema>;
  private readonly saving = new Syncer((done) => this.write(done));

  constructor(
    private readonly store: Store,
    private readonly kind: DocumentKind<Schema>,
    private readonly content: () => v.InferOutput<Schema>,
  ) {
    this.backup = { ...kind, name: `${kind.name}.backup` };
  }

  get isSynced(): boolean {
    return this.saving.isSynced;
  }

  whenSynced(task: () => void): void {
    this.saving.whenSynced(task);
  }

  load(): v.InferOutput<Schema> | null {
    return this.store.load(this.kind) ?? this.store.load(this.backup);
  }

  save(): void {
    this.saving.request();
  }

  private write(done: () => void): void {
    const { store, kind, backup } = this;
    const document = this.content();
    const finish = (saved: boolean): void => {
      if (!saved) store.retryLater(kind.name, () => this.save());
      done();
    };
    store.saveInBackground(kind, document, (saved) => {
      if (saved) store.saveInBackground(backup, document, finish);
      else finish(false);
    });
  }
}

const MAX_ACCOUNTS = 5000;
const FIRST_RATING = 1500;
const ELO_K = 32;
const LADDER_RUNGS = 100;
/** More than there can be rooms, so that a game restored after a crash is never rated twice. */
const KEPT_RATED = 1000;

const Account = v.object({ name: Name, verifier: Verifier, rating: v.number(), games: whole(0) });
export type Account = v.InferOutput<typeof Account>;

const Stored = v.object({
  id: Id,
  /** The hall's key is made from it. Accounts that were stored without one get it when they are read. */
  secret: v.optional(hex(16)),
  /** See `SeatKeys`. */
  claims: v.optional(v.record(v.string(), v.string())),
  accounts: v.array(Account),
  rated: v.array(v.string()),
  /** By game of the latest tournament: what its first player gained, so that a correction can take it back. */
  gains: v.optional(v.record(v.string(), v.number())),
});

const KIND = { name: 'accounts.json', format: 1, schema: Stored };

/** A hall's lasting identity, its registered names and their Elo ladder. */
export class Accounts implements Durable {
  readonly hallId: string;
  readonly secret: string;
  private readonly claims: Map<string, string>;
  private readonly byName: Map<string, Account>;
  private rated: string[];
  private readonly gains: Map<string, number>;
  private readonly file: MirroredDocument<typeof Stored>;

  /** `fallback` is for a hall that has no accounts yet, or has lost them. */
  constructor(
    store: Store,
    fallback: { id: string; secret: string },
    private readonly changed: () => void,
  ) {
    this.file = new MirroredDocument(store, KIND, () => ({
      id: this.hallId,
      secret: this.secret,
      claims: Object.fromEntries(this.claims),
      accounts: [...this.byName.values()],
      rated: this.rated,
      gains: Object.fromEntries(this.gains),
    }));
    const stored = this.file.load();
    this.hallId = stored?.id ?? fallback.id;
    this.secret = stored?.secret ?? fallback.secret;
    this.claims = new Map(Object.entries(stored?.claims ?? {}));
    this.byName = new Map(stored?.accounts.map((account) => [foldName(account.name), account]));
    this.rated = stored?.rated ?? [];
    this.gains = new Map(Object.entries(stored?.gains ?? {}));
    this.file.save();
  }

  get isSynced(): boolean {
    return this.file.isSynced;
  }

  whenSynced(task: () => void): void {
    this.file.whenSynced(task);
  }

  get names(): string[] {
    return [...this.byName.values()].map(({ name }) => name).sort();
  }

  get ladder(): Omit<Account, 'verifier'>[] {
    return [...this.byName.values()]
      .sort((a, b) => b.rating - a.rating)
      .slice(0, LADDER_RUNGS)
      .map(({ name, rating, games }) => ({ name, rating: Math.round(rating), games }));
  }

  find(name: string): Account | undefined {
    return this.byName.get(foldName(name));
  }

  /** The key that first came with the secret that has this hash. */
  claimantOf(secretHash: string): string | undefined {
    return this.claims.get(secretHash);
  }

  claim(secretHash: string, key: string): void {
    this.claims.set(secretHash, key);
    this.file.save();
  }

  /** Registers a name, or gives a registered one a new password. */
  enrol(name: string, verifier: Verifier): Result<null> {
    const account = this.find(name);
    if (!account && this.byName.size >= MAX_ACCOUNTS) {
      return refuse('accounts-full', 'This hall has no room for more accounts.', '本大厅的账号数量已达上限。');
    }
    this.byName.set(foldName(name), { name, rating: FIRST_RATING, games: 0, ...account, verifier });
    this.save();
    return ok(null);
  }

  /**
   * A game is judged once, at its end, and counts if it had two players, both were registered then, neither had a
   * handicap, and they decided it themselves. If the organiser decides it later, what it gave is taken back.
   */
  rate({ id, header, local, hasVerdict, table: { outcome } }: Journal): void {
    const isOrganisers = hasVerdict || (local.role === 'hall' && local.unrated === true);
    if (isOrganisers) this.takeBack(id, header);
    if (!outcome || isOrganisers || this.rated.includes(id)) return;
    const [one, other] = header.players.map(({ name }) => this.find(name));
    if (one && other && header.players.length === 2 && !hasHandicap(header.settings)) {
      const expected = 1 / (1 + 10 ** ((other.rating - one.rating) / 400));
      const score = outcome.winners.length === 0 ? 0.5 : Number(outcome.winners.includes(0));
      const gain = ELO_K * (score - expected);
      this.transfer(header, gain, 1);
      if (MODE_RULES[header.mode].competitive) this.gains.set(id, gain);
    }
    this.rated = [...this.rated.slice(1 - KEPT_RATED), id];
    this.save();
  }

  /** A new tournament has begun, so no earlier result can be corrected. */
  forgetGains(): void {
    this.gains.clear();
  }

  private takeBack(id: string, header: Header): void {
    const gain = this.gains.get(id);
    if (gain === undefined) return;
    this.gains.delete(id);
    this.transfer(header, -gain, -1);
    this.save();
  }

  private transfer({ players }: Header, gain: number, games: number): void {
    for (const [seat, { name }] of players.entries()) {
      const account = this.find(name);
      if (!account) continue;
      account.rating += seat === 0 ? gain : -gain;
      account.games += games;
    }
  }

  private save(): void {
    this.file.save();
    this.changed();
  }
}
