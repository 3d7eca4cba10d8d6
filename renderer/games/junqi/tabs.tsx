import { QUIET_LIMITS, TIMEOUT_LIMIT } from '../../../shared/games/junqi/endings';
import { KINDS, type Kind, PIECES, type Side } from '../../../shared/games/junqi/piece';
import type { Variant } from '../../../shared/games/junqi/settings';
import { lossesOf, sidesAfter } from '../../../shared/games/junqi/state';
import { dotted, plural, spaced, t } from '../../base/language';
import { Note, type Tab } from '../../ui';
import { ArmyToken, PieceLabel } from './pictures';
import { type ArmyLook, lookOf } from './tiles';
import type { Viewpoint } from './viewpoint';
import { outWords } from './words';

type RuleText = [subject: string, rule: string];

const waysRules = (): RuleText[] => [
  [t('Roads', '公路'), t('Thin lines: one step.', '细线，每次走一步。')],
  [
    t('Railways', '铁路'),
    t(
      'Striped lines: any distance along one clear line. Only engineers turn corners.',
      '条纹线，无阻挡时可沿一条线走任意远。只有工兵能拐弯。',
    ),
  ],
  [
    t('Camps', '行营'),
    t(
      'Green ovals: a piece in one has a green rim, and cannot be attacked.',
      '绿色圆圈，里面的棋子带绿边，不能被攻击。',
    ),
  ],
];

const armyRules = (): RuleText[] => [
  [
    t('Fights', '交战'),
    t(
      'The higher rank wins; equals both fall. A bomb falls with whatever it meets. A mine stops everything but an engineer or a bomb.',
      '大吃小，同级同归于尽。炸弹与任何棋子同归于尽。地雷只怕工兵和炸弹。',
    ),
  ],
  ...waysRules(),
  [
    t('Headquarters', '大本营'),
    t(
      'The two frames in the back row: one holds the flag. A piece in one never moves, nor does a mine.',
      '最后一排的两个方框，军旗在其中之一。里面的棋子不能移动，地雷也不能移动。',
    ),
  ],
  [t('Marshal', '司令'), t('When it falls, its side’s flag is shown.', '阵亡后，本方军旗亮出。')],
  [
    t('Guesses', '标记'),
    t(
      'Pick a hidden piece to pin a guess on it, or put the cursor on it and type 1–9, B, M or F.',
      '点击对方的暗子可标记猜测；也可把光标移到它上面，按 1–9、B、M 或 F。',
    ),
  ],
];

const RULES: Record<Variant, () => RuleText[]> = {
  junqi: () => [
    [t('Aim', '目标'), t('Take the flag, or leave the enemy no move.', '夺得军旗，或让对方无棋可走。')],
    ...armyRules(),
    [
      t('Limits', '限制'),
      t(
        `${QUIET_LIMITS.junqi} moves without a fight draw. With a timer, ${TIMEOUT_LIMIT} timeouts lose.`,
        `连续 ${QUIET_LIMITS.junqi} 步没有交战判和。限时对局中，超时 ${TIMEOUT_LIMIT} 次判负。`,
      ),
    ],
  ],
  flip: () => [
    [
      t('Aim', '目标'),
      t(
        'Clear their three mines and then take the flag, or take all their pieces that can move.',
        '先排掉对方的三颗地雷再扛军旗，或吃光对方能走的棋子。',
      ),
    ],
    [
      t('A turn', '每回合'),
      t(
        'Turn up any piece, or move one of yours. Whoever flips first is Red. A flip is never taken back.',
        '翻开任意一枚棋子，或走一枚自己的棋子。先翻的一方是红方。翻棋不能悔。',
      ),
    ],
    [
      t('Fights', '交战'),
      t(
        'A higher rank takes a lower, and equals both fall. A lower rank cannot attack a higher. A bomb falls with whatever it meets. Only an engineer or a bomb can attack a mine.',
        '大吃小，同级同归于尽，小的不能碰大的。炸弹与任何棋子同归于尽。只有工兵和炸弹能排雷。',
      ),
    ],
    [
      t('Face down', '暗子'),
      t('Such a piece blocks the way, and cannot be attacked.', '没翻开的棋子会挡路，也不能被攻击。'),
    ],
    ...waysRules(),
    [t('Mines and flags', '地雷和军旗'), t('They never move.', '不能移动。')],
    [
      t('Limits', '限制'),
      t(
        `${QUIET_LIMITS.flip} moves without a flip or a fight draw. With a timer, ${TIMEOUT_LIMIT} timeouts lose.`,
        `连续 ${QUIET_LIMITS.flip} 步没有翻棋或交战判和。限时对局中，超时 ${TIMEOUT_LIMIT} 次判负。`,
      ),
    ],
  ],
  junqi4: () => [
    [
      t('Aim', '目标'),
      t(
        'Put both opponents out. Your partner sits opposite; their pieces block yours, and cannot be attacked. Turns go anticlockwise.',
        '让两个对手都出局。对面是队友，队友的棋子会挡路，也不能攻击。按逆时针轮流走棋。',
      ),
    ],
    [
      t('Out', '出局'),
      t(
        `You are out when your flag is taken, you have no move, you resign, or your time runs out ${TIMEOUT_LIMIT} times. Your pieces leave the board, and your partner plays on.`,
        `军旗被夺、无棋可走、认输或超时 ${TIMEOUT_LIMIT} 次即出局。你的棋子全部移走，队友继续。`,
      ),
    ],
    ...armyRules(),
    [
      t('A draw', '和棋'),
      t(
        `${QUIET_LIMITS.junqi4} moves without a fight, or the consent of everyone who is still in.`,
        `连续 ${QUIET_LIMITS.junqi4} 步没有交战，或未出局的人都同意。`,
      ),
    ],
  ],
};

