import { type Result, refuse } from '../../shared/base/result';
import { type Text, text } from '../../shared/base/text';
import type { FullApp, FullState } from '../../shared/features/all';
import type { PreparedSetUp, TextView } from '../../shared/games/game';
import { GAMES } from '../../shared/games/registry';
import { foldName } from '../../shared/protocol/hall';
import { OFFERS } from '../../shared/table/header';
import { realWorld } from '../machine/world';

const COMMANDS: [string, Text][] = [
  ['say TEXT', text('chat', '聊天')],
  ['undo, draw, rematch', text('ask for one', '请求悔棋、和棋、再来一局')],
  ['yes, no', text('answer a request; no also withdraws your own', '回应请求；no 也可撤回自己的请求')],
  ['resign', text('give the game up', '认输')],
  ['claim', text('win, once the other has been gone for a minute', '对方离线一分钟后判胜')],
  ['invite WHOM', text('invite someone, by name or address', '按昵称或地址邀请对方')],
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
  const settings = session?.table?.header.settings ?? preferences.game;
  return GAMES[settings.game].textView;
}

export const preparedSetUp = ({ preferences }: FullState): PreparedSetUp => ({
  saved: preferences.setUp ?? undefined,
  salt: realWorld.token(16),
});

export const helpFor = (state: FullState): string[] => [
  textViewOf(state).help[state.language],
  ...COMMANDS.map(([typed, does]) => `  ${typed.padEnd(21)}${does[state.language]}`),
];

function invite(call: FullApp['call'], { neighbours }: FullState, whom: string): Promise<Result<null>> {
  const named = neighbours.find(({ kind, name }) => kind === 'player' && foldName(name) === foldName(whom));
  return call('invite', named ? { node: named.node } : { address: whom });
}

function answer(
  call: FullApp['call'],
  { invitations: [invitation], session }: FullState,
  yes: boolean,
): Promise<Result<null>> | Result<null> {
  if (session?.keyQuestion) return call('acceptKey', { id: session.keyQuestion.id, accept: yes });
  const table = session?.table;
  if (table?.offer && !invitation) {
    const no = table.offer.from === table.seat ? 'withdraw' : 'decline';
    return call('act', { kind: yes ? 'accept' : no, offer: table.offer.kind });
  }
  if (invitation) return call('answer', { id: invitation.id, accept: yes });
  return refuse('no-offer', 'There is no request to answer.', '现在没有需要回应的请求。');
}

/** Runs one typed line: a command or a move. */
export async function runCommand(call: FullApp['call'], state: FullState, line: string): Promise<Result<null>> {
  const said = /^\s*say(?:\s(.*))?$/is.exec(line);
  if (said && state.lobby && !state.session?.table) return call('sayInHall', said[1] ?? '');
  if (said) return call('act', { kind: 'talk', text: said[1] ?? '' });
  const command = line.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');
  const offer = OFFERS.find((kind) => kind === command);
  if (offer) return call('act', { kind: 'offer', offer });
  if (/^(y|yes|n|no)$/.test(command)) return answer(call, state, command.startsWith('y'));
  if (/^invite\b/.test(command)) return invite(call, state, command.slice('invite'.length).trim());
  if (command === 'enter' || command === 'withdraw') return call('takePart', command === 'enter');
  if (command === 'retry') return call('retry');
  if (command === 'resign' || command === 'claim') return call('act', { kind: command });
  const move = textViewOf(state).parseMove(command, preparedSetUp(state));
  if (move === null) return UNKNOWN_COMMAND;
  return call('act', { kind: 'move', text: move });
}
