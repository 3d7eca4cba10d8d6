import { text } from '../../base';
import type { Lesson, LessonStep } from '../lesson';
import { listed, MIN_SIZE } from './board';
import { emptyLine, type Line } from './position';
import type { Puzzle } from './puzzles/puzzle';

/** Points are written with spaces between them. */
export interface GomokuStep extends LessonStep {
  /**
   * `win` by force, `defend` against a forced win, point at a `foul`, take the better colour in a `swap`, or `place` a
   * stone of the opening.
   */
  aim: 'win' | 'defend' | 'foul' | 'swap' | 'place';
  black: string;
  white: string;
  /** Every right move, or the right colour. Any point is right for `place`. */
  answers: string;
  isRenju?: boolean;
  isWhitesTurn?: boolean;
  /** The other side's threats are not marked, as the learner is to spot them. */
  hidesThreats?: boolean;
  /** The next step goes on from the reply, so no more than that is shown. */
  goesOn?: boolean;
  /** For a `swap`: how the game might go, which is shown to a learner who takes the worse colour. */
  sequel?: string;
}

export const lineOf = ({ black, white, isRenju, isWhitesTurn }: GomokuStep): Line => ({
  ...emptyLine(MIN_SIZE, isRenju ? 'renju' : 'freestyle'),
  setup: { black: listed(black), white: listed(white) },
  first: isWhitesTurn ? 'white' : 'black',
});

/** No step's win takes more moves than this. */
const LONGEST_WIN = 5;

/** The step as the solver judges it, if it is a win or a defence. */
export function puzzleOfStep(step: GomokuStep): Puzzle | null {
  const draft = { position: lineOf(step), answer: [] };
  if (step.aim === 'defend') return { ...draft, goal: { kind: 'defend' } };
  return step.aim === 'win' ? { ...draft, goal: { kind: 'win', by: 'threats', moves: LONGEST_WIN } } : null;
}

export const isAccepted = ({ aim, answers }: GomokuStep, move: string): boolean =>
  aim === 'place' || listed(answers).includes(move);

const FIVE: GomokuStep[] = [
  {
    task: text('Five stones in a row win: put your fifth on the green ring.', '五子连成一线就赢：把第五颗下在绿圈上。'),
    point: text('Stones go where the lines cross, and never move.', '棋子下在交叉点上，落下就不再移动。'),
    aim: 'win',
    black: 'c5 d5 e5 f5',
    white: 'b5 c4 d6 e4 f3',
    answers: 'g5',
    isGuided: true,
  },
  {
    task: text('A row can go up and down too: make five.', '竖着连也算：连成五子。'),
    point: text('One end was blocked, but the other was free.', '一头被挡住了，另一头还空着。'),
    aim: 'win',
    black: 'e3 e4 e5 e6',
    white: 'e7 f3 g4 d5',
    answers: 'e2',
  },
  {
    task: text('The fifth stone may fill a gap: make five.', '第五颗也可以填在中间：连成五子。'),
    point: text('The stones can come in any order.', '先下哪一颗都没关系。'),
    aim: 'win',
    black: 'b4 c4 e4 f4 e5',
    white: 'd6 e6 c7 d5 f5',
    answers: 'd4',
  },
  {
    task: text(
      'Slanting rows count, and are the easiest to miss: make five.',
      '斜着连也算，而且最容易看漏：连成五子。',
    ),
    point: text('Across, up and down, or slanting: any five wins.', '横、竖、斜，连成五子就赢。'),
    aim: 'win',
    black: 'c7 d6 f4 g3',
    white: 'g4 f5 c6 b7',
    answers: 'e5',
  },
];

