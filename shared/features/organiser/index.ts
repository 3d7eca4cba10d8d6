import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { type CallOn, call, Nothing, Typed } from '../../app/feature';
import { DONE, ok, type Result, refuse, whole } from '../../base';
import { ProposedSettings } from '../../games/registry';
import { HallConfig, Wanted } from '../../protocol/hall';
import { BoardResult, TournamentPlan } from '../../protocol/tournament';
import type { TableView } from '../../table/view';
import type { Switch } from '../phones';
import type { HallMachine, HallPorts, LogLine, RunningHall } from './running-hall';

export type { ClassList, MemberRow, WorkRow } from './club-desk';
export type { OrganiserView } from './view';

const NO_HALL = refuse('no-hall', 'No hall is open here.', '本机没有开放大厅。');
const ALREADY_OPEN = refuse(
  'hall-open',
  'Your hall is already open. Stop it first to change its settings.',
  '你的大厅已经开放。要更改设置，请先关闭大厅。',
);

const NewResult = v.object({
  /** The tournament's number. */
  event: whole(1),
  round: whole(1),
  room: whole(1),
  result: BoardResult,
  unplayed: v.optional(v.boolean()),
});
/** `to` is the user who gets the player's place, or null for a wooden board. */
const Handover = v.object({ name: Typed, to: v.nullable(Typed) });

