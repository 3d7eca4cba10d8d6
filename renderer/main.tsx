import './app/socket';
import './shell/base-styles';
import { t } from './base/language';
import { mount } from './shell/mount';
import { Shell } from './shell/Shell';

function Stopped() {
  return (
    <main class="stopped">
      <h1>{t('Wuzi has stopped', 'Wuzi 已停止')}</h1>
      <p>
        {t(
          'Your games are saved. Start Wuzi again, and open the address that it prints.',
          '对局已保存。请重新启动 Wuzi，并打开它显示的地址。',
        )}
      </p>
    </main>
  );
}

mount(Shell, Stopped);