const Rules = ({ game, side }: { game: Variant; side: Side }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
  <div class="scroll rules" tabIndex={0}>
    <PieceList look={lookOf(game, side)} figureOf={(kind) => `×${PIECES[kind].count}`} />
    {RULES[game]().map(([subject, rule]) => (
      <p key={subject} class="note">
        <b>{subject}</b> {rule}
      </p>
    ))}
  </div>
);

/** Each kind of piece for which `figureOf` gives a figure. */
const PieceList = ({ look, figureOf }: { look: ArmyLook; figureOf(kind: Kind): string | false }) => (
  <ul class="tally">
    {KINDS.filter(figureOf).map((kind) => (
      <li key={kind} class="row">
        <PieceLabel kind={kind} look={look} />
        <span class="note">{figureOf(kind)}</span>
      </li>
    ))}
  </ul>
);

function ArmyLosses({ view: { state, own, nameOf }, side }: { view: Viewpoint; side: Side }) {
  const fallen = lossesOf(state, side);
  const count = fallen.length;
  const look = lookOf(state.game, side);
  const other = own === null || state.game === 'junqi4' ? nameOf(side) : t('They', '对方');
  const name = side === own ? t('You', '我方') : other;
  const timeouts = `${state.timeouts[side]} / ${TIMEOUT_LIMIT}`;
  const reason = state.out[side];
  const showsTimeouts = !reason && (state.timeouts[side] > 0 || (state.timer && state.game !== 'junqi4'));
  function figureOf(kind: Kind): string | false {
    const lost = fallen.filter((piece) => piece.kind === kind).length;
    return lost > 0 && `${lost} / ${PIECES[kind].count}`;
  }
  return (
    <section class="armies">
      <div class="row tight wrap">
        <ArmyToken look={look} />
        <b class="grow">{t(`${name} lost ${plural(count, 'piece')}`, `${spaced(name).trimStart()}损失 ${count} 枚`)}</b>
        <span class="note">
          {dotted(reason && outWords(reason), showsTimeouts && t(`Timeouts ${timeouts}`, `超时 ${timeouts}`))}
        </span>
      </div>
      <PieceList look={look} figureOf={figureOf} />
    </section>
  );
}

/** The tabs that Junqi adds beside the board, in play and in a replay. */
export function junqiTabs(view: Viewpoint): Tab[] {
  const { state } = view;
  const { game, quiet } = state;
  const near = view.own ?? 'south';
  const event = game === 'flip' ? t('a flip or a fight', '翻棋或交战') : t('a fight', '交战');
  const losses = (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div class="scroll stack losses" tabIndex={0}>
      {[near, ...sidesAfter(state, near)].map((side) => (
        <ArmyLosses key={side} view={view} side={side} />
      ))}
      <Note
        en={`Moves without ${event}: ${quiet}. At ${QUIET_LIMITS[game]} it is a draw.`}
        zh={`已连续 ${quiet} 步没有${event}，满 ${QUIET_LIMITS[game]} 步判和。`}
      />
    </div>
  );
  return [
    { label: t('Losses', '损失'), content: losses },
    { id: 'rules', label: t('Rules', '规则'), content: <Rules game={game} side={near} /> },
  ];
}