/** The hall that this player runs from their window. One that was open when the app died opens again. */
export function organiserFeature(
  app: Needs<'options' | 'profile' | 'network' | 'endpoint' | 'sessions' | 'notices' | 'changed'>,
  machine: HallMachine,
  /** The switch of the player's own phones. */
  phones: Switch,
) {
  const { profile, sessions, notices, changed } = app;
  let running: RunningHall | null = null;
  let isWarned = false;

  /** `config` is saved in the preferences only if the hall opens. */
  async function open(
    config = profile.preferences.hall,
    ports: HallPorts = { first: profile.preferences.hallPort },
  ): Promise<Result<RunningHall>> {
    if (running) return ALREADY_OPEN;
    const logged = ({ words }: LogLine): void => {
      if ('code' in words) notices.report(words);
      changed();
    };
    // A hall's server is loaded only for someone who opens one.
    const { RunningHall } = await import('./running-hall');
    const opened = await RunningHall.open(machine, config, ports, logged, changed);
    if (!opened.ok) return opened;
    running = opened.value;
    running.attachTo(phones);
    // The organiser reaches their own hall over loopback, so only the hall notices that the network has gone.
    running.onOffline = () => app.network.noteOffline();
    profile.change({ hall: config, hallOpen: true });
    await running.allowPhones(profile.preferences.hallPhones);
    return opened;
  }

  async function openAndRejoin(config: HallConfig | undefined, ports?: HallPorts): Promise<Result<null>> {
    const opened = await open(config, ports);
    if (!opened.ok) return opened;
    const { hall, destination } = opened.value;
    if (hall.expects(app.endpoint.key, profile.secret) && sessions.isIdle) sessions.enterHall(destination, {});
    return DONE;
  }

  /** Fails if something could not be saved. */
  async function close(): Promise<Result<null>> {
    const closing = running;
    if (!closing) return DONE;
    running = null;
    profile.change({ hallOpen: false });
    return closing.stop();
  }

  /** If some changes are unsaved, the first request to close is refused with a warning. The second closes anyway. */
  async function closeIfSaved(opened: RunningHall): Promise<Result<null>> {
    const saved = await opened.hall.store.flush();
    isWarned = !saved.ok && !isWarned;
    if (!saved.ok && isWarned) {
      const { code, en, zh } = saved.problem;
      return refuse(
        code,
        `${en} The hall stays open, so that they are not lost. Stop it again to give them up.`,
        `${zh}大厅保持开放，以免丢失这些改动。再次关闭则放弃它们。`,
      );
    }
    leaveHall(opened.destination.id);
    return close();
  }

  /** For a hall whose port another program has on TCP, which keeps phones out. */
  async function moveToAnotherPort(opened: RunningHall): Promise<Result<null>> {
    const saved = await opened.hall.store.flush();
    if (!saved.ok) return saved;
    leaveHall(opened.destination.id);
    await close();
    return openAndRejoin(opened.hall.config, { another: true });
  }

  function leaveHall(id: string | undefined): void {
    const { current } = sessions;
    if (current?.kind === 'hall' && current.connection.farId === id) sessions.leave('adjourn');
  }

  /** A call that needs the hall to be open. */
  const inHall: CallOn<RunningHall> = (schema, run) =>
    call(schema, (argument) => (running ? (running.refusal ?? run(running, argument)) : NO_HALL));

  return {
    inHall,
    running: (): RunningHall | null => running,
    /** Returns where the club that was here is kept. */
    async restore(opened: RunningHall, bytes: Uint8Array, fileName: string): Promise<Result<string>> {
      const { id } = opened.destination;
      const kept = await opened.restore(bytes, fileName);
      if (!kept.ok) return kept;
      leaveHall(id);
      profile.change({ hall: opened.hall.config });
      return kept;
    },
    openGame: (id: string): Result<TableView> => running?.openGame(id) ?? NO_HALL,
    calls: {
      /** Without an argument, it uses the settings of the last hall. */
      openHall: call(v.optional(HallConfig), openAndRejoin),
      stopHall: inHall(Nothing, closeIfSaved),
      moveHall: inHall(Nothing, moveToAnotherPort),
      enterOwnHall: inHall(v.optional(Wanted), ({ destination }, wanted) =>
        sessions.enterHall(destination, { wanted }),
      ),
      removeUser: inHall(Typed, ({ hall }, name) => hall.remove(name)),
      removeProjector: inHall(Typed, ({ hall }, address) => hall.projectors.remove(address)),
      allowChat: inHall(v.boolean(), ({ hall }, allowed) => hall.chat.allow(allowed)),
      /** An empty text removes the announcement. */
      announce: inHall(Typed, ({ hall }, typed) => hall.chat.announce(typed)),
      /** With null, the first to sit in a room chooses again. */
      fixRooms: inHall(v.nullable(ProposedSettings), ({ hall }, settings) => {
        hall.fixRooms(settings ?? undefined);
        profile.change({ hall: hall.config });
        return DONE;
      }),
      hallGames: inHall(whole(0), (opened, offset) => ok(opened.games(offset))),
      openHallGame: inHall(Typed, (opened, id) => opened.openGame(id)),

      // `Director` and its `Entries` say what each of these does.
      openTournament: inHall(TournamentPlan, ({ hall }, plan) => hall.tournaments.open(plan)),
      pairRound: inHall(Nothing, ({ hall }) => hall.tournaments.pairRound()),
      pairAgain: inHall(Nothing, ({ hall }) => hall.tournaments.pairAgain()),
      enterResult: inHall(NewResult, ({ hall }, { event, ...entered }) =>
        hall.tournaments.enterResultIn(event, entered),
      ),
      addPlayer: inHall(Typed, ({ hall }, name) => hall.tournaments.entries.add(name)),
      withdrawPlayer: inHall(Typed, ({ hall }, name) => hall.tournaments.entries.withdraw(name)),
      handSeat: inHall(Handover, ({ hall }, { name, to }) => hall.tournaments.entries.handSeat(name, to)),
      endTournament: inHall(Nothing, ({ hall }) => hall.tournaments.finish('end')),
      abandonTournament: inHall(Nothing, ({ hall }) => hall.tournaments.finish('abandon')),
      setTournamentClock: inHall(ProposedSettings, ({ hall }, settings) => hall.tournaments.setClock(settings)),
      closeTournament: inHall(Nothing, ({ hall }) => hall.tournaments.finish('close')),
      exportTournament: inHall(whole(1), ({ desk }, number) => desk.exportEvent(number)),
    },
    state: () => ({ organiser: running?.view() ?? null }),
    async start() {
      const wasOpen = app.options.origin === undefined && profile.preferences.hallOpen;
      const reopened = wasOpen ? await open() : DONE;
      if (!reopened.ok) notices.report(reopened.problem);
    },
    applyPreferences: () => running?.allowPhones(profile.preferences.hallPhones),
    stop: close,
  };
}
