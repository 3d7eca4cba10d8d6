import { fail, ok, type Result, refuse } from '../base/result';
import { HallVisit } from '../client/hall-client';
import { NO_TABLE } from '../client/replica';
import { readRecords } from '../games/gomoku/records/read';
import { type Address, HALL_PORT } from '../link/address';
import type { App } from './app';
import type { CallName, Handlers, ShellCall, Target } from './bridge';
import { NO_HALL, OpenHall } from './organiser';
import { MAX_RECENT } from './preferences';
import { BUSY_HERE } from './session-manager';
import type { Session } from './session-view';

const DONE = ok(null);

/** What each call of the bridge does. */
export function appHandlers(app: App): Handlers<Exclude<CallName, ShellCall>> {
  const { profile, network, sessions, context, machine } = app;

  async function locate(target: Target, usualPort = profile.preferences.peerPort): Promise<Result<Address[]>> {
    const { problem } = network.view();
    if (problem) return fail(problem);
    if ('node' in target) {
      const neighbour = context.neighbours.list.find(({ node }) => node === target.node);
      return neighbour ? ok(neighbour.addresses) : refuse('neighbour-gone', 'They have just gone.', '对方刚刚离开了。');
    }
    const address = await network.resolve(target.address, usualPort);
    return address.ok ? ok([address.value]) : address;
  }

  async function call(target: Target, sit: (addresses: Address[]) => Result<null>): Promise<Result<null>> {
    const addresses = await locate(target);
    if (!addresses.ok) return addresses;
    if ('address' in target) {
      const typed = target.address.trim();
      const recent = [typed, ...profile.preferences.recent.filter((other) => other !== typed)];
      profile.change({ recent: recent.slice(0, MAX_RECENT) });
    }
    return sit(addresses.value);
  }

  async function locateHall(at: Target | 'own' | 'again'): Promise<Result<Address[]>> {
    if (at === 'own') return app.openHall ? ok([app.openHall.localAddress]) : NO_HALL;
    return at === 'again' ? inHall((visit) => ok(visit.addresses)) : locate(at, HALL_PORT);
  }

  function atTable(use: (session: Session) => unknown): Result<null> {
    if (!sessions.session) return NO_TABLE;
    use(sessions.session);
    return DONE;
  }

  function inHall<T>(use: (visit: HallVisit) => T): T | Result<never> {
    const { session } = sessions;
    return session instanceof HallVisit
      ? use(session)
      : refuse('not-in-hall', 'You are not in a hall.', '你不在大厅里。');
  }

  return {
    prefer: async (changes) => {
      const listening = changes.port === undefined ? DONE : await network.listen(changes.port, true);
      if (listening.ok) profile.change(changes);
      return listening.ok ? DONE : listening;
    },
    dismiss: (id) => {
      app.dismiss(id);
      return DONE;
    },

    invite: (target) => call(target, (addresses) => sessions.dial(addresses)),
    watch: (target) => call(target, (addresses) => sessions.watch(addresses)),
    answer: ({ id, accept }) => app.invitations.reply(id, accept),
    playClassic: async ({ address, wish }) => {
      const found = await locate({ address });
      return found.ok ? sessions.playClassic(found.value[0], wish) : found;
    },
    playHere: (settings) => sessions.playHere(settings ?? profile.preferences.game),
    playComputer: (fixture) => {
      const { game, bot, wish } = profile.preferences;
      return sessions.playComputer(fixture?.settings ?? game, bot, fixture?.wish ?? wish);
    },
    resume: (id) => sessions.resume(context.archive.open(id)),

    act: (act) => sessions.session?.act(act) ?? NO_TABLE,
    leave: (how) => atTable(() => sessions.stand(how)),
    retry: () => atTable((session) => session.retry()),
    hint: () => app.coach.hint(),
    note: (notes) => atTable((session) => session.note(notes)),
    clearChat: () => atTable((session) => session.clearChat()),
    muteSpectators: (muted) => atTable((session) => session.muteSpectators(muted)),

    enterHall: async ({ at, password, wanted }) => {
      const addresses = await locateHall(at);
      return addresses.ok ? sessions.enterHall(addresses.value, { password, wanted }) : addresses;
    },
    go: (wanted) => inHall((visit) => visit.go(wanted)),
    stand: () => inHall((visit) => visit.stand()),
    sayInHall: (line) => inHall((visit) => visit.say(line)),
    register: (password) => inHall((visit) => visit.register(password)),
    openHall: async () => {
      const opened = app.openHall
        ? ok(app.openHall)
        : await OpenHall.open(machine, profile.preferences.hall, undefined, context.changed);
      if (opened.ok) app.openHall = opened.value;
      return opened.ok ? DONE : opened;
    },
    stopHall: async () => {
      const { openHall } = app;
      const { session } = sessions;
      if (!openHall) return NO_HALL;
      app.openHall = null;
      if (session instanceof HallVisit && session.hallId === openHall.hall.accounts.hallId) sessions.stand('adjourn');
      await openHall.stop();
      return DONE;
    },
    removeUser: (name) => app.openHall?.hall.remove(name) ?? NO_HALL,
    resetPassword: ({ name, password }) => app.openHall?.hall.resetPassword(name, password) ?? NO_HALL,

    history: ({ search, offset }) => ok(app.history.page(search, offset)),
    openGame: (id) => app.history.open(id),
    deleteGame: (id) => {
      if (id === sessions.session?.journal?.id) return BUSY_HERE;
      context.archive.remove(id);
      return DONE;
    },
    readRecords: (input) =>
      readRecords('text' in input ? input.text : machine.fromBase64(input.base64), machine.decodeRecord),
    review: (line) => app.coach.review(line),
  };
}