const FOUR: GomokuStep[] = [
  {
    task: text('White has a four, one stone short of five: block it.', '白方只差一颗就连成五子，这叫冲四：挡住它。'),
    point: text('A four must be blocked at once.', '对方冲四，必须马上挡。'),
    aim: 'defend',
    black: 'b5 d4 e6 f3',
    white: 'c5 d5 e5 f5',
    answers: 'g5',
    isGuided: true,
  },
  {
    task: text('White has a four again: block it.', '白方又冲四了：挡住它。'),
    point: text('A four has only one point where it can be stopped.', '冲四只有一个点能挡。'),
    aim: 'defend',
    black: 'g7 e4 d5 f4',
    white: 'c3 d4 e5 f6',
    answers: 'b2',
  },
  {
    task: text('Find White’s four yourself, and block it.', '自己找出白方的冲四，挡住它。'),
    point: text('A four with a gap is still a four.', '中间空一格的四也是冲四。'),
    aim: 'defend',
    black: 'd6 f5 f3 c4',
    white: 'e3 e4 e6 e7',
    answers: 'e5',
    hidesThreats: true,
  },
  {
    task: text(
      'You both have a four, and it is your move: find the best one.',
      '双方都有冲四，现在轮到你：找出最好的一手。',
    ),
    point: text('Look for your own five before you block.', '挡之前，先看看自己能不能连五。'),
    aim: 'win',
    black: 'c3 d3 e3 f3 b6',
    white: 'b3 c6 d6 e6 f6',
    answers: 'g3',
  },
];

const THREE: GomokuStep[] = [
  {
    task: text(
      'Your three has both ends open: make it a four with both ends open.',
      '你的三颗子两头都空着，这叫活三：把它连成两头都空的活四。',
    ),
    point: text('White can block only one end, so an open four always wins.', '白方只能挡一头，所以活四必胜。'),
    aim: 'win',
    black: 'd5 e5 f5',
    white: 'f6 g4 e7',
    answers: 'c5 g5',
    isGuided: true,
  },
  {
    task: text('White has an open three: block either end.', '白方有活三：挡住任意一头。'),
    point: text('Stop a three now, as an open four cannot be stopped.', '活三要马上挡，等成了活四就挡不住了。'),
    aim: 'defend',
    black: 'd5 f6 d4',
    white: 'd6 e5 f4',
    answers: 'c7 g3',
    isGuided: true,
  },
  {
    task: text('A three with a gap is open too: stop it.', '中间空一格的三也是活三：挡住它。'),
    point: text('The gap or either end will do.', '挡中间或任意一头都可以。'),
    aim: 'defend',
    black: 'd4 e6 g3',
    white: 'c5 d5 f5',
    answers: 'b5 e5 g5',
  },
  {
    task: text('Find White’s open three yourself, and stop it.', '自己找出白方的活三，挡住它。'),
    point: text('After each of their moves, look along its four lines.', '对方每下一手，都看看经过它的四条线。'),
    aim: 'defend',
    black: 'f5 g4 f6',
    white: 'e3 e4 e5',
    answers: 'e2 e6',
    hidesThreats: true,
  },
  {
    task: text('You both have an open three, and it is your move: win.', '双方都有活三，现在轮到你：赢下来。'),
    point: text('Whoever makes the open four first wins.', '谁先连成活四，谁就赢。'),
    aim: 'win',
    black: 'c4 d4 e4 e7',
    white: 'd6 e6 f6 f7',
    answers: 'b4 f4',
  },
];

const FORK: GomokuStep[] = [
  {
    task: text(
      'One threat can be blocked, so make two open threes with one stone.',
      '只有一个威胁，对方挡得住：试试用一颗子做出两个活三。',
    ),
    point: text('White stops one three, and the other becomes an open four.', '白方挡了一个，另一个就成了活四。'),
    aim: 'win',
    black: 'c3 d4 f4 g3',
    white: 'e3 f3 d3 c4',
    answers: 'e5',
    isGuided: true,
  },
  {
    task: text('Make a four and an open three with one stone.', '用一颗子同时做出冲四和活三。'),
    point: text('White must block the four, and has no time for the three.', '白方必须挡冲四，就来不及挡活三了。'),
    aim: 'win',
    black: 'c3 d3 e3 f4 f5',
    white: 'b3 d2 e4 e5 c2',
    answers: 'f3',
  },
  {
    task: text('Find the point where two of your rows cross, and win.', '找出你的两条线相交的点，赢下来。'),
    point: text('Most games are won by two threats at once.', '大多数棋都是靠双重威胁赢的。'),
    aim: 'win',
    black: 'c3 c4 c5 d6 e6 g4 h3',
    white: 'c2 d5 f5 d7 d4 b3 e4',
    answers: 'c6',
  },
  {
    task: text('White is about to make two threats at once: stop it first.', '白方下一手就能做出双重威胁：抢先防住。'),
    point: text('Take the crossing point, or block one of the two rows.', '抢占交叉点，或者先挡住其中一条线。'),
    aim: 'defend',
    black: 'b3 d2 e4 c2 g5',
    white: 'c3 d3 e3 f4 f5',
    answers: 'f6 f3 g3 f2',
  },
];

