import { t } from '../base/language';
import { QrCode } from '../ui/QrCode';
import { joinAddress } from './link';

export function JoinCode() {
  const address = joinAddress();
  if (!address) return <p class="join">{t('This computer is not on a network.', '本机没有连接网络。')}</p>;
  return (
    <div class="join">
      <QrCode content={`http://${address}/`} label={t('The code for a phone to scan', '供手机扫描的二维码')} />
      <div>
        <h2>{t('Join or watch', '加入或观战')}</h2>
        <p>{address}</p>
      </div>
    </div>
  );
}
