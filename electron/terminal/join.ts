import { renderUnicodeCompact } from 'uqr';
import { type Language, text } from '../../shared/base';
import type { OrganiserView } from '../../shared/features/organiser/view';
import type { PhonesView } from '../../shared/features/phones';
import { PROJECTOR_PATH } from '../../shared/link/page-paths';

/** Bright white on black. The code's light modules are drawn as blocks, which a light theme would otherwise invert. */
const inFixedColors = (row: string): string => `\x1b[97;40m${row}\x1b[0m`;

/** The QR code of the likeliest link, then each link in words. */
export function joinLines({ links: [first, ...others] }: PhonesView, language: Language): string[] {
  if (!first) return [];
  const rows = renderUnicodeCompact(first.url, { border: 2 }).split('\n');
  const hasColors = process.stdout.isTTY && process.stdout.hasColors();
  return [
    ...(hasColors ? rows.map(inFixedColors) : rows),
    text(`On a phone, scan this or open ${first.url}`, `用手机扫码，或打开 ${first.url}`)[language],
    ...others.map(({ url }) => text(`On another network: ${url}`, `其他网络：${url}`)[language]),
  ];
}

/** The organiser's own link to the hall's page for a big screen, while it is served. */
export function projectorLines({ phones, projectorPass }: OrganiserView, language: Language): string[] {
  const [first] = phones.links;
  if (!first) return [];
  const url = `http://${first.address}${PROJECTOR_PATH}#pass=${projectorPass}`;
  return [text(`For a projector, open ${url}`, `投影请打开 ${url}`)[language]];
}
