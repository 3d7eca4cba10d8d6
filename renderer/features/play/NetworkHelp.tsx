import { useApp } from '../../app';
import { say, t } from '../../base/language';
import { Facts, LinkFacts, SendError } from './connecting';

/** The state of a computer's sockets, and the common reasons for failing to connect. */
export function NetworkHelp() {
  const { network, neighbours } = useApp();
  const { port, addresses, broadcasts, problem, discoveryProblem } = network;
  const listed = (items: string[]): string => items.join(', ') || t('none', '无');
  const ownFacts = {
    [t('Listening on', '正在监听')]: problem ? say(problem) : listed(addresses.map((host) => `${host}:${port}`)),
    [t('Announcing to', '正在广播到')]: listed(broadcasts),
    [t('Heard so far', '已发现')]: discoveryProblem
      ? say(discoveryProblem)
      : listed(neighbours.map(({ name }) => name)),
  };
  const causes = {
    [t('Address and port', '地址和端口')]: t(
      'Wuzi must be open there. Type the address exactly as their Home shows it, with its port.',
      '对方需要打开 Wuzi。请按对方首页显示的地址输入，并带上端口。',
    ),
    [t('Firewall', '防火墙')]: t(
      'Allow Wuzi, or UDP ports 5887–5889, on both machines. On Windows, mark the network as Private. Calling from the blocked side often works.',
      '在两台电脑上放行 Wuzi 或 UDP 端口 5887–5889。Windows 请把网络设为“专用”。由被拦的一方发起呼叫通常也能连上。',
    ),
    [t('A phone’s page does not open', '手机打不开页面')]: t(
      'Put the phone on this Wi-Fi, not on mobile data. Phones use TCP, so the firewall must allow that too, on the port beside the code. If this computer has several networks, choose another there.',
      '让手机连上同一个 Wi-Fi，不要用移动数据。手机使用 TCP，防火墙还需放行二维码旁所示端口的 TCP。如果本机有多个网络，请在二维码旁换一个。',
    ),
    [t('Guest Wi-Fi', '访客 Wi-Fi')]: t(
      'Guest, hotel and campus networks often keep devices apart. Use another network, or a phone’s hotspot.',
      '访客、酒店和校园网络常会隔离设备。请换一个网络，或使用手机热点。',
    ),
    VPN: t(
      'A VPN can hide the local network, and carries no announcements. Turn it off, or type the other’s VPN address.',
      'VPN 可能屏蔽本地网络，也不转发广播。请关闭 VPN，或直接输入对方的 VPN 地址。',
    ),
    macOS: t(
      'Allow Wuzi in System Settings → Privacy & Security → Local Network.',
      '请到“系统设置 → 隐私与安全性 → 本地网络”中允许 Wuzi。',
    ),
  };
  return (
    <>
      <Facts facts={ownFacts} />
      <LinkFacts />
      <SendError />
      <hr />
      <Facts facts={causes} />
    </>
  );
}
