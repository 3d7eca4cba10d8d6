import { type Text, text } from '../../../base';
import { makePoint, ORIENTATIONS, orient, parsePoint, USUAL_SIZE } from '../board';
import { hasSetup, type Line } from '../position';

/** Each opening's third move and names, in the order of their numbers: direct after h8 h9, indirect after h8 i9. */
const THIRD_MOVES = {
  D: [
    ['h10', 'Kansei', '寒星'],
    ['i10', 'Keigetsu', '溪月'],
    ['j10', 'Sosei', '疏星'],
    ['i9', 'Kagetsu', '花月'],
    ['j9', 'Zangetsu', '残月'],
    ['i8', 'Ugetsu', '雨月'],
    ['j8', 'Kinsei', '金星'],
    ['h7', 'Shogetsu', '松月'],
    ['i7', 'Kyugetsu', '丘月'],
    ['j7', 'Shingetsu', '新月'],
    ['h6', 'Zuisei', '瑞星'],
    ['i6', 'Sangetsu', '山月'],
    ['j6', 'Yusei', '游星'],
  ],
  I: [
    ['j10', 'Chosei', '长星'],
    ['j9', 'Kyogetsu', '峡月'],
    ['j8', 'Kosei', '恒星'],
    ['j7', 'Suigetsu', '水月'],
    ['j6', 'Ryusei', '流星'],
    ['i8', 'Ungetsu', '云月'],
    ['i7', 'Hogetsu', '浦月'],
    ['i6', 'Rangetsu', '岚月'],
    ['h7', 'Gingetsu', '银月'],
    ['h6', 'Myojo', '明星'],
    ['g7', 'Shagetsu', '斜月'],
    ['g6', 'Meigetsu', '名月'],
    ['f6', 'Suisei', '彗星'],
  ],
};

interface OpeningName {
  /** `D1` to `D13`, or `I1` to `I13`. */
  code: string;
  name: Text;
}

const BY_MOVES = new Map<string, OpeningName>(
  Object.entries(THIRD_MOVES).flatMap(([kind, openings]) =>
    openings.map(([third, en, zh], index) => [
      `h8 ${kind === 'D' ? 'h9' : 'i9'} ${third}`,
      { code: `${kind}${index + 1}`, name: text(en, zh) },
    ]),
  ),
);

/** Which of Renju's 26 openings a line begins with, in any orientation and under any rule. */
export function openingOf(line: Line): OpeningName | null {
  const { size, first, moves } = line;
  const isUsualStart = size === USUAL_SIZE && first === 'black' && !hasSetup(line);
  const points = moves.slice(0, 3).flatMap((move) => parsePoint(size, move) ?? []);
  if (!isUsualStart) return null;
  const keys = ORIENTATIONS.map((each) => points.map((point) => makePoint(size, orient(size, point, each))).join(' '));
  return keys.map((key) => BY_MOVES.get(key)).find(Boolean) ?? null;
}
