import { Alarm } from '../base/alarm';
import { type AwakeWorld, awakeWorld } from '../base/awake';
import { coalesced } from '../base/defer';
import type { Problem, Result } from '../base/result';
import type { Cancel } from '../base/world';
import type { HallClient } from '../client/hall-client';
import { ResultSync } from '../client/results';
import type { Address } from '../link/address';
import { announce, Neighbours } from '../link/discovery';
import { Endpoint } from '../link/endpoint';
import type { Link } from '../link/link';
import type { Message } from '../link/message';
import type { ScannedLink } from '../link/web-socket';
import { CAPABILITIES } from '../protocol/capabilities';
import { parseClassic } from '../protocol/classic';
import { parseGreeting } from '../protocol/greeting';
import { Listing } from '../protocol/listing';
import { STOPPED } from '../protocol/refusals';
import { Archive } from '../store/archive';
import { Credentials } from '../store/credentials';
import { pinsOf } from '../store/pins';
import { Store } from '../store/store';
import type { Action, LeaveMode } from '../table/event';
import { gameId } from '../table/header';
import { contactOf } from './activity';
import { ActivityFactory } from './activity-factory';
import type { AppState } from './bridge';
import { Analysis } from './gomoku/analysis';
import { Hints } from './hints';
import { History } from './history';
import { IncomingRouter } from './incoming-router';
import { Invitations } from './invitations';
import type { Machine } from './machine';
import { Network } from './network';
import { BRIEFLY_MS, Notices } from './notices';
import { Organiser } from './organiser';
import { Phones } from './phones';
import { type Preferences, Profile } from './preferences';
import type { RunningHall } from './running-hall';
import { SessionManager } from './session-manager';
import { listingForPhones, listingOf, stateOf } from './state';

export interface RunOptions {
  /** From the command line. A port among them must be had; see `Network.listen`. */
  overrides: Partial<Preferences>;
  /** Marks the games begun in this run, for the same command line to resume. A plain window has none. */
  origin?: string;
  /** On a phone: the link by which its page was opened. */
  scanned?: ScannedLink;
  /** Passed in, so that a phone's page need not carry a hall's server. */
  openHall: typeof RunningHall.open;
}

/** One running copy of Wuzi, less its shell. It only joins the parts, and publishes their state. */
export class App {
  readonly world: AwakeWorld;
  readonly notices: Notices;
  readonly profile: Profile;
  readonly archive: Archive;
  readonly network: Network;
  readonly phones: Phones;
  readonly endpoint: Endpoint;
  readonly neighbours: Neighbours<Listing>;
  readonly sessions: SessionManager;
  readonly invitations: Invitations;
  readonly router: IncomingRouter;
  readonly history: History;
  readonly hints: Hints;
  readonly analysis: Analysis;
  readonly organiser: Organiser;
  readonly store: Store;
  /** What Study last published. */
  study: AppState['study'] = null;
  private readonly results: ResultSync;
  private readonly listeners = new Set<(state: AppState) => void>();
  private readonly publishing: Alarm;
  private stale = false;
  /** The stay in a hall that its organiser has stopped, which a notice is about. */
  private stoppedHall: HallClient | null = null;
  private stopAnnouncing: Cancel = () => {};

  constructor(
    readonly machine: Machine,
    private readonly options: RunOptions,
  ) {
    const { overrides, origin, scanned } = options;
    const world = awakeWorld(machine.world);
    const node = world.token(8);
    const changed = (): void => this.changed();
    const followUp = coalesced(() => this.followActivity());
    const activityChanged = (): void => {
      followUp();
      changed();
    };
    const listener = {
      changed: activityChanged,
      refused: (reason: Problem, action?: Action) => this.refused(reason, action),
    };
    this.world = world;
    this.publishing = new Alarm(world, () => this.publish());
    this.notices = new Notices(world, changed);
    this.store = new Store(machine.disk, world, (problem) => this.reportFromStore(problem));
    const profile = new Profile(this.store, machine, overrides);
    const archive = new Archive(this.store, world, changed);
    this.profile = profile;
    this.archive = archive;
    this.history = new History(archive, () => profile.language);
    const wentOffline = (): void => this.network.noteOffline();
    const report = (problem: Problem): void => this.report(problem);
    this.organiser = new Organiser(machine, options.openHall, profile, changed, report, wentOffline);

    this.network = new Network(world, machine.net, (bytes, from) => this.receive(bytes, from), changed);
    this.phones = new Phones({
      world,
      net: machine.net,
      codeStore: this.store,
      endpoint: () => this.endpoint,
      listing: () => listingForPhones(this),
      changed,
    });
    this.endpoint = new Endpoint(
      world,
      { id: profile.id, secret: profile.secret, node, capabilities: CAPABILITIES },
      this.phones.route(this.network.send),
      (link, first) => this.answer(link, first),
    );
    this.neighbours = new Neighbours(world, node, Listing, changed);
    const pins = pinsOf(this.store, archive, scanned?.key);
    const dialler = {
      time: world,
      pins,
      endpoint: this.endpoint,
      addressesOf: (id: string) => this.neighbours.addressesOf(id),
    };

    const tables = { time: world, archive, ...listener };
    const credentials = new Credentials(this.store);
    this.results = new ResultSync(dialler, archive, profile, changed);
    const activities = new ActivityFactory({
      world,
      dialler,
      tables,
      profile,
      credentials,
      results: this.results,
      origin,
      scanned,
      engine: machine.engine,
    });
    this.sessions = new SessionManager({ world, archive, profile, activities, origin, changed: activityChanged });
    this.invitations = new Invitations(this.sessions, this.phones, pins.player, profile, node, activityChanged);
    this.router = new IncomingRouter(world, archive, pins.player, this.sessions, this.invitations, this.results);
    this.hints = new Hints(machine.engine, this.sessions, listener);
    this.analysis = new Analysis(machine.engine, () => this.sessions.inNetworkGame, listener);
  }

