import type { PhonesView } from '../../shared/features/phones';
import { useApp } from '../app/state';
import { say, t } from '../base/language';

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

function phonesRow(term: string, phones: PhonesView | undefined): string[][] {
  if (!phones?.on) return [];
  const { problem, links, connected } = phones;
  const addresses = links.map(({ address }) => address).join(', ');
  const listening = t(`TCP ${addresses}; ${connected} connected`, `TCP ${addresses}；已连接 ${connected} 部`);
  return [[term, problem ? say(problem) : listening]];
}

const codeWords = (code: string, inHall: boolean): string =>
  inHall
    ? t(
        `${code}. If the organiser has the same beside your name, nobody is listening in.`,
        `${code}。若管理员那里你名字旁的数字与此相同，就没有人窃听。`,
      )
    : t(
        `${code}. If the other player has the same, nobody is listening in.`,
        `${code}。若对方显示的数字与此相同，就没有人窃听。`,
      );

/** The state of the network, and the common reasons for failing to connect. */
export function ConnectionHelp() {
  const { network, session, neighbours, phones, organiser, lobby } = useApp();
  const { port, addresses, broadcasts, problem, discoveryProblem } = network;
  const none = t('none', '无');
  const diagnostics = [
    [
      t('Listening on', '正在监听'),
      problem ? say(problem) : addresses.map((host) => `${host}:${port}`).join(', ') || none,
    ],
    [t('Announcing to', '正在广播到'), broadcasts.join(', ') || none],
    [
      t('Heard so far', '已发现'),
      discoveryProblem ? say(discoveryProblem) : neighbours.map(({ name }) => name).join(', ') || none,
    ],
    ...phonesRow(t('Phones', '手机'), phones),
    ...phonesRow(t('Phones, for the hall', '大厅的手机'), organiser?.phones),
    ...(session?.roundTripMs
      ? [[t('Round trip', '往返延迟'), `${Math.max(1, Math.round(session.roundTripMs))} ms`]]
      : []),
    ...(session?.code ? [[t('Link code', '连接码'), codeWords(session.code, lobby !== null)]] : []),
    ...(session?.calling ? [[t('Calling', '正在呼叫'), session.calling.addresses.join(', ')]] : []),
  ];
  const causes = [
    [
      t('Address and port', '地址和端口'),
      t(
        'Wuzi must be open there. Type the address exactly as their Home shows it, with its port.',
        '对方需要打开 Wuzi。请按对方首页显示的地址输入，并带上端口。',
      ),
    ],
    [
      t('Firewall', '防火墙'),
      t(
        'Allow Wuzi, or UDP ports 5887–5889, on both machines. On Windows, mark the network as Private. Calling from the blocked side often works.',
        '在两台电脑上放行 Wuzi 或 UDP 端口 5887–5889。Windows 请把网络设为“专用”。由被拦的一方发起呼叫通常也能连上。',
      ),
    ],
    [
      t('A phone’s page does not open', '手机打不开页面'),
      t(
        'Put the phone on this Wi-Fi, not on mobile data. Phones use TCP, so the firewall must allow that too, on the port beside the code. If this computer has several networks, choose another there.',
        '让手机连上同一个 Wi-Fi，不要用移动数据。手机使用 TCP，防火墙还需放行二维码旁所示端口的 TCP。如果本机有多个网络，请在二维码旁换一个。',
      ),
    ],
    [
      t('Guest Wi-Fi', '访客 Wi-Fi'),
      t(
        'Guest, hotel and campus networks often keep devices apart. Use another network, or a phone’s hotspot.',
        '访客、酒店和校园网络常会隔离设备。请换一个网络，或使用手机热点。',
      ),
    ],
    [
      'VPN',
      t(
        'A VPN can hide the local network, and carries no announcements. Turn it off, or type the other’s VPN address.',
        'VPN 可能屏蔽本地网络，也不转发广播。请关闭 VPN，或直接输入对方的 VPN 地址。',
      ),
    ],
    [
      'macOS',
      t(
        'Allow Wuzi in System Settings → Privacy & Security → Local Network.',
        '请到“系统设置 → 隐私与安全性 → 本地网络”中允许 Wuzi。',
      ),
    ],
  ];
  const list = (rows: string[][]) => (
    <dl class="facts">
      {rows.map(([term, detail]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd class="note">{detail}</dd>
        </div>
      ))}
    </dl>
  );
  return (
    <>
      {list(diagnostics)}
      <SendError />
      <hr />
      {list(causes)}
    </>
  );
}
