import { KINDS, PIECES, type Side } from '../../../shared/games/junqi/piece';
import { QUIET_LIMIT, TIMEOUT_LIMIT } from '../../../shared/games/junqi/play';
import { t } from '../../base/language';
import { PieceLabel } from './PieceLabel';

const rules = (): [subject: string, rule: string][] => [
  [t('Aim', '目标'), t('Take the flag, or leave the enemy no move.', '夺得军旗，或让对方无棋可走。')],
  [
    t('Fights', '交战'),
    t(
      'The higher rank wins; equals both fall. A bomb falls with whatever it meets. A mine stops everything but an engineer or a bomb.',
      '大吃小，同级同归于尽。炸弹与任何棋子同归于尽。地雷只怕工兵和炸弹。',
    ),
  ],
  [t('Roads', '公路'), t('Thin lines: one step.', '细线，每次走一步。')],
  [
    t('Railways', '铁路'),
    t(
      'Striped lines: any distance along one clear line. Only engineers turn corners.',
      '条纹线，无阻挡时可沿一条线走任意远。只有工兵能拐弯。',
    ),
  ],
  [t('Camps', '行营'), t('Green ovals: a piece in one cannot be attacked.', '绿色圆圈，里面的棋子不能被攻击。')],
  [
    t('Headquarters', '大本营'),
    t(
      'Gold frames: one holds the flag. A piece in one never moves, nor does a mine.',
      '金色方框，军旗在其中之一。里面的棋子不能移动，地雷也不能移动。',
    ),
  ],
  [t('Marshal', '司令'), t('When it falls, its side’s flag is shown.', '阵亡后，本方军旗亮出。')],
  [
    t('Limits', '限制'),
    t(
      `${QUIET_LIMIT} moves without a fight draw. ${TIMEOUT_LIMIT} timeouts lose.`,
      `连续 ${QUIET_LIMIT} 步没有交战判和，超时 ${TIMEOUT_LIMIT} 次判负。`,
    ),
  ],
  [
    t('Guesses', '标记'),
    t(
      'Click a hidden piece to pin a guess on it, or put the cursor on it and type 1–9, B, M or F.',
      '点击对方的暗子可标记猜测；也可把光标移到它上面，按 1–9、B、M 或 F。',
    ),
  ],
];

export const Rules = ({ side }: { side: Side }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
  <div class="scroll rules" tabIndex={0}>
    <ul class="tally">
      {KINDS.map((kind) => (
        <li key={kind}>
          <PieceLabel kind={kind} side={side} />
          <span class="note">×{PIECES[kind].count}</span>
        </li>
      ))}
    </ul>
    {rules().map(([subject, rule]) => (
      <p key={subject} class="note">
        <b>{subject}</b> {rule}
      </p>
    ))}
  </div>
);
