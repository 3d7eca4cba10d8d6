import { hasGameAtStake } from '../../shared/app/session-view';
import { every, fail, type Problem, parseValue, type Result, refuse, type Text, text } from '../../shared/base';
import { NOT_SEATING } from '../../shared/client/table-client';
import type { FullApp, FullState } from '../../shared/features/all';
import { LEVELS } from '../../shared/games/bot';
import type { TextView } from '../../shared/games/game';
import { DEFAULT_SETTINGS } from '../../shared/games/registry';
import { TEXT_VIEWS } from '../../shared/games/text-views';
import { foldName } from '../../shared/protocol/hall';
import { SeatAction } from '../../shared/protocol/seating';
import type { LeaveMode } from '../../shared/table/event';
import { OFFERS } from '../../shared/table/header';
import { originOf, overridesOf, type PlayFlags } from '../flags';
import { Instance } from '../instance';
import { giveUp, languageFor, systemLocale } from '../io/output';
import { JsonPrinter } from './json-printer';
import { Keyboard } from './keyboard';
import { type Printer, sidesAt } from './printer';
import { preparedSetUp, TextPrinter } from './text-printer';

const COMMANDS: [string, Text][] = [
  ['say TEXT', text('chat', '聊天')],
  ['undo, draw, rematch', text('ask for one', '请求悔棋、和棋、再来一局')],
  ['yes, no', text('answer a request; no also withdraws your own', '回应请求；no 也可撤回自己的请求')],
  ['resign', text('give the game up', '认输')],
  ['claim', text('win, once the other has been gone for a minute', '对方离线一分钟后判胜')],
  ['invite WHOM', text('invite someone, by name or address', '按昵称或地址邀请对方')],
  ['sit SEAT', text('at a table for four: change seats', '四人桌：换座位')],
  ['computer SEAT LEVEL', text('give a free seat at your table to the computer', '把自己桌上的空位交给电脑')],
  ['remove SEAT', text('free a seat at your table', '空出自己桌上的一个座位')],
  ['enter, withdraw', text('join or leave a hall’s tournament', '参加或退出大厅的比赛')],
  ['retry', text('start a failed engine again', '重新启动出错的引擎')],
  ['adjourn', text('stop, and keep the game for later (also Ctrl+C)', '封盘，以后再下（也可按 Ctrl+C）')],
  ['quit', text('leave for good', '退出并离开对局')],
];

const UNKNOWN_COMMAND = refuse(
  'unknown-command',
  'That is not a move or a command. Type help.',
  '这不是着法或命令，输入 help 查看帮助。',
);

function textViewOf({ session, preferences }: FullState): TextView<unknown> {
  const settings = session?.table?.header.settings ?? session?.seating?.settings ?? preferences.game;
  return TEXT_VIEWS[settings.game];
}

const helpFor = (state: FullState): string[] => [
  textViewOf(state).help[state.language],
  ...COMMANDS.map(([typed, does]) => `  ${typed.padEnd(21)}${does[state.language]}`),
];

function invite({ call, network }: FullApp, whom: string): Promise<Result<null>> {
  const named = network.neighbours.list.find(
    ({ kind, name }) => kind === 'player' && foldName(name) === foldName(whom),
  );
  return call('invite', named ? { node: named.node } : { address: whom });
}

async function answer({ call }: FullApp, { invitations, session }: FullState, yes: boolean): Promise<Result<null>> {
  const [invitation] = invitations;
  if (session?.keyQuestion) return call('acceptKey', { id: session.keyQuestion.id, accept: yes });
  const table = session?.table;
  if (table?.offer && !invitation) {
    const no = table.offer.from === table.seat ? 'withdraw' : 'decline';
    return call('act', { kind: yes ? 'accept' : no, offer: table.offer.kind });
  }
  if (invitation) return call('answer', { id: invitation.id, accept: yes });
  return refuse('no-offer', 'There is no request to answer.', '现在没有需要回应的请求。');
}

