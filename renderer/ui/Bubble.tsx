import { t } from '../base/language';
import { Overdue } from './delay';

export const Bubble = ({ mine, from, children }: { mine: boolean; from: string | null; children: string }) => (
  <p class={`bubble ${mine ? 'mine' : ''}`}>
    {from && <b>{from}</b>}
    <bdi>{children}</bdi>
  </p>
);

/** A line of our own that has yet to be confirmed. */
export const WaitingBubble = ({ children }: { children: string }) => (
  <Overdue>
    <p class="bubble mine waiting">
      <b>{t('Waiting to send', '等待发送')}</b>
      <bdi>{children}</bdi>
    </p>
  </Overdue>
);
