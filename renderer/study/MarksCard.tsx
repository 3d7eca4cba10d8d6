import { MAX_LABEL } from '../../shared/features/study/requests';
import type { StudyView } from '../../shared/features/study/view';
import { QUALITIES, SHAPES } from '../../shared/games/gomoku/tree/details';
import { t } from '../base/language';
import type { Shape } from '../layout/shape';
import { Button, Choice, Field } from '../ui/controls';
import { edit } from './actions';
import { Icon } from './Icon';
import { PLAY, type Tool } from './tools';
import { QUALITY_SIGNS, shownMove } from './words';

interface MarksCardProps {
  view: StudyView;
  tool: Extract<Tool, { kind: 'mark' | 'label' }>;
  onTool(tool: Tool): void;
}

export function MarksCard({ view, tool, onTool }: MarksCardProps) {
  const move = shownMove(view);
  const names = {
    cross: t('Cross', '叉'),
    circle: t('Circle', '圆'),
    square: t('Square', '方块'),
    triangle: t('Triangle', '三角'),
  };
  return (
    <section class="card prompt attention tool-card" aria-label={t('Marks', '标记')}>
      <div class="row">
        <h2 class="grow">{t('Click a point to mark it', '点击棋盘做标记')}</h2>
        <Button look="small primary" onClick={() => onTool(PLAY)}>
          {t('Done', '完成')}
        </Button>
      </div>
      <Choice<Shape | 'label'>
        hideLabel
        label={t('Mark', '标记')}
        options={[
          ['label', t('Label', '文字')],
          ...SHAPES.map((shape) => [shape, <Icon key={shape} name={shape} label={names[shape]} />] as const),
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
    </section>
  );
}