function changeSeat({ call }: FullApp, { session }: FullState, command: string): Promise<Result<null>> | Result<null> {
  if (!session?.seating) return NOT_SEATING;
  const sides = sidesAt(session.seating);
  const [kind, side, level = '1'] = command.split(' ');
  const action = parseValue(SeatAction, { kind, seat: sides.indexOf(side), level: Number(level) });
  if (action) return call('seat', action);
  return refuse(
    'bad-seat',
    `A seat is one of ${sides.join(', ')}, and a level is 1 to ${LEVELS}.`,
    `座位应为 ${sides.join('、')} 之一，级别为 1 到 ${LEVELS}。`,
  );
}

/** Runs one typed line: a command or a move. */
async function runCommand(app: FullApp, state: FullState, line: string): Promise<Result<null>> {
  const { call } = app;
  const said = /^\s*say(?:\s(.*))?$/is.exec(line);
  if (said && state.lobby && !state.session?.table) return call('sayInHall', said[1] ?? '');
  if (said) return call('act', { kind: 'talk', text: said[1] ?? '' });
  const command = line.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');
  const offer = OFFERS.find((kind) => kind === command);
  if (offer) return call('act', { kind: 'offer', offer });
  if (/^(y|yes|n|no)$/.test(command)) return answer(app, state, command.startsWith('y'));
  if (/^invite\b/.test(command)) return invite(app, command.slice('invite'.length).trim());
  if (command === 'enter' || command === 'withdraw') return call('takePart', command === 'enter');
  if (/^(sit|computer|remove)\b/.test(command)) return changeSeat(app, state, command);
  if (command === 'retry') return call('retry');
  if (command === 'resign' || command === 'claim') return call('act', { kind: command });
  const move = textViewOf(state).parseMove(command, preparedSetUp(state));
  if (move === null) return UNKNOWN_COMMAND;
  return call('act', { kind: 'move', text: move });
}

/** These refusals end the program, because no typed command can choose another room or seat. */
const FATAL_HALL_CODES = ['seat-taken', 'no-such-room'];
const LEAVING_LOSES = refuse(
  'leaving-loses',
  'Leaving now loses the game. Type quit again to leave, or adjourn to keep it for later.',
  '现在离开会判负。再次输入 quit 离开，或输入 adjourn 封盘，以后再下。',
);

/** `wuzi play`. A setting that no flag gives has its default, not the value last chosen in the window. */
export async function play(flags: PlayFlags & { json?: boolean }): Promise<void> {
  const abort = (reason: Problem): void => {
    if (flags.json) new JsonPrinter().error(reason[languageFor(flags)]);
    giveUp(reason, languageFor(flags));
  };
  const overrides = await overridesOf(flags);
  if (!overrides.ok) return abort(overrides.problem);
  const usual = { game: DEFAULT_SETTINGS, wish: 'either', phones: false } as const;
  const instance = await Instance.start(flags, { ...usual, ...overrides.value }, systemLocale(), originOf(flags));
  const { app } = instance;
  const obstacle = instance.listening.ok ? app.state().phones.problem : instance.listening.problem;
  const begun = obstacle ? fail(obstacle) : await instance.begin();
  if (!begun.ok) {
    abort(begun.problem);
    await instance.stop('adjourn');
    return;
  }

  const keyboard = new Keyboard(!flags.json);
  const printer: Printer = flags.json ? new JsonPrinter() : new TextPrinter(keyboard.print);
  // The status is checked every second, as it changes when a call has gone unanswered for long.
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
    const trusted = invitations.find(({ newKey }) => !newKey);
    if (!session && trusted) void app.call('answer', { id: trusted.id, accept: true });
    const wasRefused =
      (session?.link === 'closed' && !session.keyQuestion) ||
      notices.some(({ code }) => FATAL_HALL_CODES.includes(code));
    if (wasRefused && !session?.table && !session?.seating) {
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
      const done = needsWarning ? LEAVING_LOSES : await runCommand(app, state, line);
      if (!done.ok) printer.error(done.problem[state.language]);
    }
    show(app.state());
  }
  await quit('leave');
}
