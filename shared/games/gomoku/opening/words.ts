import { type Text, text } from '../../../base';
import type { Choice } from '../../game';
import type { Position } from '../position';
import { alternativeOf, type OpeningState } from './machine';
import { type Opening, type OpeningStep, zoneWords } from './steps';

export const OPENING_WORDS: Record<Opening, Choice> = {
  free: {
    value: text('Free opening', '自由开局'),
    explanation: text('Black starts anywhere.', '黑方先行，落点不限。'),
  },
  swap2: {
    value: text('Swap2', 'Swap2 开局'),
    explanation: text('One places three stones; the other picks a colour.', '一方先摆三子，另一方选择颜色。'),
  },
  taraguchi10: {
    value: text('Taraguchi-10', '塔拉山口-10'),
    explanation: text(
      'Colours may be swapped after each of the first five moves, or Black offers ten fifth moves.',
      '前五手每手之后都可交换，或由黑方给出十个第五手打点。',
    ),
  },
  soosyrv8: {
    value: text('Soosyrv-8', '索索夫-8'),
    explanation: text(
      'A swap after moves 3 and 4. White names how many fifth moves Black offers, up to eight.',
      '第三、四手之后可交换。白方声明第五手的打点数，最多八个。',
    ),
  },
  yamaguchi: {
    value: text('Yamaguchi', '山口规则'),
    explanation: text(
      'One places three stones and names how many fifth moves Black offers; the other picks a colour.',
      '一方摆三子并声明第五手的打点数，另一方选择颜色。',
    ),
  },
  rif: {
    value: text('RIF', 'RIF 规则'),
    explanation: text(
      'One places three stones; the other picks a colour. Black offers two fifth moves.',
      '指定开局，三手可交换，五手两打。',
    ),
  },
  pro: {
    value: text('Pro', 'Pro 开局'),
    explanation: text(
      'Black starts on the centre, and plays move 3 outside the central 5×5.',
      '黑方第一手下天元，第三手须下在中央 5×5 之外。',
    ),
  },
};

const NOTHING = text('', '');
const STONES = { black: text('a black stone', '黑子'), white: text('a white stone', '白子') };

const fifthMoves = (count: number | null): string => (count === 1 ? '1 fifth move' : `${count} fifth moves`);

const sentences = (...parts: Text[]): Text =>
  text(parts.flatMap(({ en }) => en || []).join(' '), parts.map(({ zh }) => zh).join(''));

/** A warning for a player whose opponent will choose a colour as soon as the turn passes. */
function evenWords(steps: OpeningStep[], { moves }: Position): Text {
  const own = steps.findIndex(({ by }) => by !== steps[0].by);
  if (steps[own]?.kind !== 'swap') return NOTHING;
  const last = moves.length + steps.slice(0, own).filter(({ kind }) => kind === 'stone').length;
  const when = last > moves.length + 1 ? text(`after move ${last}`, `第 ${last} 手之后`) : text('afterwards', '随后');
  return text(`Keep it even: your opponent picks a colour ${when.en}.`, `局面要均衡：${when.zh}由对方选择颜色。`);
}

function swapWords(opening: OpeningState, { toMove }: Position): Text {
  const { count, steps } = opening;
  const next = toMove === 'black' ? text('Black', '黑方') : text('White', '白方');
  const pick = text(`Pick a colour; ${next.en} moves next.`, `请选择颜色，接下来轮到${next.zh}。`);
  const other = alternativeOf(opening);
  if (other?.steps[0].kind === 'stone') {
    const add = text(
      'Or add a white and a black stone, and hand the choice back.',
      '也可以再摆一白一黑，把选择权交还对方。',
    );
    return sentences(pick, add);
  }
  if (other) {
    const offer = text(
      `Or stay Black, with no more swaps, and offer ${fifthMoves(other.count)}.`,
      `也可以继续执黑、不再交换，给出 ${other.count} 个第五手打点。`,
    );
    return sentences(pick, offer);
  }
  const offersFollow = count !== null && steps.some(({ kind }) => kind === 'offer');
  if (!offersFollow) return pick;
  return sentences(pick, text(`Black must offer ${fifthMoves(count)}.`, `黑方须给出 ${count} 个第五手打点。`));
}

/** What the next step asks of the player who must take it. */
export function requestWords(opening: OpeningState, position: Position): Text {
  const { steps, count } = opening;
  const [step] = steps;
  switch (step.kind) {
    case 'stone': {
      const [number, stone] = [position.moves.length + 1, STONES[position.toMove]];
      const where = zoneWords(position.size, step.zone);
      const place = text(
        `Place move ${number}, ${stone.en}, ${where.en}.`,
        `请下第 ${number} 手（${stone.zh}）：${where.zh}。`,
      );
      return step.zone?.width === 1 ? place : sentences(place, evenWords(steps, position));
    }
    case 'swap':
      return swapWords(opening, position);
    case 'count': {
      const name = text(
        `Name how many fifth moves Black must offer, from 1 to ${step.most}. More favours White.`,
        `请声明黑方第五手的打点数（1 到 ${step.most}），越多对白方越有利。`,
      );
      return sentences(name, evenWords(steps, position));
    }
    case 'offer':
      return count === 1
        ? text('Offer 1 fifth move, which White must keep.', '请给出 1 个第五手打点，白方只能留下它。')
        : text(
            `Offer ${fifthMoves(count)}, each of a different shape. White keeps one.`,
            `请给出 ${count} 个棋形各不相同的第五手打点，由白方选留一个。`,
          );
    case 'keep':
      return text(
        'Keep one of the numbered stones as Black’s fifth move. You then play move 6.',
        '请从带编号的打点中选留一个作为黑方第五手，随后由你下第六手。',
      );
  }
}

/** What everyone else is told while `name` takes the next step. */
export function waitingWords({ steps: [step], count }: OpeningState, { moves }: Position, name: string): Text {
  const number = moves.length + 1;
  const doing: Record<OpeningStep['kind'], Text> = {
    stone: text(`placing move ${number}`, `下第 ${number} 手`),
    swap: text('picking a colour', '选择颜色'),
    count: text('naming how many fifth moves Black must offer', '声明第五手的打点数'),
    offer: text(`choosing ${fifthMoves(count)} to offer`, `给出 ${count} 个第五手打点`),
    keep: text('choosing which fifth move to keep', '选留打点'),
  };
  return text(`${name} is ${doing[step.kind].en}.`, `${name} 正在${doing[step.kind].zh}。`);
}
