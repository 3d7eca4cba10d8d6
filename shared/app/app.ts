import * as v from 'valibot';
import type { AwakeWorld, Cancel, Language, Problem, Result } from '../base';
import { Alarm, awakeWorld, coalesced, DONE, whole } from '../base';
import type { Address } from '../link/address';
import { Endpoint } from '../link/endpoint';
import type { Link } from '../link/link';
import type { Message } from '../link/message';
import type { ScannedLink } from '../link/scanned-link';
import { CAPABILITIES } from '../protocol/capabilities';
import { parseGreeting } from '../protocol/greeting';
import { Archive } from '../store/archive';
import { Credentials } from '../store/credentials';
import { pinsOf } from '../store/pins';
import { Store } from '../store/store';
import type { Action, LeaveMode } from '../table/event';
import { gameId } from '../table/header';
import type { Bridge } from './bridge';
import type { OwnPresence } from './claim';
import type { Call, Calls, CallsOf, Feature, Features, SlicesOf } from './feature';
import { call, dispatch } from './feature';
import type { Machine } from './machine';
import { Network, type NetworkView } from './network';
import { BRIEFLY_MS, type Notice, Notices } from './notices';
import { isComputer } from './players';
import { Preferences, Profile } from './preferences';
import { type SessionView, viewSession } from './session-view';
import { Sessions } from './sessions';

export interface RunOptions {
  /** From the command line. If they name a port, no other is tried. */
  overrides: Partial<Preferences>;
  /** Marks the games begun in this run, for the same command line to resume. A plain window has none. */
  origin?: string;
  /** On a phone: the link by which its page was opened. */
  scanned?: ScannedLink;
}

/** What every shell shows. */
export interface CoreState {
  preferences: Preferences;
  language: Language;
  network: NetworkView;
  session: SessionView | null;
  notices: Notice[];
  /** The disk has refused something that is still only in memory. */
  hasUnsaved: boolean;
}

export interface CoreCalls {
  prefer: Call<Partial<Preferences>, null>;
  dismiss: Call<number, null>;
}

/** The state is sent whole on every change. */
export type StateOf<List extends Features> = CoreState & SlicesOf<List>;
export type BridgeTo<List extends Features> = Bridge<CoreCalls & CallsOf<List>, StateOf<List>>;

/** The parts of the app that every feature may ask for. */
export type Core = Omit<
  App<Features>,
  'features' | 'calls' | 'call' | 'dispatch' | 'state' | 'subscribe' | 'start' | 'stop'
>;
export type Needs<Part extends keyof Core> = Pick<Core, Part>;

/** One running copy of Wuzi: the parts that every shell has, and that shell's list of features. */
export class App<List extends Features> {
  readonly world: AwakeWorld;
  readonly notices: Notices;
  readonly store: Store;
  readonly profile: Profile;
  readonly archive: Archive;
  readonly network: Network;
  readonly endpoint: Endpoint;
  readonly sessions: Sessions;
  readonly features: List;
  private readonly all: Feature[];
  readonly calls: Calls;
  private readonly listeners = new Set<(state: StateOf<List>) => void>();
  private readonly publishing: Alarm;
  private stale = false;
  private readonly follow = coalesced(() => {
    for (const feature of this.all) feature.follow?.();
    this.notices.prune();
  });

  constructor(
    machine: Machine,
    readonly options: RunOptions,
    listFeatures: (core: Core) => List,
  ) {
    const { changed, refused } = this;
    const world = awakeWorld(machine.world);
    const node = world.token(8);
    this.world = world;
    this.publishing = new Alarm(world, () => this.publish());
    this.notices = new Notices(world, changed);
    this.store = new Store(machine.disk, world, (problem) =>
      this.notices.report(problem, problem.code === 'unsaved' ? { holds: () => this.store.isFailing } : {}),
    );
    this.profile = new Profile(this.store, machine, options.overrides);
    this.archive = new Archive(this.store, world, changed);
    this.network = new Network(world, machine.net, node, {
      receive: (bytes, from) => this.receive(bytes, from),
      cut: () => this.endpoint.noteCut(),
      reopened: () => this.endpoint.noteReopened(),
      changed,
    });
    const { store, profile, archive, network } = this;
    const identity = { id: profile.id, secret: profile.secret, node, capabilities: CAPABILITIES };
    this.endpoint = new Endpoint(world, identity, network.send, (link, first) => this.answer(link, first));
    this.sessions = new Sessions({
      world,
      archive,
      profile,
      endpoint: this.endpoint,
      changed,
      refused,
      origin: options.origin,
      pins: pinsOf(store, archive, options.scanned),
      isComputer,
      credentials: new Credentials(store),
      addressesOf: (id) => network.neighbours.addressesOf(id),
    });
    this.features = listFeatures(this);
    this.all = Object.values(this.features);
    this.calls = Object.assign(this.coreCalls(), ...this.all.map(({ calls }) => calls));
  }

