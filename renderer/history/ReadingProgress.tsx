import { ask } from '../app/bridge';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { Button } from '../ui/controls';
import { Overdue } from '../ui/delay';

/** Floats over any screen while a record is read, and leaves that screen usable. */
export function ReadingProgress() {
  const reading = useApp().study?.reading;
  if (!reading) return null;
  const words = reading.name
    ? t(`Opening ${reading.name}…`, `正在打开 ${reading.name}…`)
    : t('Opening the record…', '正在打开棋谱…');
  return (
    <Overdue>
      <aside class="card row reading-progress" aria-label={words}>
        <label class="field">
          <span class="clipped">{words}</span>
          <progress value={reading.fraction} />
        </label>
        <Button onClick={() => ask('cancelOpening')}>{t('Cancel', '取消')}</Button>
      </aside>
    </Overdue>
  );
}
