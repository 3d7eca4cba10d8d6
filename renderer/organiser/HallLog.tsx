import type { LogLine } from '../../shared/features/organiser/running-hall';
import { locale, say, t } from '../base/language';
import { Log } from '../ui/Log';

export const HallLog = ({ log }: { log: LogLine[] }) => (
  <section class="card tabs hall-log">
    <Log label={t('Log', '日志')} latest={log.at(-1)?.order}>
      {log.length === 0 && (
        <p class="system-line">
          {t('The hall is open, and is listed on this network.', '大厅已开放，同一网络中的人可以看到它。')}
        </p>
      )}
      {log.map(({ order, date, words }) => (
        <p key={order} class="log-line">
          <time class="note">
            {new Date(date).toLocaleTimeString(locale(), { hourCycle: 'h23', timeStyle: 'medium' })}
          </time>
          <bdi>{say(words)}</bdi>
        </p>
      ))}
    </Log>
  </section>
);