  /** Many changes in one turn of the event loop are published as one. */
  readonly changed = (): void => {
    this.follow();
    if (!this.stale) this.publishing.set(0);
    this.stale = true;
  };

  /** Shows the refusal of a request briefly, and never in a later game. */
  readonly refused = (reason: Problem, action?: Action): void => {
    const gameNow = (): string | undefined => {
      const table = this.sessions.current?.client.table;
      return table ? gameId(table.header) : undefined;
    };
    const game = gameNow();
    const unsent = action?.kind === 'talk' ? action.text : undefined;
    this.notices.report(reason, { ms: BRIEFLY_MS, holds: () => (gameNow() ?? game) === game }, unsent);
  };

  /** For a shell in this process. TypeScript cannot follow a name to its answer's type, hence the cast. */
  readonly call = ((name: unknown, argument: unknown) => this.dispatch(name, argument)) as BridgeTo<List>['call'];

  /** For a call from another process. `shellCalls` are those that the shell itself answers. */
  async dispatch(name: unknown, argument: unknown, shellCalls: Calls = {}): Promise<Result<unknown>> {
    const isShells = typeof name === 'string' && Object.hasOwn(shellCalls, name);
    const answer = await dispatch(isShells ? shellCalls : this.calls, name, argument);
    this.changed();
    return answer;
  }

  /** When this machine was last asleep or had no network. */
  get presence(): OwnPresence {
    return { now: this.world.now(), interruptedAt: Math.max(this.world.wokeAt(), this.network.offlineAt) };
  }

  get session(): SessionView | null {
    const { current, audits } = this.sessions;
    return current && viewSession(current, audits, this.presence, this.network.neighbours.list, this.profile.language);
  }

  /** Fails if no port can be opened. Local games work all the same. */
  async start(): Promise<Result<number>> {
    const { network, sessions, profile } = this;
    await network.survey(() => {
      sessions.syncResults(network.neighbours.list);
      this.notices.prune();
    });
    const listening = await network.listen(profile.preferences.port, 'port' in this.options.overrides);
    for (const feature of this.all) await feature.start?.();
    await this.applyPreferences();
    return listening;
  }

  /** Fails if something could not be saved. */
  async stop(mode: LeaveMode): Promise<Result<null>> {
    this.sessions.leave(mode);
    const stopping = Promise.all(this.all.map((feature) => feature.stop?.()));
    this.archive.stop();
    await Promise.all([this.endpoint.close(this.store.flush()), stopping]);
    await Promise.all([this.network.close(), ...this.all.map((feature) => feature.close?.())]);
    const saved = [await this.store.stop(), ...(await stopping)];
    this.listeners.clear();
    this.world.stop();
    return saved.find((result) => result?.ok === false) ?? DONE;
  }

  subscribe(listener: (state: StateOf<List>) => void): Cancel {
    this.listeners.add(listener);
    listener(this.state());
    return () => this.listeners.delete(listener);
  }

  state(): StateOf<List> {
    const { profile, network, session, notices } = this;
    const { preferences, language } = profile;
    const hasUnsaved = this.store.isFailing;
    const core: CoreState = {
      preferences,
      language,
      network: network.view(),
      session,
      notices: notices.list,
      hasUnsaved,
    };
    return Object.assign(core, ...this.all.map((feature) => feature.state?.()));
  }

  private coreCalls(): CoreCalls {
    return {
      prefer: call(v.partial(Preferences), async (changes) => {
        const listening = changes.port === undefined ? DONE : await this.network.listen(changes.port, true);
        if (!listening.ok) return listening;
        this.profile.change(changes);
        this.sessions.current?.applyPreferences?.();
        await this.applyPreferences();
        return DONE;
      }),
      dismiss: call(whole(0), (id) => {
        this.notices.dismiss(id);
        return DONE;
      }),
    };
  }

  private async applyPreferences(): Promise<void> {
    for (const feature of this.all) await feature.applyPreferences?.();
  }

  private publish(): void {
    this.stale = false;
    const state = this.state();
    for (const listener of this.listeners) listener(state);
  }

  private receive(bytes: Uint8Array, from: Address): void {
    if (this.endpoint.receive(bytes, from)) return;
    for (const feature of this.all) feature.receive?.(bytes, from);
  }

  private answer(link: Link, first: Message): void {
    const answering = this.all.find((feature) => feature.answer);
    if (answering) answering.answer?.(link, parseGreeting(first));
    else link.end();
    this.changed();
  }
}
