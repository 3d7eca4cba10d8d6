import { useRef } from 'preact/hooks';
import type { SessionView } from '../../../shared/app/session-view';
import type { Problem } from '../../../shared/base';
import { ask, bridge, useApp, useCountdown, useSlots } from '../../app';
import { say, t } from '../../base/language';
import { HelpLink } from '../../layout/connection';
import { ClassicEncoding } from '../../settings/Settings';
import { Button, Modal, Note, Spinner } from '../../ui';
import { needsSignIn, SignIn } from '../hall';
import { Invitations } from './Invitations';

const UNREACHABLE = ['EHOSTUNREACH', 'ENETUNREACH', 'EPERM', 'EACCES'];

/** The operating system's last error in sending, with its usual cause. */
export function SendError() {
  const { sendError } = useApp().network;
  if (!sendError) return null;
  const { code, host } = sendError;
  return (
    <p class="error">
      {t(
        `The system would not send to ${host ?? 'the network'} (${code}). `,
        `系统拒绝向 ${host ?? '网络'} 发送数据（${code}）。`,
      )}
      {UNREACHABLE.includes(code) &&
        t(
          'Check that you are on the network. On macOS, allow Wuzi in System Settings → Privacy & Security → Local Network.',
          '请确认已连上网络。在 macOS 上，请到“系统设置 → 隐私与安全性 → 本地网络”中允许 Wuzi。',
        )}
    </p>
  );
}

function codeWords(code: string, inHall: boolean): string {
  const other = inHall
    ? t('the organiser has the same beside your name', '管理员那里你名字旁的数字')
    : t('the other player has the same', '对方显示的数字');
  return t(`${code}. If ${other}, nobody is listening in.`, `${code}。若${other}与此相同，就没有人窃听。`);
}

/** Terms with their details. A term whose detail is null is left out. */
export const Facts = ({ facts }: { facts: Record<string, string | null> }) => (
  <dl class="facts stack tight">
    {Object.entries(facts)
      .filter(([, detail]) => detail !== null)
      .map(([term, detail]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd class="note">{detail}</dd>
        </div>
      ))}
  </dl>
);

/** The state of the link. */
export function LinkFacts() {
  const { session, lobby } = useApp();
  const shellFacts = useSlots().diagnostics;
  const { roundTripMs, code, tableCode, calling } = session ?? {};
  const linkFacts = {
    ...shellFacts,
    [t('Round trip', '往返延迟')]: roundTripMs ? `${Math.max(1, Math.round(roundTripMs))} ms` : null,
    [t('Link code', '连接码')]: code ? codeWords(code, lobby !== null) : null,
    [t('Table code', '本桌码')]: tableCode
      ? t(
          `${tableCode}. If all the players have the same, nobody is posing as another.`,
          `${tableCode}。若所有棋手显示的都相同，就没有人冒充。`,
        )
      : null,
    [t('Calling', '正在呼叫')]: calling ? calling.addresses.join(', ') : null,
  };
  return <Facts facts={linkFacts} />;
}

/** Another Wuzi answers well within this time. The classic program never does, so after it we offer to play that. */
const ANSWER_MS = 1000;
const HELP_AFTER_MS = 4000;

const cancel = (): Promise<unknown> => ask('leave', 'leave');

function ClassicChoice({ address }: { address: string }) {
  const { playClassic } = useSlots();
  if (!playClassic) return null;
  return (
    <>
      <div class="row wrap">
        <span class="note grow">{t('Is it the classic program? Then play as', '对方用的是经典程序？请选择')}</span>
        <Button look="small" label={t('Black', '执黑')} onClick={() => playClassic(address, 'first')} />
        <Button look="small" label={t('White', '执白')} onClick={() => playClassic(address, 'second')} />
      </div>
      <details>
        <summary>{t('Its encoding', '它的文字编码')}</summary>
        <ClassicEncoding />
      </details>
    </>
  );
}

function RefusalDialog({ fault, address }: { fault: Problem; address: string }) {
  if (needsSignIn(fault)) return <SignIn reason={fault} onClose={cancel} />;
  const enterHall = () => ask('enterHall', { at: { address } });
  const help = fault.code === 'no-answer' && <HelpLink />;
  const buttons = (
    <>
      {fault.code === 'busy' && (
        <Button look="primary" label={t('Watch their game', '观战')} onClick={() => ask('watch', { address })} />
      )}
      {fault.code === 'is-a-hall' && (
        <Button look="primary" label={t('Enter the hall', '进入大厅')} onClick={enterHall} />
      )}
    </>
  );
  return (
    <Modal
      title={fault.code === 'declined' ? t('Not this time', '这次不行') : t('Not connected', '未能连接')}
      onClose={cancel}
      aside={help}
      buttons={buttons}
    >
      <p role="alert">{say(fault)}</p>
    </Modal>
  );
}

/** Shown from dialling an address until the game or the lobby opens. */
export function ConnectingDialog({ session: { calling, fault, keyQuestion } }: { session: SessionView }) {
  const helpIsDue = useCountdown(calling && HELP_AFTER_MS - calling.ms, HELP_AFTER_MS) === 0;
  const answerIsOverdue = useCountdown(calling && ANSWER_MS - calling.ms, ANSWER_MS) === 0;
  // Remember the address: a refusal lacks it, and may arrive before any state with `calling`.
  const called = useRef(useApp().preferences.recent[0] ?? '');
  if (calling) [called.current] = calling.addresses;
  if (keyQuestion) return null;
  if (fault) return <RefusalDialog fault={fault} address={called.current} />;
  if (!calling) return null;
  const [address] = calling.addresses;
  const { name = address, answered, purpose } = calling;
  const waitingForAnswer = answered && purpose === 'play';
  const isByUdp = !calling.isPhone && bridge.shell !== 'phone';
  const showsHelp = helpIsDue && !answered && isByUdp;
  const mayBeClassic = isByUdp && answerIsOverdue && !answered && purpose === 'play';
  const title = waitingForAnswer ? t('Invitation sent', '邀请已发出') : t(`Calling ${name}`, `正在呼叫 ${name}`);
  return (
    <Modal title={title} aside={showsHelp && <HelpLink />} closeLabel={t('Cancel', '取消')} onClose={cancel}>
      <Spinner>
        {waitingForAnswer
          ? t(`Waiting for ${name} to accept.`, `等待 ${name} 接受邀请。`)
          : t('Waiting for an answer.', '等待对方回应。')}
      </Spinner>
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
      {helpIsDue && !answered && !isByUdp && (
        <Note en="Is their screen on, with Wuzi open?" zh="对方的屏幕亮着、开着 Wuzi 吗？" />
      )}
      {mayBeClassic && <ClassicChoice address={address} />}
      <Invitations />
    </Modal>
  );
}
