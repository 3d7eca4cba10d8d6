import type { ComponentChildren } from 'preact';
import { type Edit, MAX_LABEL } from '../../../shared/features/study/requests';
import type { StudyView } from '../../../shared/features/study/view';
import type { Color } from '../../../shared/games/gomoku/board';
import { COLORS, colorAt, fitsBoard, MAX_SIZE, MIN_SIZE, parsePoint, RULES } from '../../../shared/games/gomoku/board';
import { type Line, positionOf } from '../../../shared/games/gomoku/position';
import { RULE_WORDS } from '../../../shared/games/gomoku/settings';
import { MARK_SHAPES, type MarkShape, QUALITIES } from '../../../shared/games/gomoku/tree/details';
import { ask } from '../../app';
import { say, t } from '../../base/language';
import { QUALITY_SIGNS } from '../../games/gomoku/MoveTree';
import { PLAY, type Tool } from '../../games/gomoku/StudyBoard';
import { ruleName } from '../../games/gomoku/scene';
import { Button, Choice, DoneButton, Field, Icon, Select } from '../../ui';
import { edit, ICONS, shownMove, toMoveWords } from './view';

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** The edit for a click with this tool. If the point already has the tool's stone, mark or a label, that is removed. */
export function editAt(point: string, tool: Tool, { line, annotation: { labels, marks } }: StudyView): Edit {
  switch (tool.kind) {
    case 'play':
      return { kind: 'play', moves: [point] };
    case 'stone': {
      const present = colorAt(positionOf(line), parsePoint(line.size, point) ?? 0);
      return { kind: 'stone', point, color: present === tool.color ? null : tool.color };
    }
    case 'mark':
      return { kind: 'mark', point, shape: marks[point] === tool.shape ? null : tool.shape };
    case 'label': {
      const letter = LETTERS.find((each) => !Object.values(labels).includes(each)) ?? '?';
      return { kind: 'label', point, text: labels[point] ? '' : tool.text.trim() || letter };
    }
  }
}

const rulesFor = (size: number) => RULES.filter((rule) => fitsBoard(rule, size));

export const RuleChoice = ({ line: { rule, size }, brief }: { line: Line; brief?: boolean }) => (
  <Choice
    hideLabel={brief}
    label={t('Rule', '规则')}
    options={rulesFor(size).map((each) => [each, ruleName(each)])}
    value={rule}
    explanation={brief ? undefined : say(RULE_WORDS[rule].explanation)}
    onChange={(chosen) => edit({ kind: 'rule', rule: chosen })}
  />
);

interface ToolProps<Kind extends Tool['kind']> {
  view: StudyView;
  tool: Extract<Tool, { kind: Kind }>;
  onTool(tool: Tool): void;
}

interface ToolCardProps {
  label: string;
  title: string;
  onTool(tool: Tool): void;
  children: ComponentChildren;
}

const ToolCard = ({ label, title, onTool, children }: ToolCardProps) => (
  <section class="card prompt attention column tool-card" aria-label={label}>
    <div class="row">
      <h2 class="grow">{title}</h2>
      <DoneButton look="small primary" onClick={() => onTool(PLAY)} />
    </div>
    {children}
  </section>
);

export function MarksCard({ view, tool, onTool }: ToolProps<'mark' | 'label'>) {
  const move = shownMove(view);
  const names = {
    cross: t('Cross', '叉'),
    circle: t('Circle', '圆'),
    square: t('Square', '方块'),
    triangle: t('Triangle', '三角'),
  };
  return (
    <ToolCard label={t('Marks', '标记')} title={t('Click a point to mark it', '点击棋盘做标记')} onTool={onTool}>
      <Choice<MarkShape | 'label'>
        hideLabel
        label={t('Mark', '标记')}
        options={[
          ['label', t('Label', '文字')],
          ...MARK_SHAPES.map(
            (shape) => [shape, <Icon key={shape} path={ICONS[shape]} label={names[shape]} />] as const,
          ),
        ]}
        value={tool.kind === 'mark' ? tool.shape : 'label'}
        onChange={(shape) => onTool(shape === 'label' ? { kind: 'label', text: '' } : { kind: 'mark', shape })}
      />
      {tool.kind === 'label' && (
        <Field
          hideLabel
          label={t('The label’s text', '标记文字')}
          placeholder={t('A, B, C… or your own text', 'A、B、C……或自己输入')}
          maxLength={MAX_LABEL}
          value={tool.text}
          onInput={(text) => onTool({ kind: 'label', text })}
        />
      )}
      {move && (
        <Choice
          hideLabel
          label={t(`How good ${move} is`, `对 ${move} 的评价`)}
          options={[[null, move], ...QUALITIES.map((quality) => [quality, QUALITY_SIGNS[quality]] as const)]}
          value={view.annotation.quality}
          onChange={(quality) => edit({ kind: 'quality', quality })}
        />
      )}
    </ToolCard>
  );
}

const SIZES = Array.from({ length: MAX_SIZE - MIN_SIZE + 1 }, (_, index) => MIN_SIZE + index);
const SIZE_OPTIONS = SIZES.map((size) => [size, `${size}×${size}`] as const);

type SetUpProps = ToolProps<'stone'> & { mover: Color; keepsRule?: boolean };

export function SetUpControls({ view: { line }, mover, keepsRule, tool, onTool }: SetUpProps) {
  const resize = (size: number) =>
    ask('openStudy', { size, rule: rulesFor(size).includes(line.rule) ? line.rule : 'freestyle' });
  const setMover = (color: Color) => edit({ kind: 'toMove', color });
  const movers = COLORS.map((color) => [color, toMoveWords(color)] as const);
  return (
    <>
      <Choice
        hideLabel
        label={t('Stone', '棋子')}
        options={[
          ['black', t('Add black', '放黑子')],
          ['white', t('Add white', '放白子')],
          [null, t('Remove', '拿走')],
        ]}
        value={tool.color}
        onChange={(color) => onTool({ kind: 'stone', color })}
      />
      <Choice hideLabel label={t('Who moves', '轮到谁')} options={movers} value={mover} onChange={setMover} />
      {!keepsRule && <RuleChoice brief line={line} />}
      <div class="row">
        <Select label={t('Size', '棋盘大小')} options={SIZE_OPTIONS} value={line.size} onChange={resize} />
        <span class="note grow">{t('Another size starts a new study.', '换大小会新建一份研究。')}</span>
        <Button look="small" label={t('Clear', '清空')} onClick={() => edit({ kind: 'clear' })} />
      </div>
    </>
  );
}

export const SetUpCard = (props: SetUpProps) => (
  <ToolCard label={t('Set up', '摆棋')} title={t('Set up a position', '摆一个局面')} onTool={props.onTool}>
    <SetUpControls {...props} />
  </ToolCard>
);