const FOURS: GomokuStep[] = [
  {
    task: text(
      'White has an open three, but a four comes first: play this one.',
      '白方有活三，但冲四更急：先下这个冲四。',
    ),
    point: text('White had to block, so it is your move again.', '白方只能挡，又轮到你了。'),
    aim: 'win',
    black: 'b3 c3 d3 e4 e5 f6 g6',
    white: 'a3 e2 b8 c8 d8 d4 f5 c5',
    answers: 'e3',
    isGuided: true,
    goesOn: true,
  },
  {
    task: text(
      'Your new stone is in another row: make a four that also makes a three.',
      '刚下的子连上了另一条线：再冲一个四，同时做出活三。',
    ),
    point: text('Again White had no choice.', '白方还是只能挡。'),
    aim: 'win',
    black: 'b3 c3 d3 e4 e5 f6 g6 e3',
    white: 'a3 e2 b8 c8 d8 d4 f5 c5 f3',
    answers: 'e6',
    goesOn: true,
  },
  {
    task: text('Now finish it.', '现在，下出制胜的一手。'),
    point: text('White never had time to use that three.', '白方的活三一直没机会用上。'),
    aim: 'win',
    black: 'b3 c3 d3 e4 e5 f6 g6 e3 e6',
    white: 'a3 e2 b8 c8 d8 d4 f5 c5 f3 e7',
    answers: 'd6 h6',
  },
  {
    task: text('Only fours are fast enough here: find the one that wins.', '这里只有冲四才来得及：找出能赢的那一个。'),
    point: text('Before you defend, see whether your fours win.', '防守之前，先算算连续冲四能不能赢。'),
    aim: 'win',
    black: 'b2 c2 d2 e3 e4 f5 g5',
    white: 'a2 d3 h5 c3 f4 c4 b5',
    answers: 'e2',
  },
];

const RENJU: GomokuStep[] = [
  {
    task: text(
      'In Renju, Black may not make two open threes at once: point at where that would be.',
      '连珠规则下，黑方不能一手做出两个活三：指出这个禁手点。',
    ),
    point: text('In a game, a red cross marks each forbidden point.', '对局中，禁手点会用红叉标出。'),
    aim: 'foul',
    black: 'c5 d5 e6 e7',
    white: 'd7 f4 g6 c3',
    answers: 'e5',
    isRenju: true,
    isGuided: true,
  },
  {
    task: text(
      'Nor may Black make two fours at once: point at where that would be.',
      '黑方也不能一手做出两个四：指出这个禁手点。',
    ),
    point: text('Two fours are forbidden even if both are blocked at one end.', '即使两个四都被挡了一头，也是禁手。'),
    aim: 'foul',
    black: 'b3 c3 d3 e4 e5 e6',
    white: 'a3 e7 d5 f4 g6 c4',
    answers: 'e3',
    isRenju: true,
  },
  {
    task: text(
      'Nor may Black make six or more in a row: point at where that would be.',
      '黑方还不能连成六子或更多，这叫长连：指出这个禁手点。',
    ),
    point: text('Black needs exactly five, and White has no such limits.', '黑方必须正好五子，白方没有这些限制。'),
    aim: 'foul',
    black: 'b6 c6 d6 f6 g6',
    white: 'c7 d5 e8 f7 g4',
    answers: 'e6',
    isRenju: true,
  },
  {
    task: text('A four with a three is allowed: win with one.', '一个冲四加一个活三不是禁手：用它赢下来。'),
    point: text('That is how Black wins in Renju.', '连珠里，黑方就靠四三取胜。'),
    aim: 'win',
    black: 'c6 d6 e6 g5 h4',
    white: 'b6 f4 d7 e5 c7',
    answers: 'f6',
    isRenju: true,
  },
  {
    task: text(
      'Now you are White: make a four that Black is forbidden to block.',
      '现在你执白：冲一个四，让黑方要挡的点正好是禁手。',
    ),
    point: text(
      'Black may not play on the cross, so White makes five there.',
      '黑方不能下在红叉上，白方就能在那里连五。',
    ),
    aim: 'win',
    black: 'c5 d5 e6 e7 i1',
    white: 'h2 g3 f4 b3',
    answers: 'd6',
    isRenju: true,
    isWhitesTurn: true,
  },
];

