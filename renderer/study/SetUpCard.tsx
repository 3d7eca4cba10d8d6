import type { StudyView } from '../../shared/features/study/view';
import { COLORS, type Color, MAX_SIZE, MIN_SIZE } from '../../shared/games/gomoku/board';
import { ask } from '../app/bridge';
import { t } from '../base/language';
import { Button, Choice } from '../ui/controls';
import { edit } from './actions';
import { RuleChoice, rulesFor } from './RuleChoice';
import { PLAY, type Tool } from './tools';
import { sideName } from './words';

const SIZES = Array.from({ length: MAX_SIZE - MIN_SIZE + 1 }, (_, index) => MIN_SIZE + index);

interface SetUpCardProps {
  view: StudyView;
  mover: Color;
  tool: Extract<Tool, { kind: 'stone' }>;
  onTool(tool: Tool): void;
}

export function SetUpCard({ view: { line }, mover, tool, onTool }: SetUpCardProps) {
  const resize = (size: number) =>
    ask('openStudy', { size, rule: rulesFor(size).includes(line.rule) ? line.rule : 'freestyle' });
  return (
    <section class="card prompt attention tool-card" aria-label={t('Set up', '摆棋')}>
      <div class="row">
        <h2 class="grow">{t('Set up a position', '摆一个局面')}</h2>
        <Button look="small primary" onClick={() => onTool(PLAY)}>
          {t('Done', '完成')}
        </Button>
      </div>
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
      <Choice
        hideLabel
        label={t('Who moves', '轮到谁')}
        options={COLORS.map((color) => [color, t(`${sideName(color)} to move`, `轮到${sideName(color)}`)])}
        value={mover}
        onChange={(color) => edit({ kind: 'toMove', color })}
      />
      <RuleChoice brief line={line} />
      <div class="row">
        <select
          aria-label={t('Size', '棋盘大小')}
          value={line.size}
          onChange={({ currentTarget }) => resize(Number(currentTarget.value))}
        >
          {SIZES.map((size) => (
            <option key={size} value={size}>
              {size}×{size}
            </option>
          ))}
        </select>
        <span class="note grow">{t('Another size starts a new study.', '换大小会新建一份研究。')}</span>
        <Button look="small" onClick={() => edit({ kind: 'clear' })}>
          {t('Clear', '清空')}
        </Button>
      </div>
    </section>
  );
}
