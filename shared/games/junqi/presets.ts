import { type Text, text } from '../../base/text';
import type { Layout } from './layout';

/** Rows run from the front to the back. */
const preset = (name: Text, rows: string) => ({ name, layout: rows.replaceAll(' ', '') });

export const PRESETS: { name: Text; layout: Layout }[] = [
  preset(text('Balanced', '攻守兼备'), '73548 1.2.6 B4.19 6.3.B 5M137 MFM22'),
  preset(text('Spearhead', '右翼突击'), '62479 5.1.8 B3.17 4.2.B 316M5 32MFM'),
  preset(text('Fortress', '固若金汤'), '53426 7.1.7 B1.2B 8.3.6 9M514 MFM23'),
  preset(text('Ambush', '诱敌深入'), '42634 B.5.B 71.18 6.2.9 M31M7 325FM'),
];
