import { useState } from 'preact/hooks';
import type { Seat } from '../../../shared/games/seat';
import { makeAddress } from '../../../shared/link/address';
import { ask, useApp } from '../../app';
import { capitalised, t } from '../../base/language';
import { Button, Field, RowHeading, Spinner } from '../../ui';
import { whereWords } from './Neighbours';

interface InviteesProps {
  /** The addresses that have yet to answer. */
  invited: string[];
  /** Without it, whoever accepts takes the seat that they wish for. */
  seat?: Seat;
  takesAddress?: boolean;
}

/** Those whom the host of an open table can invite to it. */
export function Invitees({ invited, seat, takesAddress }: InviteesProps) {
  const { neighbours, network } = useApp();
  const [address, setAddress] = useState('');
  const free = neighbours.filter((neighbour) => neighbour.kind === 'player' && !neighbour.busy && !neighbour.table);
  const listed = free.flatMap(({ addresses }) => addresses.map(makeAddress));
  const [host] = network.addresses;
  const invite = () => ask('invite', { address, seat }).then(({ ok }) => ok && setAddress(''));
  return (
    <>
      <h3 class="label regular">{t('Nearby', '附近的人')}</h3>
      {free.length === 0 && <p class="note">{t('Nobody is free just now.', '暂时没有空闲的人。')}</p>}
      <ul class="list flush invitees" hidden={free.length === 0}>
        {free.map(({ node, name, addresses }) => {
          const isInvited = addresses.some((each) => invited.includes(makeAddress(each)));
          return (
            <li key={node}>
              <RowHeading isOneLine title={name} detail={capitalised(whereWords(addresses[0]))} />
              <Button look="small" disabled={isInvited} onClick={() => ask('invite', { node, seat })}>
                {isInvited ? t('Invited', '已邀请') : t('Invite', '邀请')}
              </Button>
            </li>
          );
        })}
      </ul>
      {takesAddress && (
        <div class="row">
          <Field
            hideLabel
            label={t('Their address', '对方地址')}
            placeholder={t('Or type their address', '或输入对方的地址')}
            maxLength={300}
            value={address}
            onInput={setAddress}
            onEnter={invite}
          />
          <Button label={t('Send', '发送邀请')} disabled={!address.trim()} onClick={invite} />
        </div>
      )}
      {invited
        .filter((each) => !listed.includes(each))
        .map((each) => (
          <Spinner key={each} look="note">
            {t(`Waiting for ${each} to accept.`, `等待 ${each} 接受邀请。`)}
          </Spinner>
        ))}
      {host && network.port !== null && (
        <p class="note">
          {t('On a computer, they can type ', '用电脑的人也可以输入 ')}
          <b>{`${host}:${network.port}`}</b>
        </p>
      )}
    </>
  );
}
