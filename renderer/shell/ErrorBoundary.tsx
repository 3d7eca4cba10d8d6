import type { ComponentChildren } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { useChange } from '../ui/change';
import { Button } from '../ui/controls';

/** Shows a message and a way back in place of a screen or dialog that has thrown. */
export function ErrorBoundary({ children }: { children: ComponentChildren }) {
  const { session } = useApp();
  const { page, go, show } = useNavigation();
  const [error, reset] = useErrorBoundary((thrown) => console.error(thrown));
  useChange(page, reset);
  if (!error) return children;

  function goBack(): void {
    show(null);
    go({ kind: 'play' });
  }
  return (
    <main class="stopped stack">
      <h1 aria-live="assertive">{t('This screen could not be shown', '无法显示这个界面')}</h1>
      <p>{t('Your games and studies are saved.', '你的对局和研究都已保存。')}</p>
      <p class="note">{String(error)}</p>
      <div class="actions">
        {session && (
          <Button onClick={() => ask('leave', 'adjourn').then(goBack)}>{t('Finish the game later', '以后再下')}</Button>
        )}
        <Button look="primary" onClick={goBack}>
          {session ? t('Back to the game', '回到对局') : t('Back to Home', '返回首页')}
        </Button>
      </div>
    </main>
  );
}
