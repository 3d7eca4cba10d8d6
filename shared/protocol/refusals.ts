import { problem, refuse } from '../base';

export const FULL = problem(
  'full',
  'The hall is full. Try again when someone has left.',
  '大厅已满，请等有人离开后再试。',
);

export const NAME_TAKEN = problem(
  'name-taken',
  'Someone in the hall has that nickname. Pick another.',
  '大厅里已有人使用这个昵称，请换一个。',
);

export const REMOVED = problem('removed', 'The organiser has removed you from the hall.', '管理员已将你移出大厅。');

export const STOPPED = problem(
  'hall-stopped',
  'The organiser has stopped the hall. Games in progress go on when it opens again.',
  '管理员已关闭大厅。未下完的棋会在大厅重新开放后继续。',
);

export const FLOODING = problem(
  'flooding',
  'The hall put you out for sending too much.',
  '发送的消息过多，已被大厅断开。',
);

export const ELSEWHERE = problem(
  'elsewhere',
  'You have entered this hall from somewhere else.',
  '你已在别处进入了这个大厅。',
);

export const NOT_A_PLAYER = problem(
  'is-a-hall',
  'That address is a hall, which you can enter but not invite.',
  '该地址是一个大厅，可以进入，但不能邀请。',
);

export const PASSWORD_NEEDED = problem(
  'password-needed',
  'That nickname is registered in this hall. Give its password, or pick another.',
  '该昵称已在本大厅注册。请输入密码，或换一个昵称。',
);

export const REGISTRATION_NEEDED = problem(
  'registration-needed',
  'This hall is for registered players. Choose a password to register your nickname.',
  '本大厅仅限注册用户。请设置密码以注册你的昵称。',
);

export const ANOTHER_HALL = problem(
  'another-hall',
  'Another hall is at this address now. Any game of yours is saved, and goes on when its own hall is found.',
  '该地址现在是另一个大厅。你的对局都已保存，找到原来的大厅后即可继续。',
);

export const ANOTHER_PLAYER = problem(
  'another-player',
  'Someone else answers at their address now, or they have reinstalled Wuzi and no longer have your games.',
  '该地址现在是另一个人，或者对方重装了 Wuzi，已经没有你们的对局。',
);

export const IMPOSTOR = problem(
  'impostor',
  'That hall could not show that it knows your account.',
  '该大厅无法证明它保存着你的账号。',
);

export const NOT_A_HALL = problem('not-understood', 'That is a player, not a hall.', '该地址是玩家而不是大厅。');

export const UNKNOWN_GAME = problem(
  'unknown-game',
  'The other side no longer has this game.',
  '对方那里已经没有这盘棋了。',
);

export const NOT_RESUMED = problem(
  'not-resumed',
  'They have not opened this game again yet.',
  '对方还没有重新打开这盘棋。',
);

export const NOT_WATCHABLE = problem(
  'not-watchable',
  'There is no game to watch there, or its players have turned watching off.',
  '那里没有可以观看的对局，或对局者关闭了观战。',
);

export const REFEREED_ELSEWHERE = problem(
  'refereed-elsewhere',
  'This game is kept on the other player’s device, which cannot be reached from here.',
  '这盘棋在另一位棋手的设备上进行，从这里连不上那台设备。',
);

export const NO_TOURNAMENT = refuse('no-tournament', 'No tournament is open.', '现在没有比赛。');

export const NAME_ENTERED = problem(
  'name-taken',
  'That nickname is in the tournament on another device. If it is yours, come in under another, and ask the organiser to hand you your seat.',
  '该昵称已在另一台设备上参赛。如果是你本人，请换个昵称进入，再请管理员把座位交给你。',
);

export const TOO_OLD_FOR_TOURNAMENT = problem(
  'needs-newer',
  'This hall’s tournament needs a newer Wuzi than yours. Update Wuzi to take part. You can still play in a free room.',
  '本大厅的比赛需要更新版本的 Wuzi。请更新后再参赛；你仍可以在空房间里下棋。',
);

export const NO_SUCH_USER = refuse('no-such-user', 'Nobody of that name is here.', '大厅里没有这个人。');

/** Answers an invitation to an open table. */
export const JOINING = problem('joining', 'They are coming to your table.', '对方正在入座。');

export const NO_SUCH_MEMBER = refuse('no-such-member', 'There is no such member.', '没有这位成员。');

export const UNCONFIRMED = refuse(
  'unconfirmed',
  'The organiser has yet to confirm that name.',
  '管理员还没有确认这个名字。',
);

export const CHAT_OFF = refuse('chat-off', 'The organiser has turned chat off.', '管理员已关闭聊天。');
