import { QUIET_LIMITS, TIMEOUT_LIMIT } from '../../../shared/games/junqi/endings';
import { facing, KINDS, type Kind, PIECES, type Side } from '../../../shared/games/junqi/piece';
import { type JunqiState, lossesOf } from '../../../shared/games/junqi/state';
import type { TableView } from '../../../shared/table/view';
import { plural, t } from '../../base/language';
import { Note, type Tab } from '../../ui';
import { ownSide } from './paint';
import { PieceLabel } from './pictures';
import { sideName } from './words';

/** Each rule, by its subject. */
const rules = (): Record<string, string> => ({
  [t('Aim', '目标')]: t('Take the flag, or leave the enemy no move.', '夺得军旗，或让对方无棋可走。'),
  [t('Fights', '交战')]: t(
    'The higher rank wins; equals both fall. A bomb falls with whatever it meets. A mine stops everything but an engineer or a bomb.',
    '大吃小，同级同归于尽。炸弹与任何棋子同归于尽。地雷只怕工兵和炸弹。',
  ),
  [t('Roads', '公路')]: t('Thin lines: one step.', '细线，每次走一步。'),
  [t('Railways', '铁路')]: t(
    'Striped lines: any distance along one clear line. Only engineers turn corners.',
    '条纹线，无阻挡时可沿一条线走任意远。只有工兵能拐弯。',
  ),
  [t('Camps', '行营')]: t('Green ovals: a piece in one cannot be attacked.', '绿色圆圈，里面的棋子不能被攻击。'),
  [t('Headquarters', '大本营')]: t(
    'Gold frames: one holds the flag. A piece in one never moves, nor does a mine.',
    '金色方框，军旗在其中之一。里面的棋子不能移动，地雷也不能移动。',
  ),
  [t('Marshal', '司令')]: t('When it falls, its side’s flag is shown.', '阵亡后，本方军旗亮出。'),
  [t('Limits', '限制')]: t(
    `${QUIET_LIMITS.junqi} moves without a fight draw. ${TIMEOUT_LIMIT} timeouts lose.`,
    `连续 ${QUIET_LIMITS.junqi} 步没有交战判和，超时 ${TIMEOUT_LIMIT} 次判负。`,
  ),
  [t('Guesses', '标记')]: t(
    'Click a hidden piece to pin a guess on it, or put the cursor on it and type 1–9, B, M or F.',
    '点击对方的暗子可标记猜测；也可把光标移到它上面，按 1–9、B、M 或 F。',
  ),
});

const Rules = ({ side }: { side: Side }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
  <div class="scroll rules" tabIndex={0}>
    <PieceList side={side} figureOf={(kind) => `×${PIECES[kind].count}`} />
    {Object.entries(rules()).map(([subject, rule]) => (
      <p key={subject} class="note">
        <b>{subject}</b> {rule}
      </p>
    ))}
  </div>
);

/** Each kind of piece for which `figureOf` gives a figure. */
const PieceList = ({ side, figureOf }: { side: Side; figureOf(kind: Kind): string | false }) => (
  <ul class="tally">
    {KINDS.filter(figureOf).map((kind) => (
      <li key={kind} class="row">
        <PieceLabel kind={kind} side={side} />
        <span class="note">{figureOf(kind)}</span>
      </li>
    ))}
  </ul>
);

function ArmyLosses({ table, state, side }: { table: TableView; state: JunqiState; side: Side }) {
  const own = ownSide(table, state);
  const fallen = lossesOf(state, side);
  const count = fallen.length;
  const player = side === own ? t('You', '我方') : t('They', '对方');
  const name = own === null ? sideName(side) : player;
  const timeouts = `${state.timeouts[side]} / ${TIMEOUT_LIMIT}`;
  function figureOf(kind: Kind): string | false {
    const lost = fallen.filter((piece) => piece.kind === kind).length;
    return lost > 0 && `${lost} / ${PIECES[kind].count}`;
  }
  return (
    <section>
      <div class="row">
        <b class="grow">{t(`${name} lost ${plural(count, 'piece')}`, `${name}损失 ${count} 枚`)}</b>
        {table.clocks && <span class="note">{t(`Timeouts ${timeouts}`, `超时 ${timeouts}`)}</span>}
      </div>
      <PieceList side={side} figureOf={figureOf} />
    </section>
  );
}

/** The tabs that Junqi adds beside the board, in play and in a replay. */
export function junqiTabs(table: TableView, state: JunqiState): Tab[] {
  const near = ownSide(table, state) ?? 'south';
  const losses = (
    <div class="scroll stack">
      <ArmyLosses table={table} state={state} side={near} />
      <ArmyLosses table={table} state={state} side={facing(near)} />
      <Note
        en={`Moves without a fight: ${state.quiet}. At ${QUIET_LIMITS.junqi} it is a draw.`}
        zh={`已连续 ${state.quiet} 步没有交战，满 ${QUIET_LIMITS.junqi} 步判和。`}
      />
    </div>
  );
  return [
    { label: t('Losses', '损失'), content: losses },
    { label: t('Rules', '规则'), content: <Rules side={near} /> },
  ];
}
