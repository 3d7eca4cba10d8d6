import type { PhonesView } from '../../../shared/features/phones';
import { plural, say, t } from '../../base/language';
import { AddressSelect, HelpLink } from '../../layout/connection';
import { Button } from '../../ui';
import { QrCode } from '../../ui/QrCode';

/** Turns phones on and off, and shows the code to scan: for a player on Home, and for a hall. */
export function PhoneCard({ title, phones, onTurn }: { title: string; phones: PhonesView; onTurn(on: boolean): void }) {
  const { on, links, problem, connected } = phones;
  const link = links.at(0);
  if (!on) {
    return (
      <section class="card row phone-card">
        <div class="grow">
          <h2>{title}</h2>
          <p class="note">{t('They scan a code, and play in the browser.', '对方扫码即可在浏览器里下棋。')}</p>
        </div>
        <Button label={t('Show the code', '显示二维码')} onClick={() => onTurn(true)} />
      </section>
    );
  }
  const status =
    connected > 0
      ? t(`${plural(connected, 'phone')} connected`, `已连接 ${connected} 部手机`)
      : t('Phones can join', '手机可以加入');
  const obstacle = problem ? say(problem) : t('This computer is not on a network.', '本机没有连接网络。');
  return (
    <section class="card row phone-card">
      {link && <QrCode content={link.url} label={t('The code for a phone to scan', '供手机扫描的二维码')} />}
      <div class="grow">
        <h2>{title}</h2>
        {link ? (
          <>
            <p>
              {t('Scan this on the same Wi-Fi. There is nothing to install.', '连上同一个 Wi-Fi 后扫码，无需安装。')}
            </p>
            <p class="note">
              {t('Or open ', '或在任意浏览器中打开 ')}
              <b>{link.address}</b>
              {t(' in any browser.', '。')}
            </p>
            {links.length > 1 && (
              // biome-ignore lint/a11y/noLabelWithoutControl: AddressSelect is the control
              <label class="note row">
                {t('Network', '网络')}
                <AddressSelect addresses={links.map(({ address }) => address)} />
              </label>
            )}
          </>
        ) : (
          <p class="error">{obstacle}</p>
        )}
        <p class="note row wrap">
          {link && <span>{status}</span>}
          <Button look="link" label={t('Turn off', '关闭')} onClick={() => onTurn(false)} />
          <HelpLink>{t('It does not open?', '打不开？')}</HelpLink>
        </p>
      </div>
    </section>
  );
}

/** The same code, in the narrow column beside an open table. */
export function TableCodeCard({ phones, onTurn }: { phones: PhonesView; onTurn(on: boolean): void }) {
  const link = phones.links.at(0);
  if (!phones.on || !link)
    return <PhoneCard title={t('Only a phone?', '只有手机？')} phones={phones} onTurn={onTurn} />;
  return (
    <section class="card table-code">
      <h2>{t('Scan to take a free seat', '扫码入座')}</h2>
      <QrCode content={link.url} label={t('The code for a phone to scan', '供手机扫描的二维码')} />
      <p class="note row">
        <Button look="link" label={t('Turn off', '关闭')} onClick={() => onTurn(false)} />
        <HelpLink>{t('It does not open?', '打不开？')}</HelpLink>
      </p>
    </section>
  );
}