  /** Fails if there is no port to be had. Local games work all the same. */
  async start(): Promise<Result<number>> {
    const { world, network, options } = this;
    await network.survey(this.neighbours, () => this.everySecond());
    const listening = await network.listen(this.profile.preferences.port, 'port' in options.overrides);
    const listing = (): Listing | null => (this.profile.preferences.listed ? listingOf(this) : null);
    this.stopAnnouncing = announce(world, this.endpoint, this.machine.net.adapters, listing);
    const reopened = options.origin === undefined ? await this.organiser.reopen() : null;
    if (reopened?.ok === false) this.notices.report(reopened.problem);
    await this.applyPhones();
    return listening;
  }

  /** Lets phones in, or no longer, as the preferences say. They use the port number of the UDP socket. */
  async applyPhones(): Promise<void> {
    const { phones, hallPhones } = this.profile.preferences;
    const { port } = this.network;
    await (phones && port !== null ? this.phones.turnOn(port) : this.phones.turnOff());
    await this.organiser.hall?.allowPhones(hallPhones);
  }

  /** Fails if something could not be saved. */
  async stop(mode: LeaveMode): Promise<Result<null>> {
    this.analysis.stop();
    this.sessions.leave(mode);
    this.stopAnnouncing();
    this.archive.stop();
    const [, hallSaved] = await Promise.all([this.endpoint.close(this.store.flush()), this.organiser.close()]);
    await Promise.all([this.network.close(), this.phones.stop()]);
    const saved = await this.store.stop();
    this.listeners.clear();
    this.world.stop();
    return saved.ok ? hallSaved : saved;
  }

  subscribe(listener: (state: AppState) => void): Cancel {
    this.listeners.add(listener);
    listener(this.state());
    return () => this.listeners.delete(listener);
  }

  /** Many changes in one turn of the event loop are published as one. */
  changed(): void {
    if (!this.stale) this.publishing.set(0);
    this.stale = true;
  }

  /** Shows a problem until the player dismisses it. */
  report(problem: Problem): void {
    this.notices.report(problem);
  }

  state(): AppState {
    return stateOf(this);
  }

  private publish(): void {
    this.stale = false;
    const state = this.state();
    for (const listener of this.listeners) listener(state);
  }

  private receive(bytes: Uint8Array, from: Address): void {
    if (this.endpoint.receive(bytes, from)) return;
    const message = parseClassic(bytes, this.world, this.profile.preferences.encoding);
    if (message) this.router.routeClassic(message, from);
  }

  private answer(link: Link, first: Message): void {
    this.router.route(link, parseGreeting(first));
    this.changed();
  }

  /** A refusal is shown briefly, and never in a later game. */
  private refused(reason: Problem, action?: Action): void {
    const gameNow = (): string | undefined => {
      const table = this.sessions.current?.client.table;
      return table ? gameId(table.header) : undefined;
    };
    const game = gameNow();
    const unsent = action?.kind === 'talk' ? action.text : undefined;
    this.notices.report(reason, { ms: BRIEFLY_MS, holds: () => (gameNow() ?? game) === game }, unsent);
  }

  private reportFromStore(problem: Problem): void {
    this.notices.report(problem, problem.code === 'unsaved' ? { holds: () => this.store.isFailing } : {});
  }

  /** Brings the other parts into line with a change in what the player is doing. */
  private followActivity(): void {
    this.sessions.applyNameInHall();
    const { current } = this.sessions;
    this.invitations.settle();
    this.hints.dropIfStale();
    this.analysis.endIfUnfair();
    const stoppedHall = current?.kind === 'hall' && current.isStopped ? current : null;
    if (stoppedHall && stoppedHall !== this.stoppedHall)
      this.notices.report(STOPPED, { holds: () => this.stoppedHall === stoppedHall });
    this.stoppedHall = stoppedHall;
    this.notices.prune();
  }

  private everySecond(): void {
    const { current } = this.sessions;
    const contact = current && contactOf(current);
    if (contact) this.results.contact(contact.id, [contact.address]);
    for (const { id, addresses } of this.neighbours.list) this.results.contact(id, addresses);
    this.notices.prune();
  }
}
