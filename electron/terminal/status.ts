import type { SessionView } from '../../shared/app/session-view';
import { type Text, text } from '../../shared/base';
import { adjournedBy, isYou, keyQuestionWords, outcomeWords } from '../../shared/client/narration';
import type { FullState } from '../../shared/features/all';
import { GAMES, titleOf } from '../../shared/games/registry';
import type { Seating } from '../../shared/protocol/seating';
import { CLAIM_SECONDS } from '../../shared/table/absence';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { offerName } from '../../shared/table/words';
import { positionIn, sidesAt } from './printer';

/** How long a call may go unanswered before the status suggests what to check. */
const NO_ANSWER_MS = 4000;

function waitingWords({ session, network, lobby }: FullState): Text {
  if (lobby?.participation) return text(`In the hall ${lobby.name}.`, `已进入大厅 ${lobby.name}。`);
  if (lobby) return text(`In the hall ${lobby.name}, waiting for a game.`, `已进入大厅 ${lobby.name}，等待对局。`);
  const calling = session?.calling;
  if (!calling) {
    const addresses = network.addresses.map((host) => `${host}:${network.port}`).join(', ');
    return text(
      `Waiting for an invitation at ${addresses}. To invite someone, type invite and their name or address.`,
      `正在 ${addresses} 等待邀请。要邀请别人，请输入 invite 和对方的昵称或地址。`,
    );
  }
  const [address] = calling.addresses;
  const whom = calling.name ?? address;
  if (calling.answered && calling.purpose === 'play')
    return text(`Waiting for ${whom} to accept…`, `等待 ${whom} 接受…`);
  if (calling.answered || calling.ms < NO_ANSWER_MS) return text(`Calling ${address}…`, `正在呼叫 ${address}…`);
  return text(
    `No answer from ${address} yet. Check the address, the port and the firewall.`,
    `${address} 还没有回应。请检查地址、端口和防火墙。`,
  );
}

function seatingWords({ network }: FullState, seating: Seating): Text {
  const { sides } = GAMES[seating.settings.game].rules;
  const seats = seating.seats.map((post, seat) => {
    const side = sides[sidesAt(seating)[seat]];
    const taken =
      post && text(post.name + (post.ready ? ' (ready)' : ''), post.name + (post.ready ? '（已就绪）' : ''));
    const { en, zh } = taken ?? text('free', '空位');
    return text(`${side.en}: ${en}`, `${side.zh}：${zh}`);
  });
  const address = `${network.addresses[0]}:${network.port}`;
  const isOpen = seating.ownerRemoves && seating.seat === seating.owner && seating.seats.includes(null);
  const where = isOpen ? text(` Others join at ${address}.`, `其他人可连接 ${address} 入座。`) : text('', '');
  const next = seating.seats[seating.seat]?.ready ? text('', '') : text(' Type ready to begin.', '输入 ready 开始。');
  return text(
    `${seats.map(({ en }) => en).join(', ')}.${where.en}${next.en}`,
    `${seats.map(({ zh }) => zh).join('，')}。${where.zh}${next.zh}`,
  );
}

function auditWords({ audit, liars, header }: TableView): Text {
  const names = liars.map((seat) => header.players[seat].name).join(', ');
  if (audit === 'unchecked')
    return text(' An army was never revealed, so this is unchecked.', '有一方的布阵没有公开，结果未经核对。');
  if (audit !== 'mismatch') return text('', '');
  return names
    ? text(` The steps of ${names}, as they reached us, do not match that army.`, `${names} 的步骤与其公开的布阵不符。`)
    : text(' The verdicts do not match the revealed armies.', '判定与公开的布阵不符。');
}

function endWords({ link, unconfirmed }: SessionView, table: TableView): Text {
  const { rules, side } = positionIn(table);
  const ending = outcomeWords(table, (seat) => rules.sides[side(seat)]);
  const note = unconfirmed ? text(' (unconfirmed)', '（尚未确认）') : text('', '');
  const result = ending
    ? text(
        `${ending.headline.en}: ${ending.reason.en}${note.en}.${auditWords(table).en}`,
        `${ending.headline.zh}：${ending.reason.zh}${note.zh}。${auditWords(table).zh}`,
      )
    : text('The game was left unfinished.', '对局未完成。');
  if (MODE_RULES[table.header.mode].competitive) return result;
  return link === 'connected' && 'rematch' in table.offerWaits
    ? text(`${result.en} Type rematch or quit.`, `${result.zh}输入 rematch 再来一局，或 quit 退出。`)
    : text(`${result.en} Type quit to leave.`, `${result.zh}输入 quit 退出。`);
}

