import { App, type Core, type RunOptions } from '../app/app';
import type { Machine } from '../app/machine';
import type { EngineClient } from '../games/bot';
import { computerFeature } from './computer';
import { hallFeature } from './hall';
import { handsetFeature, type SwitchedNet, type TabMemory, withEviction } from './handset';
import { historyFeature } from './history';
import { guestsOf, playFeature } from './play';
import { type PuzzleSolver, puzzlesFeature } from './puzzles';
import { setWorkFeature } from './set-work';
import { showFeature } from './show';

/* The list of a phone's shell. */

interface PhoneMachine extends Machine {
  net: SwitchedNet;
  engine: EngineClient & PuzzleSolver;
  tab: TabMemory;
}

function listFeatures(core: Core, { net, engine, tab }: PhoneMachine) {
  const history = historyFeature(core);
  const setWork = setWorkFeature(core, { keepsProblems: false });
  const show = showFeature(core, () => guestsOf(core.sessions));
  return {
    play: playFeature(core, { tallyAgainst: history.tallyAgainst, hasConsent: () => false, pointed: show.pointed }),
    computer: computerFeature(core, engine),
    history,
    hall: hallFeature(core),
    show,
    setWork,
    puzzles: puzzlesFeature(core, engine, setWork.puzzles),
    handset: handsetFeature(core, net, tab),
  };
}

export type PhoneFeatures = ReturnType<typeof listFeatures>;

export function createPhoneApp(machine: PhoneMachine, options: RunOptions): App<PhoneFeatures> {
  let app: App<PhoneFeatures> | undefined;
  const disk = withEviction(machine.disk, () => app);
  app = new App({ ...machine, disk }, options, (core) => listFeatures(core, machine));
  return app;
}
