import { linkToScan } from '../../shared/link/web-socket';
import { t } from '../base/language';
import { linkOptions } from '../phone/link';
import { QrCode } from '../ui/QrCode';

export function JoinCode({ hallKey }: { hallKey: string }) {
  // Phones join where this page came from, unless its link knows better. That is empty if the hall is on no network.
  const address = linkOptions().join ?? location.host;
  if (!address) return <p class="join">{t('This computer is not on a network.', '本机没有连接网络。')}</p>;
  return (
    <div class="join">
      <QrCode content={linkToScan(address, hallKey)} label={t('The code for a phone to scan', '供手机扫描的二维码')} />
      <div>
        <h2>{t('Join or watch', '加入或观战')}</h2>
        <p>{address}</p>
      </div>
    </div>
  );
}
