import * as v from 'valibot';
import { hex, Id, Name, ok, type Result, refuse, whole } from '../../base';
import { hash } from '../../base/hash';
import { hasHandicap } from '../../games/registry';
import { foldName } from '../../protocol/hall';
import { Verifier } from '../../protocol/scram';
import type { Journal } from '../../store/journal';
import type { Store } from '../../store/store';
import { Syncer } from '../../store/syncer';
import { type Header, MODE_RULES } from '../../table/header';
import type { SeatKeys } from './user';

const MAX_ACCOUNTS = 5000;
const FIRST_RATING = 1500;
const ELO_K = 32;
const LADDER_RUNGS = 100;
/** How many ids of rated games are kept. It exceeds `MAX_ROOMS`, so that no game is rated again after a crash. */
const KEPT_RATED = 1000;

const Account = v.object({ name: Name, verifier: Verifier, rating: v.number(), games: whole(0) });
export type Account = v.InferOutput<typeof Account>;

const Stored = v.object({
  id: Id,
  /** The hall's key pair is derived from it. A file that lacks it gets one when it is read. */
  secret: v.optional(hex(16)),
  /** By the hash of a secret: the public key that has claimed it. See `Accounts.identify`. */
  claims: v.optional(v.record(v.string(), v.string())),
  accounts: v.array(Account),
  rated: v.array(v.string()),
  /** By game of the latest tournament: what its first player gained, so that a correction can take it back. */
  gains: v.optional(v.record(v.string(), v.number())),
});

/* The accounts are stored twice, so that damage to one copy loses nothing. */
const FILE = { name: 'accounts.json', format: 1, schema: Stored };
const BACKUP = { ...FILE, name: `${FILE.name}.backup` };

/** A hall's id and secret, its registered names and their Elo ladder. They are saved in the background. */
export class Accounts {
  readonly hallId: string;
  readonly secret: string;
  private readonly claims: Map<string, string>;
  private readonly byName: Map<string, Account>;
  private rated: string[];
  private readonly gains: Map<string, number>;
  readonly saving = new Syncer((done) => this.write(done));

  /** `fallback` is for a hall that has no accounts yet, or has lost them. */
  constructor(
    private readonly store: Store,
    fallback: { id: string; secret: string },
    private readonly changed: () => void,
  ) {
    const stored = store.load(FILE) ?? store.load(BACKUP);
    this.hallId = stored?.id ?? fallback.id;
    this.secret = stored?.secret ?? fallback.secret;
    this.claims = new Map(Object.entries(stored?.claims ?? {}));
    this.byName = new Map(stored?.accounts.map((account) => [foldName(account.name), account]));
    this.rated = stored?.rated ?? [];
    this.gains = new Map(Object.entries(stored?.gains ?? {}));
    this.saving.request();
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

  /**
   * Seats are stored under their player's public key, but those from before links had keys are under the hash of a
   * secret. The first key to present that secret while it `holdsPlace` claims it, and is then known by the hash.
   */
  identify(key: string, secret: string | undefined, holdsPlace: (key: string) => boolean): SeatKeys {
    if (!secret) return { key };
    const secretHash = hash(secret);
    if (!this.claims.get(secretHash) && holdsPlace(secretHash)) {
      this.claims.set(secretHash, key);
      this.saving.request();
    }
    const claimant = this.claims.get(secretHash);
    if (!claimant) return { key, secretHash };
    return { key: claimant === key ? secretHash : key };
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
   * Rates a finished game once, if it had two registered players and no handicap, and the organiser did not decide it.
   * If the organiser decides it later, its change of rating is reversed.
   */
  rate({ id, header, local, hasVerdict, table: { outcome, automated } }: Journal): void {
    const isDecidedByOrganiser = hasVerdict || (local.role === 'hall' && local.unrated === true);
    if (isDecidedByOrganiser) this.takeBack(id, header);
    if (!outcome || isDecidedByOrganiser || this.rated.includes(id)) return;
    const [one, other] = header.players.map(({ name }) => this.find(name));
    const isEvenDuel = header.players.length === 2 && !hasHandicap(header.settings) && !automated.includes(true);
    if (one && other && isEvenDuel) {
      const expected = 1 / (1 + 10 ** ((other.rating - one.rating) / 400));
      const score = outcome.winners.length === 0 ? 0.5 : Number(outcome.winners.includes(0));
      const gain = ELO_K * (score - expected);
      this.transfer(header, gain, 1);
      if (MODE_RULES[header.mode].competitive) this.gains.set(id, gain);
    }
    this.rated = [...this.rated.slice(1 - KEPT_RATED), id];
    this.save();
  }

  /** Called when a new tournament begins, as the results of the previous one can no longer be corrected. */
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
    this.saving.request();
    this.changed();
  }

  private write(done: () => void): void {
    const { store } = this;
    const document: v.InferOutput<typeof Stored> = {
      id: this.hallId,
      secret: this.secret,
      claims: Object.fromEntries(this.claims),
      accounts: [...this.byName.values()],
      rated: this.rated,
      gains: Object.fromEntries(this.gains),
    };
    const finish = (saved: boolean): void => {
      if (!saved) store.retryLater(FILE.name, () => this.saving.request());
      done();
    };
    store.saveInBackground(FILE, document, (saved) => {
      if (saved) store.saveInBackground(BACKUP, document, finish);
      else finish(false);
    });
  }
}
