import { t } from '../base/language';
import { Button } from '../ui/controls';

export interface StepperProps {
  ply: number;
  plies: number;
  onPly(ply: number): void;
}

export const Stepper = ({ ply, plies, onPly }: StepperProps) => (
  <div class="stepper">
    <Button look="small" label={t('Previous move', '上一手')} onClick={() => onPly(Math.max(0, ply - 1))}>
      ‹
    </Button>
    <input
      type="range"
      aria-label={t('Move', '手数')}
      min={0}
      max={plies}
      value={ply}
      onInput={({ currentTarget }) => onPly(currentTarget.valueAsNumber)}
    />
    <Button look="small" label={t('Next move', '下一手')} onClick={() => onPly(Math.min(plies, ply + 1))}>
      ›
    </Button>
    <output>
      {ply} / {plies}
    </output>
  </div>
);
