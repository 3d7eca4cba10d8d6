import { fail, ok, type Result, refuse } from '../base/result';
import type { Destination } from '../client/connection';
import type { HallClient } from '../client/hall-client';
import { NO_TABLE } from '../client/table-client';
import { HALL_PORT } from '../link/address';
import type { Action } from '../table/event';
import type { Activity } from './activity';
import type { App } from './app';
import type { CallName, Handlers, ShellCall, Target } from './bridge';
import { checkClaim } from './claims';
import type { GOMOKU_CALLS } from './gomoku/calls';
import { gomokuHandlers } from './gomoku/handlers';
import type { PuzzleCall } from './gomoku/puzzles/calls';
import type { StudyCall } from './gomoku/study/calls';
import { NO_HALL } from './organiser';
import { organiserHandlers } from './organiser-handlers';
import { MAX_RECENT } from './preferences';
import { BUSY_HERE } from './session-manager';
import { presenceOf } from './state';

const DONE = ok(null);
const NOT_IN_HALL = refuse('not-in-hall', 'You are not in a hall.', '你不在大厅里。');

/** What each call of the bridge does. */
export const appHandlers = (app: App): Handlers<Exclude<CallName, ShellCall | StudyCall | PuzzleCall>> => ({
  ...playHandlers(app),
  ...gomokuHandlers(app.analysis),
});

/** All but the calls for studying records, which a phone's page leaves out. */
export function playHandlers(
  app: App,
): Handlers<Exclude<CallName, ShellCall | StudyCall | PuzzleCall | keyof typeof GOMOKU_CALLS>> {
  const { profile, network, sessions, archive, organiser } = app;

  async function locate(target: Target, usualPort = profile.preferences.peerPort): Promise<Result<Destination>> {
    const { problem } = network.view();
    if (problem) return fail(problem);
    if ('node' in target) {
      const neighbour = app.neighbours.list.find(({ node }) => node === target.node);
      return neighbour
        ? ok({ addresses: neighbour.addresses, id: neighbour.id })
        : refuse('neighbour-gone', 'They have just gone.', '对方刚刚离开了。');
    }
    const address = await network.resolve(target.address, usualPort);
    return address.ok ? ok({ addresses: [address.value] }) : address;
  }

  async function call(target: Target, begin: (destination: Destination) => Result<null>): Promise<Result<null>> {
    const destination = await locate(target);
    if (!destination.ok) return destination;
    if ('address' in target) {
      const typed = target.address.trim();
      const recent = [typed, ...profile.preferences.recent.filter((other) => other !== typed)];
      profile.change({ recent: recent.slice(0, MAX_RECENT) });
    }
    return begin(destination.value);
  }

  async function locateHall(at: Target | 'own' | 'again'): Promise<Result<Destination>> {
    if (at === 'own') return organiser.hall ? ok(organiser.hall.destination) : NO_HALL;
    return at === 'again' ? inHall(({ connection }) => ok(connection.destination)) : locate(at, HALL_PORT);
  }

  function inActivity(use: (activity: Activity) => unknown): Result<null> {
    if (!sessions.current) return NO_TABLE;
    use(sessions.current);
    return DONE;
  }

  function inHall<T>(use: (client: HallClient) => T): T | Result<never> {
    return sessions.current?.kind === 'hall' ? use(sessions.current) : NOT_IN_HALL;
  }

  function act(action: Action): Result<null> {
    const { current } = sessions;
    if (!current) return NO_TABLE;
    const isPlayersClaim = action.kind === 'claim' && current.client.seat !== null;
    const allowed = isPlayersClaim ? checkClaim(current, presenceOf(app)) : DONE;
    return allowed.ok ? current.act(action) : allowed;
  }

  return {
    prefer: async (changes) => {
      const listening = changes.port === undefined ? DONE : await network.listen(changes.port, true);
      if (!listening.ok) return listening;
      profile.change(changes);
      sessions.applyPreferences();
      await app.applyPhones();
      return DONE;
    },
    dismiss: (id) => {
      app.notices.dismiss(id);
      return DONE;
    },

    invite: (target) => call(target, (destination) => sessions.invite(destination)),
    watch: (target) => call(target, (destination) => sessions.watch(destination)),
    answer: ({ id, accept }) => app.invitations.reply(id, accept),
    acceptKey: ({ id, accept }) => {
      const { current } = sessions;
      if (current?.kind === 'hosted') return current.direct?.keyCheck.answer(id, accept) ?? NO_TABLE;
      return current?.connection.answerKeyQuestion(id, accept) ?? NO_TABLE;
    },
    playClassic: async ({ address, wish }) => {
      const found = await locate({ address });
      return found.ok ? sessions.playClassic(found.value.addresses[0], wish) : found;
    },
    playHere: (settings) => sessions.playHere(settings ?? profile.preferences.game),
    playComputer: (chosen) => {
      const { game, bot, wish } = profile.preferences;
      return sessions.playComputer(chosen?.settings ?? game, chosen?.bot ?? bot, chosen?.wish ?? wish);
    },
    resume: (id) => sessions.resume(archive.open(id)),

    act,
    leave: (mode) => inActivity(() => sessions.leave(mode)),
    retry: () => inActivity((activity) => activity.kind === 'hosted' && activity.opponent.retry?.()),
    hint: () => app.hints.ask(),
    note: (notes) => inActivity(({ client }) => client.setDisplay({ notes })),
    clearChat: () => inActivity(({ client }) => client.clearChat()),
    muteSpectators: (muted) => inActivity(({ client }) => client.setDisplay({ muted })),

    enterHall: async ({ at, password, wanted }) => {
      const hall = await locateHall(at);
      return hall.ok ? sessions.enterHall(hall.value, { password, wanted }) : hall;
    },
    go: (wanted) => inHall((client) => client.go(wanted)),
    stand: () => inHall((client) => client.stand()),
    takePart: (wanted) => inHall((client) => client.takePart(wanted)),
    sayInHall: (line) => inHall((client) => client.say(line)),
    register: (password) => inHall((client) => client.register(password)),
    cancelRegister: () => inActivity((activity) => activity.kind === 'hall' && activity.cancelRegistration()),
    openHall: async (config) => {
      const opened = await organiser.open(config);
      const own = organiser.hall;
      const wasPlaying = opened.ok && own?.hall.expects(app.endpoint.key, profile.secret);
      if (own && wasPlaying && sessions.isIdle) sessions.enterHall(own.destination, {});
      return opened;
    },
    stopHall: async () => {
      const mayClose = await organiser.checkSaved();
      if (!mayClose.ok) return mayClose;
      const { current } = sessions;
      if (!organiser.hall) return NO_HALL;
      const isInOwnHall = current?.kind === 'hall' && current.connection.farId === organiser.hall.hall.accounts.hallId;
      if (isInOwnHall) sessions.leave('adjourn');
      return organiser.close();
    },
    removeUser: (name) => organiser.hall?.hall.remove(name) ?? NO_HALL,
    removeProjector: (address) => organiser.hall?.hall.screens.remove(address) ?? NO_HALL,
    resetPassword: ({ name, password }) => organiser.hall?.hall.resetPassword(name, password) ?? NO_HALL,
    ...organiserHandlers(organiser),

    history: ({ search, offset }) => ok(app.history.page(search, offset)),
    openGame: (id) => app.history.open(id),
    deleteGame: (id) => {
      if (id === sessions.current?.client.journal?.id) return BUSY_HERE;
      archive.remove(id);
      return DONE;
    },
  };
}
