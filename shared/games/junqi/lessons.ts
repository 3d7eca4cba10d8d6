import { text } from '../../base';
import type { Lesson } from '../lesson';
import type { JunqiStep } from './exercise';

const MOVING: JunqiStep[] = [
  {
    task: text(
      'A thin line is a road, one step at a time: pick up your Regiment and move it to the green frame.',
      '细线是公路，每次走一步：先点你的团长，再点绿框。',
    ),
    point: text('When you pick up a piece, green dots show where it can go.', '拿起棋子后，绿点就是它能去的地方。'),
    pieces: 'S5c8 N4e2',
    aim: { reach: 'c7' },
    isGuided: true,
  },
  {
    task: text(
      'A striped line is a railway: slide your Division all the way to the green frame.',
      '条纹线是铁路：让师长一步滑到绿框。',
    ),
    point: text(
      'On a railway a piece goes straight until something is in the way.',
      '铁路上只要没有阻挡，直线走多远都行。',
    ),
    pieces: 'S7a11 N4e2',
    aim: { reach: 'a4' },
  },
  {
    task: text(
      'Only an Engineer turns corners on the railway: get a piece to the green frame.',
      '只有工兵能在铁路上拐弯：让一枚棋子到达绿框。',
    ),
    point: text('The Engineer is the weakest piece, and the fastest.', '工兵最小，却跑得最快。'),
    pieces: 'S7a9 S1e11 N4c2',
    aim: { reach: 'c6' },
  },
  {
    task: text(
      'Their Marshal is coming down the railway: hide your Brigade in a camp, a green oval.',
      '对方的司令沿铁路杀来了：让旅长躲进行营，就是绿色的圆圈。',
    ),
    point: text('A piece in a camp cannot be attacked.', '行营里的棋子不能被攻击。'),
    pieces: 'S6a8 N9a4',
    aim: 'safe',
  },
  {
    task: text(
      'In the flip game every piece starts face down: turn one up.',
      '翻棋开局时，所有棋子都背面朝上：翻开一枚。',
    ),
    point: text('Each turn, you turn a piece up or move one of yours.', '每回合可以翻一枚棋子，或走一枚自己的棋子。'),
    game: 'flip',
    aim: 'flip',
  },
  {
    task: text(
      'On the board for four, any piece can follow a curved railway: reach the green frame.',
      '四国军棋里，任何棋子都能走弧形铁路：走到绿框。',
    ),
    point: text('The curves lead to the opponents on your left and right.', '弧形铁路通向你左右两边的对手。'),
    game: 'junqi4',
    pieces: 'S7g15 N5i3 E4o9 W4c8',
    aim: { reach: 'c11' },
  },
];

const FIGHTING: JunqiStep[] = [
  {
    task: text(
      'The higher number wins a fight: attack the piece that your Brigade can beat.',
      '交战时大的吃小的：用旅长去吃它能吃的那一枚。',
    ),
    point: text('The loser leaves the board, and equal ranks both do.', '输的一方离场，一样大就同归于尽。'),
    pieces: 'S6c7 N4a7 N8e7',
    aim: 'take',
  },
  {
    task: text(
      'A Bomb falls together with whatever it meets: get rid of their Marshal.',
      '炸弹和任何棋子同归于尽：除掉对方的司令。',
    ),
    point: text('Keep your Bombs for their biggest pieces.', '炸弹要留给对方的大子。'),
    pieces: 'SBe9 S7a6 N9e6 N3c3',
    aim: { remove: 'e6' },
  },
  {
    task: text(
      'A Mine stops even a Marshal, but not an Engineer: clear it.',
      '地雷连司令都能挡住，却怕工兵：把它排掉。',
    ),
    point: text('Mines never move, and often stand beside the flag.', '地雷不能移动，常常守在军旗旁边。'),
    pieces: 'S1a7 S9e2 NMb2 N3c4',
    aim: 'take',
  },
  {
    task: text(
      'In a real game their ranks are hidden: attack with the piece that is likelier to win.',
      '实战中看不到对方棋子的大小：用胜算更大的棋子去进攻。',
    ),
    point: text('You are told only who fell, so each fight is a clue.', '你只会知道谁阵亡了，所以每次交战都是线索。'),
    pieces: 'S8a7 S2e7 N5c7 N3c3',
    aim: 'take',
    isHidden: true,
  },
  {
    task: text(
      'Their Flag is in one of the two headquarters: take it to win.',
      '对方的军旗在两个大本营之一：夺下它就赢了。',
    ),
    point: text('Any piece that can move can take the Flag.', '任何能走的棋子都能夺军旗。'),
    pieces: 'S2b2 S8d2 N3d1 N4e6',
    aim: { remove: 'b1' },
  },
  {
    task: text(
      'In the flip game the Flag is safe until all three Mines are gone: take what you can.',
      '翻棋要排完三颗地雷才能扛军旗：先吃能吃的那一枚。',
    ),
    point: text('In this game, too, a lower rank may not attack a higher.', '另外，翻棋里小的不能去碰大的。'),
    game: 'flip',
    pieces: 'S1a7 S6c7 NMa6 NFc6 N8d7',
    aim: 'take',
  },
  {
    task: text(
      'With four, the player opposite is your partner: take a piece of an opponent’s.',
      '四国军棋里，对面是你的队友：吃掉一枚对手的棋子。',
    ),
    point: text('Your team wins once both opponents are out.', '两个对手都出局，你们队就赢了。'),
    game: 'junqi4',
    pieces: 'S7i9 N3i6 E4l9 E5o8 W9f9',
    aim: 'take',
  },
];

const SETTING_UP: JunqiStep[] = [
  {
    task: text(
      'The Flag must stand in a headquarters: pick it up, and swap it into one.',
      '军旗必须放在大本营：先点军旗，再点一个大本营，把它换进去。',
    ),
    point: text('Either will do, so the enemy has to guess.', '两个大本营都可以，对方只能猜。'),
    layout: '73548 1.2.6 B4.19 6.3.B 5M1F7 M3M22',
    aim: 'arrange',
    isGuided: true,
  },
  {
    task: text(
      'Mines must be in the back two rows: swap the one that is not.',
      '地雷只能放在最后两排：把放错的那颗换回去。',
    ),
    point: text(
      'Mines around the Flag keep out all but Engineers and Bombs.',
      '用地雷围住军旗，就只有工兵和炸弹攻得进来。',
    ),
    layout: '73548 1.2.6 BM.19 6.3.B 54137 MFM22',
    aim: 'arrange',
  },
  {
    task: text('A Bomb may not be in the front row: swap it back.', '炸弹不能放在最前排：把它换到后面。'),
    point: text('Behind a big piece, a Bomb can avenge it.', '炸弹跟在大子后面，可以替它报仇。'),
    layout: '73B48 1.2.6 54.19 6.3.B 5M137 MFM22',
    aim: 'arrange',
  },
  {
    task: text(
      'A piece in a headquarters can never move: swap your Marshal out.',
      '大本营里的棋子永远不能移动：把司令换出来。',
    ),
    point: text(
      'In a game you start from a legal army, and can keep it as it is.',
      '对局时会先给你一个合规的布局，可以直接用。',
    ),
    layout: '73548 1.2.6 B4.12 6.3.B 5M137 MFM92',
    aim: 'arrange',
  },
];

export const JUNQI_LESSONS: Lesson<JunqiStep>[] = [
  { id: 'moving', title: text('Moving', '走棋'), steps: MOVING },
  { id: 'fighting', title: text('Fighting', '交战'), steps: FIGHTING },
  { id: 'setting-up', title: text('Setting up', '布阵'), steps: SETTING_UP },
];
