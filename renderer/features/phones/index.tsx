import { useState } from 'preact/hooks';
import type { PhonesView } from '../../../shared/features/phones';
import { ask, prefer, useApp } from '../../app';
import { plural, say, t } from '../../base/language';
import { AddressSelect, HelpLink } from '../../layout/connection';
import { HomeCard } from '../../layout/HomeCard';
import { Button, Modal, RowHeading } from '../../ui';
import { QrCode } from '../../ui/QrCode';

interface CodeProps {
  phones: PhonesView;
  onTurn(on: boolean): void;
}

const Code = ({ url }: { url: string }) => (
  <QrCode content={url} label={t('The code for a phone to scan', '供手机扫描的二维码')} />
);

const countWords = ({ connected: { length } }: PhonesView): string =>
  length > 0
    ? t(`${plural(length, 'phone')} connected`, `已连接 ${length} 部手机`)
    : t('Phones can join', '手机可以加入');

const Obstacle = ({ phones: { problem } }: { phones: PhonesView }) => (
  <p class="error">{problem ? say(problem) : t('This computer is not on a network.', '本机没有连接网络。')}</p>
);

const TurnOff = ({ onTurn }: Pick<CodeProps, 'onTurn'>) => (
  <Button look="link" label={t('Turn off', '停用')} onClick={() => onTurn(false)} />
);

const Help = () => <HelpLink>{t('It does not open?', '打不开？')}</HelpLink>;

/** The code, with the address to type in its place. */
function CodeDetails({ title, phones, onTurn }: CodeProps & { title?: string }) {
  const { links } = phones;
  const link = links.at(0);
  return (
    <>
      {link && <Code url={link.url} />}
      <div class="grow">
        {title && <h2>{title}</h2>}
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
          <Obstacle phones={phones} />
        )}
        <p class="note row wrap">
          {link && <span>{countWords(phones)}</span>}
          <TurnOff onTurn={onTurn} />
          <Help />
        </p>
      </div>
    </>
  );
}

/** Turns phones on and off, and shows the code to scan. */
export function CodeCard({ title, phones, onTurn }: CodeProps & { title: string }) {
  return (
    <section class="card row phone-card">
      {phones.on ? (
        <CodeDetails title={title} phones={phones} onTurn={onTurn} />
      ) : (
        <>
          <div class="grow">
            <h2>{title}</h2>
            <p class="note">{t('They scan a code, and play in the browser.', '对方扫码即可在浏览器里下棋。')}</p>
          </div>
          <Button label={t('Show the code', '显示二维码')} onClick={() => onTurn(true)} />
        </>
      )}
    </section>
  );
}

const turn = (on: boolean) => prefer({ phones: on });

/** The player's code, in the narrow column beside an open table. */
export function TableCodeCard() {
  const { phones } = useApp();
  const link = phones.links.at(0);
  if (!phones.on || !link) return <CodeCard title={t('Only a phone?', '只有手机？')} phones={phones} onTurn={turn} />;
  return (
    <section class="card table-code">
      <h2>{t('Scan to take a free seat', '扫码入座')}</h2>
      <Code url={link.url} />
      <p class="note row">
        <TurnOff onTurn={turn} />
        <Help />
      </p>
    </section>
  );
}

/** The code at a size for a room, and who has come by it. */
function PhonesDialog({ onClose }: { onClose(): void }) {
  const { phones, removedPhones } = useApp();
  const rows = [
    ...phones.connected.map(({ node, name, host }) => ({ node, name: name ?? host, host })),
    ...removedPhones.map((phone) => ({ ...phone, host: null })),
  ];
  // A row keeps its place when its phone is put out, so that a second click cannot hit someone else.
  rows.sort((one, other) => one.name.localeCompare(other.name) || one.node.localeCompare(other.node));
  return (
    <Modal wide title={t('Phones', '手机')} onClose={onClose}>
      <div class="row phone-card enlarged">
        <CodeDetails phones={phones} onTurn={(on) => turn(on).then(onClose)} />
      </div>
      <ul class="list connected-phones" hidden={rows.length === 0}>
        {rows.map(({ node, name, host }) => (
          <li key={node}>
            <RowHeading title={name} detail={host ?? t('You have put them out.', '已被你请出。')} />
            <Button onClick={() => ask(host ? 'putOutPhone' : 'letPhoneBackIn', node)}>
              {host ? t('Put out', '请出') : t('Let back in', '允许再进')}
            </Button>
          </li>
        ))}
      </ul>
    </Modal>
  );
}

/** Keeps the code within reach while the player is at a table. */
export function PhonesButton() {
  const [isOpen, setOpen] = useState(false);
  if (!useApp().phones.on) return null;
  return (
    <>
      <Button look="quiet" label={t('Show the code', '显示二维码')} onClick={() => setOpen(true)} />
      {isOpen && <PhonesDialog onClose={() => setOpen(false)} />}
    </>
  );
}

/** Home's card. */
export function PhonesCard() {
  const { phones } = useApp();
  const [isEnlarged, setEnlarged] = useState(false);
  const link = phones.links.at(0);
  const title = t('Phones', '手机');
  const detail = t('Scan, and play in the browser', '扫码即可在浏览器里下棋');
  if (!phones.on) {
    return (
      <HomeCard title={title} detail={detail}>
        <p class="note">{t('One code lets in everyone on this Wi-Fi.', '同一个 Wi-Fi 的人都能扫码进来。')}</p>
        <Button look="soft" label={t('Show the code', '显示二维码')} onClick={() => turn(true)} />
      </HomeCard>
    );
  }
  const { length } = phones.connected;
  const enlarge = (): void => setEnlarged(true);
  return (
    <HomeCard title={title} detail={detail} aside={<TurnOff onTurn={turn} />}>
      {link ? (
        <div class="row home-code">
          <Code url={link.url} />
          <p class="note">
            {length > 0 ? (
              <Button look="link" label={t(`${length} connected`, `已连接 ${length} 部`)} onClick={enlarge} />
            ) : (
              t('On this Wi-Fi', '需同一 Wi-Fi')
            )}
            <Button look="link" label={t('Enlarge', '放大')} onClick={enlarge} />
          </p>
        </div>
      ) : (
        <Obstacle phones={phones} />
      )}
      {isEnlarged && <PhonesDialog onClose={() => setEnlarged(false)} />}
    </HomeCard>
  );
}
