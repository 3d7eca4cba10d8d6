import { type Result, refuse } from '../../shared/base/result';
import { type Text, text } from '../../shared/base/text';
import type { AppState, Bridge } from '../../shared/bridge';
import { GAMES } from '../../shared/games';
import { OFFERS } from '../../shared/table/header';
import { realWorld } from '../machine/world';

export function helpFor({ session, preferences }: AppState): Text {
  const { help } = GAMES[(session?.table?.header.settings ?? preferences.game).game].plain;
  return text(
    `${help.en} · say TEXT · undo · draw · rematch · yes · no (also withdraws) · resign · claim · adjourn · help · quit`,
    `${help.zh} · say 文字：聊天 · undo：悔棋 · draw：求和 · rematch：再来一局 · yes · no（也可撤回请求）· resign：认输 · claim：判胜 · adjourn：封盘 · help · quit：退出`,
  );
}

function answer(
  bridge: Bridge,
  { invitations: [invitation], session }: AppState,
  yes: boolean,
): Promise<Result<null>> | Result<null> {
  const table = session?.table;
  if (table?.offer) {
    const no = table.offer.from === table.seat ? 'withdraw' : 'decline';
    return bridge.call('act', { kind: yes ? 'accept' : no, offer: table.offer.kind });
  }
  if (invitation) return bridge.call('answer', { id: invitation.id, accept: yes });
  return refuse('no-offer', 'There is no request to answer.', '现在没有需要回应的请求。');
}

/** Does what one typed line says. */
export async function obey(bridge: Bridge, state: AppState, line: string): Promise<Result<null>> {
  const said = /^\s*say(?:\s(.*))?$/is.exec(line);
  if (said) return bridge.call('act', { kind: 'talk', text: said[1] ?? '' });
  const command = line.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');
  const offer = OFFERS.find((kind) => kind === command);
  if (offer) return bridge.call('act', { kind: 'offer', offer });
  if (command === 'yes' || command === 'no') return answer(bridge, state, command === 'yes');
  if (command === 'resign' || command === 'claim') return bridge.call('act', { kind: command });
  if (command === 'quit' || command === 'adjourn') return bridge.call('quit', command === 'quit' ? 'leave' : command);
  if (!/^([a-z]\d+(-[a-z]\d+)?|pass|ready|color \w+)$/.test(command)) {
    return refuse(
      'unknown-command',
      'That is not a move or a command. Type help.',
      '这不是着法或命令，输入 help 查看帮助。',
    );
  }
  const { session, preferences } = state;
  const { plain } = GAMES[(session?.table?.header.settings ?? preferences.game).game];
  return bridge.call('act', {
    kind: 'move',
    text: plain.typed(command, preferences.setUp ?? undefined, realWorld.token(16)),
  });
}
