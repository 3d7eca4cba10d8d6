import { hasGameAtStake } from '../../shared/app/session-view';
import { type Problem, refuse } from '../../shared/base/result';
import { every } from '../../shared/base/world';
import type { FullState } from '../../shared/features/all';
import { DEFAULT_SETTINGS } from '../../shared/games/registry';
import type { LeaveMode } from '../../shared/table/event';
import type { PlayFlags } from '../cli/flags';
import { originOf, overridesOf } from '../cli/plan';
import { Instance } from '../instance';
import { systemLocale } from '../io/locale';
import { giveUp, languageFor } from '../io/output';
import { helpFor, runCommand } from './commands';
import { Keyboard } from './keyboard';
import { JsonPrinter, type Printer } from './printer';
import { TextPrinter } from './text-printer';

/** No typed command chooses another room or seat, so these are final. */
const FATAL_HALL_CODES = ['seat-taken', 'no-such-room'];
const LEAVING_LOSES = refuse(
  'leaving-loses',
  'Leaving now loses the game. Type quit again to leave, or adjourn to keep it for later.',
  '现在离开会判负。再次输入 quit 离开，或输入 adjourn 封盘，以后再下。',
);

/** `wuzi play`. What the flags leave open has its usual value here, not the one last chosen in the window. */
export async function play(flags: PlayFlags & { json?: boolean }): Promise<void> {
  const fail = (reason: Problem): void => {
    if (flags.json) new JsonPrinter().error(reason[languageFor(flags)]);
    giveUp(reason, languageFor(flags));
  };
  const overrides = await overridesOf(flags);
  if (!overrides.ok) return fail(overrides.problem);
  const usual = { game: DEFAULT_SETTINGS, wish: 'either', phones: false } as const;
  const instance = await Instance.start(flags, { ...usual, ...overrides.value }, systemLocale(), originOf(flags));
  const { app } = instance;
  const obstacle = instance.listening.ok ? app.state().phones.problem : instance.listening.problem;
  const begun = obstacle ? ({ ok: false, problem: obstacle } as const) : await instance.begin();
  if (!begun.ok) {
    fail(begun.problem);
    await instance.stop('adjourn');
    return;
  }

  const keyboard = new Keyboard(!flags.json);
  const printer: Printer = flags.json ? new JsonPrinter() : new TextPrinter(keyboard.print);
  // The wait for an answer is worded differently once it has grown long.
  const stopWatching = every(instance.machine.world, 1000, app.changed);
  let quitting = false;
  async function quit(how: LeaveMode): Promise<void> {
    if (quitting) return;
    quitting = true;
    printer.showExit(app.state(), how);
    stopWatching();
    keyboard.close();
    const saved = await instance.stop(how);
    if (!saved.ok) giveUp(saved.problem, app.profile.language);
  }
  const adjourn = (): unknown => quit('adjourn');
  // A closing terminal sends SIGHUP more than once.
  process.once('SIGINT', adjourn).once('SIGTERM', adjourn).on('SIGHUP', adjourn);
  process.stdout.on('error', adjourn);

  const reported = new WeakSet<Problem>();
  function show(state: FullState): void {
    if (quitting) return;
    const { session, notices, invitations, language } = state;
    printer.show(state);
    for (const reason of [...notices, ...(session?.fault ? [session.fault] : [])]) {
      if (!reported.has(reason)) printer.error(reason[language]);
      reported.add(reason);
    }
    const welcome = invitations.find(({ newKey }) => !newKey);
    if (!session && welcome) void app.call('answer', { id: welcome.id, accept: true });
    const wasRefused =
      (session?.link === 'closed' && !session.keyQuestion) ||
      notices.some(({ code }) => FATAL_HALL_CODES.includes(code));
    if (wasRefused && !session?.table) {
      process.exitCode = 1;
      void quit('leave');
    }
  }
  app.subscribe(show);

  let warned = false;
  for await (const line of keyboard.lines()) {
    if (quitting || !line.trim()) continue;
    const state = app.state();
    const command = line.normalize('NFKC').trim().toLowerCase();
    const quitLoses = command === 'quit' && hasGameAtStake(state) && state.session?.table?.leavingLoses;
    const needsWarning = quitLoses && !warned && !flags.json;
    warned = command === 'quit';
    if (command === 'help') {
      printer.help(helpFor(state));
    } else if ((command === 'quit' && !needsWarning) || command === 'adjourn') {
      await quit(command === 'quit' ? 'leave' : command);
    } else {
      const done = needsWarning ? LEAVING_LOSES : await runCommand(app.call, state, line);
      if (!done.ok) printer.error(done.problem[state.language]);
    }
    show(app.state());
  }
  await quit('leave');
}
