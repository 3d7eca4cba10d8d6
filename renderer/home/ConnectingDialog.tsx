import { useRef } from 'preact/hooks';
import type { SessionView } from '../../shared/app/session-view';
import type { Problem } from '../../shared/base/result';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp, useCountdown } from '../app/state';
import { say, t } from '../base/language';
import { needsSignIn, SignIn } from '../hall/SignIn';
import { ClassicEncoding } from '../settings/Settings';
import { Button } from '../ui/controls';
import { Modal } from '../ui/Modal';
import { SendError } from './ConnectionHelp';
import { Invitations } from './Invitations';

/** Wuzi answers well within this time. The classic program never answers, so it is suggested afterwards. */
const ANSWER_MS = 1000;
const HELP_AFTER_MS = 4000;

const cancel = (): Promise<unknown> => ask('leave', 'leave');

function ClassicChoice({ address }: { address: string }) {
  return (
    <>
      <div class="row wrap">
        <span class="note grow">{t('Is it the classic program? Then play as', '对方用的是经典程序？请选择')}</span>
        <Button look="small" onClick={() => ask('playClassic', { address, wish: 'first' })}>
          {t('Black', '执黑')}
        </Button>
        <Button look="small" onClick={() => ask('playClassic', { address, wish: 'second' })}>
          {t('White', '执白')}
        </Button>
      </div>
      <details>
        <summary>{t('Its encoding', '它的文字编码')}</summary>
        <ClassicEncoding />
      </details>
    </>
  );
}

function RefusalDialog({ fault, address }: { fault: Problem; address: string }) {
  const { show } = useNavigation();
  if (needsSignIn(fault)) return <SignIn reason={fault} onClose={cancel} />;
  const buttons = (
    <>
      {fault.code === 'no-answer' && (
        <Button look="link" onClick={() => show('help')}>
          {t('Trouble connecting?', '连不上？')}
        </Button>
      )}
      <Button onClick={cancel}>{t('Close', '关闭')}</Button>
      {fault.code === 'busy' && (
        <Button look="primary" onClick={() => ask('watch', { address })}>
          {t('Watch their game', '观战')}
        </Button>
      )}
      {fault.code === 'is-a-hall' && (
        <Button look="primary" onClick={() => ask('enterHall', { at: { address } })}>
          {t('Enter the hall', '进入大厅')}
        </Button>
      )}
    </>
  );
  return (
    <Modal title={t('Not connected', '未能连接')} onClose={cancel} buttons={buttons}>
      <p role="alert">{say(fault)}</p>
    </Modal>
  );
}

/** Shown from dialling an address until the game or the lobby opens. */
export function ConnectingDialog({ session: { calling, fault, keyQuestion } }: { session: SessionView }) {
  const { show } = useNavigation();
  const helpIsDue = useCountdown(calling && HELP_AFTER_MS - calling.ms, HELP_AFTER_MS) === 0;
  const answerIsOverdue = useCountdown(calling && ANSWER_MS - calling.ms, ANSWER_MS) === 0;
  // Remember the address: a refusal lacks it, and may arrive before any state with `calling`.
  const called = useRef(useApp().preferences.recent[0] ?? '');
  if (calling) [called.current] = calling.addresses;
  if (keyQuestion) return null;
  if (fault) return <RefusalDialog fault={fault} address={called.current} />;
  if (!calling) return null;
  const {
    addresses: [address],
    name = address,
    answered,
    purpose,
  } = calling;
  const waitingForAnswer = answered && purpose === 'play';
  const showsHelp = helpIsDue && !answered;
  const mayBeClassic = answerIsOverdue && !answered && purpose === 'play';
  const buttons = (
    <>
      {showsHelp && (
        <Button look="link" onClick={() => show('help')}>
          {t('Trouble connecting?', '连不上？')}
        </Button>
      )}
      <Button onClick={cancel}>{t('Cancel', '取消')}</Button>
    </>
  );
  return (
    <Modal
      title={waitingForAnswer ? t('Invitation sent', '邀请已发出') : t(`Calling ${name}`, `正在呼叫 ${name}`)}
      onClose={cancel}
      buttons={buttons}
    >
      <p class="row" role="status">
        <span class="spinner" />
        {waitingForAnswer
          ? t(`Waiting for ${name} to accept.`, `等待 ${name} 接受邀请。`)
          : t('Waiting for an answer.', '等待对方回应。')}
      </p>
      {showsHelp && (
        <>
          <ul class="causes note">
            <li>{t('Is the address right, and is Wuzi open there?', '地址是否正确？对方打开 Wuzi 了吗？')}</li>
            <li>{t('Is the port the one that their Home shows?', '端口与对方首页显示的一致吗？')}</li>
            <li>
              {t(
                'Does a firewall on either side block UDP? Ask them to call you too.',
                '双方的防火墙是否拦截了 UDP？可以请对方也呼叫你。',
              )}
            </li>
          </ul>
          <SendError />
        </>
      )}
      {mayBeClassic && <ClassicChoice address={address} />}
      <Invitations />
    </Modal>
  );
}