function turnWords(table: TableView): Text {
  const { rules, textView, state, side } = positionIn(table);
  const { turn, seat, awaited, header } = table;
  const prompt = textView.prompt(state);
  // While the players set up it is nobody's turn, and several may be awaited.
  const mover = turn ?? Math.max(0, awaited.indexOf(true));
  const isAwaited = turn === null ? seat !== null && awaited[seat] : isYou(table, turn);
  if (prompt) return isAwaited ? prompt.instruction : prompt.waiting(header.players[mover].name);
  const { en, zh } = rules.sides[side(mover)];
  return isAwaited ? text(`Your move (${en}).`, `轮到你（${zh}）。`) : text(`${en} to move.`, `轮到${zh}。`);
}

function tableWords(session: SessionView, table: TableView): Text {
  const { offer, seat } = table;
  const missing = table.header.players.find((_, each) => table.needed[each] && table.awayMs[each] !== null);
  if (missing && table.out.length > 2 && session.link === 'connected') {
    const mayClaim = session.claimInMs === 0 && !table.claimants.some((each) => each === seat);
    const claim = mayClaim
      ? text(' If all who are still in type claim, they are out.', '未出局的人都输入 claim 即可判其出局。')
      : text('', '');
    return text(`Waiting for ${missing.name}, who is away.${claim.en}`, `等待已离线的 ${missing.name}。${claim.zh}`);
  }
  if (session.claimInMs === 0) {
    return text(
      'They have been gone for a minute. Type claim or adjourn.',
      '对方已离线一分钟。输入 claim 判胜，或 adjourn 封盘。',
    );
  }
  const adjourner = adjournedBy(table);
  if (adjourner) return text(`${adjourner} has adjourned the game.`, `${adjourner} 已封盘。`);
  if (session.claimsAfterMove) {
    return text(
      `They are away, and it is your turn. You may claim the game ${CLAIM_SECONDS} s after your move.`,
      `对方已离线，现在轮到你。走棋 ${CLAIM_SECONDS} 秒后可以申请判胜。`,
    );
  }
  if (session.link === 'reconnecting' && !table.over)
    return text(
      'Reconnecting… Wait, or type adjourn to go on later.',
      '正在重新连接…请等待，或输入 adjourn 封盘，以后再下。',
    );
  if (!offer || seat === null) return table.over ? endWords(session, table) : turnWords(table);
  const { en, zh } = offerName(offer.kind, table.over);
  const { players } = table.header;
  const { name } = players[offer.from];
  const asked = offer.unanswered.map((each) => players[each].name).join(', ');
  return offer.unanswered.includes(seat)
    ? text(`${name} asks for: ${en}. yes or no?`, `${name} 请求${zh}。yes 或 no？`)
    : text(`Waiting for ${asked} to answer (${en}).`, `等待 ${asked} 回应（${zh}）。`);
}

function newKeyWords(about: Parameters<typeof keyQuestionWords>[0]): Text {
  const { title, detail } = keyQuestionWords(about);
  return text(`${detail.en} ${title.en} yes or no?`, `${detail.zh}${title.zh}yes 或 no？`);
}

/** What is being waited for, and what to type. Outside a session, an invitation is accepted unasked unless its key is new. */
export function statusWords(state: FullState): Text {
  const { session, invitations } = state;
  const [invitation] = invitations;
  if (session?.keyQuestion) return newKeyWords(session.keyQuestion);
  if (invitation?.newKey) return newKeyWords({ ...invitation, kind: 'player' });
  if (invitation?.rejoins) {
    const { name, address } = invitation;
    return text(
      `${name} at ${address} has lost their copy of this game, and asks for their seat back. yes or no?`,
      `${name}（${address}）丢失了本局的存档，请求回到座位。yes 或 no？`,
    );
  }
  if (session && invitation) {
    const { en, zh } = titleOf(invitation.settings);
    return text(`${invitation.name} invites you to ${en}. yes or no?`, `${invitation.name} 邀请你下${zh}。yes 或 no？`);
  }
  if (session?.seating) return seatingWords(state, session.seating);
  return session?.table ? tableWords(session, session.table) : waitingWords(state);
}
