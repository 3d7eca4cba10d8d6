import * as v from 'valibot';
import { ok, type Result, refuse } from '../../base/result';
import { Id, Name, whole } from '../../base/schema';
import { hasHandicap } from '../../games/registry';
import { foldName } from '../../protocol/hall';
import { Verifier } from '../../protocol/scram';
import { MirroredDocument } from '../../store/mirrored-document';
import type { Store } from '../../store/store';
import type { Durable } from '../../store/syncer';
import { gameId } from '../../table/header';
import type { Table } from '../../table/table';

const MAX_ACCOUNTS = 5000;
const FIRST_RATING = 1500;
const ELO_K = 32;
const LADDER_RUNGS = 100;
/** More than there can be rooms, so that a game restored after a crash is never rated twice. */
const KEPT_RATED = 1000;

const Account = v.object({ name: Name, verifier: Verifier, rating: v.number(), games: whole(0) });
export type Account = v.InferOutput<typeof Account>;

const Stored = v.object({ id: Id, accounts: v.array(Account), rated: v.array(v.string()) });

const KIND = { name: 'accounts.json', format: 1, schema: Stored };

/** A hall's lasting identity, its registered names and their Elo ladder. */
export class Accounts implements Durable {
  readonly hallId: string;
  private readonly byName: Map<string, Account>;
  private rated: string[];
  private readonly file: MirroredDocument<typeof Stored>;

  /** `fallbackId` is for a hall that has no accounts yet, or has lost them. */
  constructor(
    store: Store,
    fallbackId: string,
    private readonly changed: () => void,
  ) {
    this.file = new MirroredDocument(store, KIND, () => ({
      id: this.hallId,
      accounts: [...this.byName.values()],
      rated: this.rated,
    }));
    const stored = this.file.load();
    this.hallId = stored?.id ?? fallbackId;
    this.byName = new Map(stored?.accounts.map((account) => [foldName(account.name), account]));
    this.rated = stored?.rated ?? [];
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
   * A game is judged once, at its end, and counts if both players were registered then, neither had a handicap, and they
   * decided it themselves.
   */
  rate({ header, outcome }: Table): void {
    if (!outcome || this.rated.includes(gameId(header))) return;
    const [one, other] = header.players.map(({ name }) => this.find(name));
    if (one && other && !hasHandicap(header.settings) && outcome.reason !== 'award') {
      const expected = 1 / (1 + 10 ** ((other.rating - one.rating) / 400));
      const score = outcome.winner === null ? 0.5 : 1 - outcome.winner;
      const gain = ELO_K * (score - expected);
      one.rating += gain;
      other.rating -= gain;
      one.games++;
      other.games++;
    }
    this.rated = [...this.rated.slice(1 - KEPT_RATED), gameId(header)];
    this.save();
  }

  private save(): void {
    this.file.save();
    this.changed();
  }
}