const SWAP2: GomokuStep[] = [
  {
    task: text(
      'In Swap2 one player puts down black, white and black: place the third stone.',
      'Swap2 开局由一方先摆黑、白、黑三颗子：请摆第三颗。',
    ),
    point: text(
      'Now the other player picks a colour, so it pays to keep it even.',
      '接着由对方选颜色，所以要摆得均衡。',
    ),
    aim: 'place',
    black: 'e5',
    white: 'f6',
    answers: '',
  },
  {
    task: text('Your opponent put down these three: take the better colour.', '对方摆了这三颗子：选更好的颜色。'),
    point: text('Two stones together in the middle are strong.', '两颗子连在中央，很有力量。'),
    aim: 'swap',
    black: 'e5 e6',
    white: 'a9',
    answers: 'black',
    isWhitesTurn: true,
    sequel: 'e4 d5 f5 c4 f7 d3 f6 f4 d6 c3 e3 c5 f9 f8 c6 b5 a5 e2 a6 f1',
  },
  {
    task: text('Choose again, and remember that White moves next.', '再选一次，记住接下来轮到白方。'),
    point: text('Stones in the corners are in few rows, so they are worth little.', '角上的子能连的线很少，用处不大。'),
    aim: 'swap',
    black: 'a1 i9',
    white: 'e5',
    answers: 'white',
    isWhitesTurn: true,
    sequel: 'd6 f4 e6 d5 f6 c6 e4 e7 e3 e2 d3 g6 c3 d4 b3 a3 f3',
  },
  {
    task: text(
      'If you cannot tell, you may add two stones instead: place a white one.',
      '看不出哪方好，也可以不选，再摆两颗子：先摆一颗白子。',
    ),
    point: text(
      'You would add a black one too, and then your opponent must pick.',
      '实战中还要再摆一颗黑子，然后由对方来选。',
    ),
    aim: 'place',
    black: 'c7 g4',
    white: 'e5',
    answers: '',
    isWhitesTurn: true,
  },
  {
    task: text(
      'Here your opponent added two, which hands the choice back: take the better colour.',
      '这盘是对方加摆了两颗，选择权回到你手里：选更好的颜色。',
    ),
    point: text(
      'Whoever sets the stones never picks, which keeps the start fair.',
      '摆子的人不能选颜色，开局因此公平。',
    ),
    aim: 'swap',
    black: 'a1 i9 a8',
    white: 'e5 e6',
    answers: 'white',
    isWhitesTurn: true,
    sequel: 'e4 e7 f5 d5 f4 g4 f6 f3 g6 h7 d6 c6 h6',
  },
];

export const GOMOKU_LESSONS: Lesson<GomokuStep>[] = [
  { id: 'five', title: text('Five in a row', '五子连珠'), steps: FIVE },
  { id: 'four', title: text('Block the four', '挡住冲四'), steps: FOUR },
  { id: 'three', title: text('Open threes', '活三'), steps: THREE },
  { id: 'fork', title: text('Two threats at once', '双重威胁'), steps: FORK },
  { id: 'fours', title: text('Winning by fours', '连续冲四'), steps: FOURS },
  { id: 'renju', title: text('Renju’s forbidden moves', '连珠的禁手'), steps: RENJU },
  { id: 'swap2', title: text('Swap2', 'Swap2 开局'), steps: SWAP2 },
];
