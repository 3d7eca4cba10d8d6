import type { OrganiserView } from '../../shared/features/organiser/view';
import { prefer } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { t } from '../base/language';
import { OwnAddress } from '../layout/OwnAddress';
import { PhoneCard } from '../ui/PhoneCard';

/** The ways into the hall, and where each user has come from. */
export function Joining({ hall: { phones, addresses, users } }: { hall: OrganiserView }) {
  const { show } = useNavigation();
  return (
    <>
      <PhoneCard
        title={t('Join from a phone', '用手机加入')}
        phones={phones}
        onTurn={(on) => prefer({ hallPhones: on })}
        onAddress={(address) => prefer({ address })}
        onHelp={() => show('help')}
      />
      <section class="card row wrap">
        <div class="grow">
          <h2>{t('Join from a computer', '用电脑加入')}</h2>
          <p class="note">
            {t('They find the hall on Home, or enter it by its address.', '对方可以在首页找到大厅，或输入地址进入。')}
          </p>
        </div>
        <OwnAddress addresses={addresses} />
      </section>
      {users.length > 0 && (
        <section class="card">
          <table class="number-table addresses">
            <thead>
              <tr>
                <th>{t('Who', '用户')}</th>
                <th>{t('From', '地址')}</th>
                <th>{t('Link code', '连接码')}</th>
              </tr>
            </thead>
            <tbody>
              {users.map(({ name, address, code }) => (
                <tr key={name}>
                  <th scope="row" class="clipped">
                    {name}
                  </th>
                  <td>{address ?? t('Away', '已离线')}</td>
                  <td>{code}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </>
  );
}
