import { useState } from 'preact/hooks';
import type { OrganiserView } from '../../../shared/features/organiser/view';
import { titleOf } from '../../../shared/games/registry';
import { roundWords } from '../../../shared/protocol/tournament-words';
import type { EventView } from '../../../shared/server/tournament/describe';
import { ask, bridge, useAnswer } from '../../app';
import { dayOf, dotted, say, t } from '../../base/language';
import { systemName } from '../../games/hall';
import { Standings } from '../../games/standings';
import { Button, Scroller } from '../../ui';
import { BackButton } from '../club';
import { Round } from './Boards';
import { SaveDialog } from './TournamentPanel';

interface PastEventProps {
  hall: OrganiserView;
  number: number;
  onPrint(event: EventView): void;
}

/** Any of the hall's tournaments: its rounds, whose results can be corrected, and its standings. */
export function PastEvent({ hall, number, onPrint }: PastEventProps) {
  const event = useAnswer(() => bridge.call('openEvent', number), [hall.club.version]);
  const [isSaving, setSaving] = useState(false);
  if (!event) return <BackButton label={t('All events', '全部赛事')} />;
  const { date, system, settings, history, players } = event;
  const print = () => ask('openEvent', number).then((latest) => latest.ok && onPrint(latest.value));
  return (
    <div class="club-columns">
      <div class="organiser-main stack">
        <section class="card row wrap">
          <BackButton label={t('All events', '全部赛事')} />
          <div class="grow">
            <h2>{dotted(dayOf(date), say(roundWords(event)))}</h2>
            <p class="note">{dotted(systemName(system), say(titleOf(settings)))}</p>
          </div>
          <Button label={t('Print…', '打印…')} onClick={print} />
          <Button label={t('Save…', '保存…')} onClick={() => setSaving(true)} />
        </section>
        <Scroller label={t('Rounds', '各轮')}>
          {history.length > 0 && <Round key={history.length} tournament={event} />}
        </Scroller>
      </div>
      <section class="card stack">
        <Scroller label={t('Standings', '排名')}>
          <Standings progress={event} rows={players} />
        </Scroller>
      </section>
      {isSaving && <SaveDialog number={number} onClose={() => setSaving(false)} />}
    </div>
  );
}
