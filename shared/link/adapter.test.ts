import { expect, test } from 'vitest';
import { likeliestFirst } from './adapter';

const adapter = (name, address, mac = '3c:22:fb:01:02:03', netmask = '255.255.255.0') => ({
  name,
  address,
  mac,
  netmask,
});
const routed = (each) => ({ ...each, hasDefaultRoute: true });
const shown = (...adapters) => likeliestFirst(adapters)[0].address;

const WIFI = adapter('Wi-Fi', '10.20.3.7');

const OWN_NETWORKS = [
  adapter('Ethernet 2', '192.168.56.1', '0a:00:27:00:00:0c'),
  adapter('本地连接* 10', '192.168.137.1'),
  adapter('bridge100', '192.168.64.1'),
  adapter('vEthernet (WSL)', '172.20.0.1'),
];

const TUNNELS = [
  adapter('utun4', '192.168.200.2'),
  adapter('Office', '192.168.200.2', '00:00:00:00:00:00'),
  adapter('Ethernet 3', '192.168.200.2', '00:FF:12:34:56:78'),
  adapter('以太网 2', '192.168.200.2', undefined, '255.255.255.255'),
];

test.each(OWN_NETWORKS)('$name does not outrank Wi-Fi, even with no default route', (own) => {
  expect(shown(own, WIFI)).toBe(WIFI.address);
});

test.each(TUNNELS)('the VPN $name does not displace Wi-Fi by taking the default route', (tunnel) => {
  expect(shown(routed(tunnel), ...OWN_NETWORKS, WIFI)).toBe(WIFI.address);
});

test('the default route decides between two networks that look real', () => {
  expect(shown(adapter('Ethernet', '192.168.1.5'), routed(WIFI))).toBe(WIFI.address);
});

test('a virtual switch that has the default route is the real network', () => {
  expect(shown(WIFI, routed(adapter('vEthernet (External)', '10.1.1.9')))).toBe('10.1.1.9');
});

test('the player’s choice outranks everything', () => {
  expect(shown(routed(WIFI), { ...OWN_NETWORKS[1], isChosen: true })).toBe('192.168.137.1');
});
