import { useState } from 'preact/hooks';
import type { OrganiserView } from '../../../shared/features/organiser';
import { ask } from '../../app';
import { listed, plural, t } from '../../base/language';
import { Button, Modal, RowHeading, useChange } from '../../ui';

/* Those who are here and are not members: the ones who have picked a member's name, and the guests. */

type Club = OrganiserView['club'];
type Arrival = Club['arrivals'][number];

const confirm = (arrivals: Arrival[]) =>
  ask(
    'confirmMembers',
    arrivals.map(({ user }) => user),
  );

function arrivalWords({ claim, doubt }: Arrival): string {
  if (doubt === 'here')
    return t('Already here on another device, which this one would replace', '已在另一台设备上，确认后将改用这台');
  if (doubt === 'disputed') return t('Someone else has picked this name too', '还有别人也选了这个名字');
  if (doubt === 'retired') return t('Retired. Confirming brings them back', '已退社，确认后恢复');
  return claim ? t('On a new device', '使用新设备') : t('A guest', '游客');
}

function ArrivalsDialog({ title, arrivals, onClose }: { title: string; arrivals: Arrival[]; onClose(): void }) {
  useChange(arrivals.length, () => arrivals.length === 0 && onClose());
  return (
    <Modal title={title} onClose={onClose}>
      <ul class="list flush">
        {arrivals.map((arrival) => (
          <li key={arrival.user}>
            <RowHeading title={arrival.claim ?? arrival.user} detail={arrivalWords(arrival)} />
            {arrival.claim && (
              <Button look="small" label={t('Decline', '拒绝')} onClick={() => ask('declineClaim', arrival.user)} />
            )}
            <Button
              look="small soft"
              label={arrival.claim ? t('Confirm', '确认') : t('Add', '添加')}
              onClick={() => confirm([arrival])}
            />
          </li>
        ))}
      </ul>
    </Modal>
  );
}

/** A claim that is in doubt is confirmed only by itself. */
export function Claims({ club }: { club: Club }) {
  const [isOpen, setOpen] = useState(false);
  const claims = club.arrivals.filter(({ claim }) => claim);
  const plain = claims.filter(({ doubt }) => !doubt);
  const title = t(`${claims.length} to confirm`, `${claims.length} 人待确认`);
  const all =
    plain.length < claims.length
      ? t(`Confirm ${plain.length}`, `确认 ${plain.length} 人`)
      : t('Confirm all', '全部确认');
  return (
    <>
      {claims.length > 0 && (
        <section class="card row attention arrivals" aria-label={t('To confirm', '待确认')}>
          <b role="status">{title}</b>
          <span class="grow clipped">{listed(claims.map(({ claim }) => claim ?? ''))}</span>
          <Button look="small" label={t('One by one…', '逐个查看…')} onClick={() => setOpen(true)} />
          {plain.length > 0 && (
            <Button
              look="small primary"
              label={claims.length === 1 ? t('Confirm', '确认') : all}
              onClick={() => confirm(plain)}
            />
          )}
        </section>
      )}
      {isOpen && (
        <ArrivalsDialog
          title={t('Is it really them?', '确实是本人吗？')}
          arrivals={claims}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

export function Guests({ club }: { club: Club }) {
  const [isOpen, setOpen] = useState(false);
  const guests = club.arrivals.filter(({ claim, isUnnamed }) => !claim && !isUnnamed);
  const title = t(`${plural(guests.length, 'guest')} here`, `${guests.length} 位游客在线`);
  return (
    <>
      {guests.length > 0 && (
        <div class="row guests">
          <span>{title}</span>
          <span class="note grow clipped">{listed(guests.map(({ user }) => user))}</span>
          {guests.length > 1 && <Button look="link" label={t('Choose…', '选择…')} onClick={() => setOpen(true)} />}
          <Button
            look="small soft"
            label={guests.length > 1 ? t('Make them members', '全部加为成员') : t('Make a member', '加为成员')}
            onClick={() => confirm(guests)}
          />
        </div>
      )}
      {isOpen && <ArrivalsDialog title={title} arrivals={guests} onClose={() => setOpen(false)} />}
    </>
  );
}
