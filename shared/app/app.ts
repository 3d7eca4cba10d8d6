import { Alarm } from '../base/alarm';
import type { Problem, Result } from '../base/result';
import { type Language, languageOf } from '../base/text';
import type { Cancel } from '../base/world';
import type { Address } from '../link/address';
import { announce, type Listing, Neighbours } from '../link/discovery';
import { Endpoint } from '../link/endpoint';
import { parseClassic } from '../protocol/classic';
import { translated, translatedTable } from '../session/opponents';
import { Archive } from '../store/archive';
import { Store } from '../store/store';
import type { LeaveMode } from '../table/event';
import { Analysis } from './analysis';
import type { AppState } from './bridge';
import type { Context } from './engine';
import { History } from './history';
import { IncomingRouter } from './incoming-router';
import { Invitations } from './invitations';
import type { Machine } from './machine';
import { Network } from './network';
import type { OpenHall } from './organiser';
import { type Preferences, Profile } from './preferences';
import { SessionManager } from './session-manager';

const KEPT_NOTICES = 20;
const SHOWN_UNFINISHED = 20;

export interface RunOptions {
  /** From the command line. A port among them must be had; see `Network.listen`. */
  overrides: Partial<Preferences>;
  origin?: string;
}

/** One running copy of Wuzi, less its shell. It only joins the parts, and publishes their state. */
export class App {
  readonly profile: Profile;
  readonly network: Network;
  readonly context: Context;
  readonly sessions: SessionManager;
  readonly invitations: Invitations;
  readonly history: History;
  readonly coach: Analysis;
  openHall: OpenHall | null = null;
  private readonly store: Store;
  private readonly switchboard: IncomingRouter;
  private notices: AppState['notices'] = [];
  private noticeCount = 0;
  private readonly listeners = new Set<(state: AppState) => void>();
  private readonly publishing: Alarm;
  private stale = false;
  private stopAnnouncing: Cancel = () => {};

  constructor(
    readonly machine: Machine,
    private readonly options: RunOptions,
  ) {
    const { world, net, disk, engine, defaultName } = machine;
    const changed = (): void => this.changed();
    const report = (problem: Problem): void => this.report(problem);
    const store = new Store(disk, world, report);
    this.store = store;
    const node = world.token(8);
    this.publishing = new Alarm(world, () => this.publish());
    this.profile = new Profile(store, world, defaultName, options.overrides);
    this.network = new Network(world, net, (bytes, from) => this.receive(bytes, from), changed);
    this.context = {
      world,
      engine,
      changed,
      report,
      retract: ({ code }) => this.dismiss(this.notices.find((notice) => notice.code === code)?.id),
      origin: options.origin,
      archive: new Archive(store),
      neighbours: new Neighbours(world, node, changed),
      endpoint: new Endpoint(world, node, this.network.send, (link, first) => this.switchboard.answer(link, first)),
      me: () => ({ id: this.profile.id, name: this.profile.preferences.name }),
      watchable: () => this.profile.preferences.watchable,
    };
    this.sessions = new SessionManager(this.context, this.profile, () => this.language);
    this.invitations = new Invitations(this.context, this.sessions);
    this.switchboard = new IncomingRouter(this.context, this.sessions, this.invitations);
    this.history = new History(this.context.archive, () => this.language);
    this.coach = new Analysis(this.context, engine, this.sessions);
  }

  get language(): Language {
    const { language } = this.profile.preferences;
    return language === 'system' ? languageOf(this.machine.locale) : language;
  }

  /** Fails if there is no port to be had. Local games work all the same. */
  async start(): Promise<Result<number>> {
    const { world, net } = this.machine;
    await this.network.survey(this.context.neighbours);
    const listening = await this.network.listen(this.profile.preferences.port, 'port' in this.options.overrides);
    this.stopAnnouncing = announce(world, this.context.endpoint, net.adapters, () => this.listing());
    return listening;
  }

  async stop(how: LeaveMode): Promise<void> {
    this.coach.review(null);
    this.sessions.stand(how);
    this.stopAnnouncing();
    await Promise.all([this.context.endpoint.close(), this.openHall?.stop()]);
    await this.network.close();
    this.store.stop();
    this.listeners.clear();
    this.publishing.stop();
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

  report(problem: Problem): void {
    const others = this.notices.filter(({ en }) => en !== problem.en).slice(1 - KEPT_NOTICES);
    this.notices = [...others, { ...problem, id: ++this.noticeCount }];
    this.changed();
  }

  dismiss(id: number | undefined): void {
    this.notices = this.notices.filter((notice) => notice.id !== id);
  }

  state(): AppState {
    const { session } = this.sessions;
    const { archive, neighbours } = this.context;
    const { language } = this;
    const view = session?.view();
    // Home is not on the screen during a game, and its lists would cost something at every move.
    const atHome = !session?.table;
    const unfinished = atHome ? archive.current.filter(({ summary }) => summary.resumable) : [];
    return {
      preferences: this.profile.preferences,
      language,
      network: this.network.view(),
      neighbours: atHome ? neighbours.list.map((each) => ({ ...each, tally: this.history.against(each.id) })) : [],
      invitations: this.invitations.view(),
      unfinished: unfinished.slice(0, SHOWN_UNFINISHED).map(({ summary, journal }) => ({
        ...summary,
        opponent: translated(summary.opponent, language),
        knocking: this.switchboard.isKnocking(journal.header.match),
      })),
      session: view ? { ...view, table: view.table && translatedTable(view.table, language) } : null,
      lobby: session?.lobbyView() ?? null,
      organiser: this.openHall?.view() ?? null,
      review: this.coach.progress,
      notices: this.notices,
      historyVersion: archive.version,
    };
  }

  private receive(bytes: Uint8Array, from: Address): void {
    if (this.context.endpoint.receive(bytes, from)) return;
    const bare = parseClassic(bytes, this.machine.world, this.profile.preferences.encoding);
    if (bare) this.switchboard.hearBare(bare, from);
  }

  private listing(): Listing | null {
    const { session, isFree } = this.sessions;
    const table = session?.table;
    const showing =
      table && session.watchable && !isFree
        ? { settings: table.header.settings, moves: table.game.moves(table.state).length }
        : null;
    return this.profile.preferences.listed ? { kind: 'player', ...this.context.me(), busy: !isFree, showing } : null;
  }

  private publish(): void {
    this.sessions.session?.enforceWatchable();
    this.sessions.session?.noteMeeting();
    this.invitations.settle();
    this.coach.endUnfairReview();
    this.stale = false;
    const state = this.state();
    for (const listener of this.listeners) listener(state);
  }
}
