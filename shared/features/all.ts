import { App, type Core, type CoreCalls, type RunOptions, type StateOf } from '../app/app';
import type { Bridge, Command } from '../app/bridge';
import { type CallsOf, call, Nothing } from '../app/feature';
import type { Machine } from '../app/machine';
import { withChosenAddress } from '../app/network';
import { hasGameAtStake } from '../app/session-view';
import { ok, type Result } from '../base';
import type { EngineClient } from '../games/bot';
import { LeaveMode } from '../table/event';
import type { TableView } from '../table/view';
import { type AnalysisMessage, type Analyst, analysisFeature } from './analysis';
import { classicFeature } from './classic';
import { clubFeature } from './club';
import { computerFeature } from './computer';
import { hallFeature } from './hall';
import { historyFeature, listedGames } from './history';
import { lessonFeature } from './lesson';
import { organiserFeature } from './organiser';
import type { HallMachine } from './organiser/running-hall';
import { phonesFeature, type ServingNet } from './phones';
import { guestsOf, playFeature } from './play';
import { puzzleSetsFeature } from './puzzle-sets';
import { puzzlesFeature } from './puzzles';
import { replaysFeature } from './replays';
import { setWorkFeature } from './set-work';
import { showFeature } from './show';
import { type StudyMachine, studyFeature } from './study';

/* The list of a computer's shells: the window, a browser tab and the terminal. A phone and the projector list fewer. */

export interface FullMachine extends Machine, HallMachine, StudyMachine {
  net: ServingNet;
  engine: EngineClient & Analyst;
}

function listFeatures(core: Core, machine: FullMachine) {
  const history = historyFeature(core);
  const phones = phonesFeature(core, machine.net);
  const organiser = organiserFeature(core, machine, phones.switch);

  /** The game at the table, or one from the player's History or their hall's. */
  function tableOf(id: string): TableView | null {
    const atTable = core.session?.table;
    if (atTable?.id === id) return atTable;
    const own = history.open(id);
    const past = own.ok ? own : organiser.openGame(id);
    return past.ok ? past.value : null;
  }

  const study = studyFeature(core, machine, { tableOf, games: () => listedGames(core.archive) });
  const setWork = setWorkFeature(core, { keepsProblems: true });
  const puzzles = puzzlesFeature(core, machine.engine, setWork.puzzles);
  const show = showFeature(core, () => guestsOf(core.sessions));
  return {
    play: playFeature(core, {
      tallyAgainst: history.tallyAgainst,
      hasConsent: phones.hasConsent,
      pointed: show.pointed,
    }),
    computer: computerFeature(core, machine.engine),
    classic: classicFeature(core),
    history,
    hall: hallFeature(core),
    organiser,
    club: clubFeature(core, organiser, puzzles),
    lesson: lessonFeature(organiser, study),
    show,
    setWork,
    phones,
    analysis: analysisFeature(core, machine.engine, study.memory),
    study,
    puzzles,
    puzzleSets: puzzleSetsFeature(puzzles, machine.readRecord, study),
    replays: replaysFeature(core),
  };
}

type AllFeatures = ReturnType<typeof listFeatures>;
export type FullApp = App<AllFeatures>;
export type FullCalls = CoreCalls & CallsOf<AllFeatures>;
export type FullState = StateOf<AllFeatures>;

export function createApp(given: FullMachine, options: RunOptions): FullApp {
  const machine = { ...given, net: withChosenAddress(given.net, () => app.profile.preferences.address) };
  const app: FullApp = new App(machine, options, (core) => listFeatures(core, machine));
  return app;
}

/** What only the window around the app can do. */
interface WindowActions {
  secondWindow(): Promise<Result<null>>;
  /** Asks the player for a Gomocup engine's file. A browser tab cannot, and has the path typed instead. */
  pickEngine(): Promise<string | null>;
  quit(how: LeaveMode): Promise<void>;
}

export const windowCalls = (actions: WindowActions) => ({
  secondWindow: call(Nothing, actions.secondWindow),
  pickEngine: call(Nothing, async () => ok(await actions.pickEngine())),
  quit: call(LeaveMode, async (how) => ok(await actions.quit(how))),
});

export interface WindowBridge extends Bridge<FullCalls & ReturnType<typeof windowCalls>, FullState> {
  /** What the `analyse` call finds. */
  onAnalysis(listener: (message: AnalysisMessage) => void): void;
}

/** What a browser tab hears over its WebSocket. */
export type ToPage =
  { state: FullState } | { command: Command } | { analysis: AnalysisMessage } | { id: number; answer: Result<unknown> };

/** Whether other people's games need this copy to go on running. */
export const servesOthers = (state: FullState): boolean => state.organiser !== null || state.carriesGame;

/** Whether closing the window would interrupt or lose something, so that the player should be asked first. */
export const worthAsking = (state: FullState): boolean =>
  servesOthers(state) || state.hasUnsaved || hasGameAtStake(state);
