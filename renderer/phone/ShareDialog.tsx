import { useMemo } from 'preact/hooks';
import { gameOf, titleOf } from '../../shared/games/registry';
import { opposite, type Seat } from '../../shared/games/seat';
import type { TableView } from '../../shared/table/view';
import { say, t } from '../base/language';
import { resultWords } from '../games/outcome';
import { screensOf } from '../games/registry';
import { useReplay } from '../games/replay';
import { Button } from '../ui/controls';
import { copyText, saveFile } from '../ui/files';
import { Modal } from '../ui/Modal';

/** Who played, how it ended and every move, as one would send it in a message. */
function useSummary(table: TableView): string {
  const { settings, players, first } = table.header;
  const { state, moves } = useReplay(table);
  const game = gameOf(settings);
  const sideName = (seat: Seat) => game.sides[game.sideOf(state, seat)];
  return [
    say(titleOf(settings)),
    ...[first, opposite(first)].map((seat) => `${say(sideName(seat))}${t(': ', '：')}${players[seat].name}`),
    resultWords({ ...table, seat: null }, sideName).join(' · '),
    moves.map(screensOf(settings).moveName).join(' '),
  ].join('\n');
}

/** WeChat's browser, which is what scans a code in China, ignores a download that the page has made. */
const canDownload = !navigator.userAgent.includes('MicroMessenger');

/** Plain HTTP has no share sheet to call, but a long press on a picture or on text offers one. */
export function ShareDialog({ table, onClose }: { table: TableView; onClose(): void }) {
  const summary = useSummary(table);
  const picture = useMemo(() => document.querySelector<HTMLCanvasElement>('.board-frame canvas')?.toDataURL(), []);
  const file = screensOf(table.header.settings).recordFile?.(table) ?? { name: `${table.id}.txt`, content: summary };
  const buttons = (
    <>
      <Button onClick={onClose}>{t('Close', '关闭')}</Button>
      <Button look="primary" onClick={() => (canDownload ? saveFile(file.name, file.content) : copyText(file.content))}>
        {canDownload ? t('Save the record', '保存棋谱') : t('Copy the record', '复制棋谱')}
      </Button>
    </>
  );
  return (
    <Modal title={t('Save or share', '保存或分享')} onClose={onClose} buttons={buttons}>
      <p class="note">{t('Press and hold the picture or the text to share it.', '长按图片或文字即可分享。')}</p>
      <img class="shared-board" src={picture} alt={t('The board', '棋盘')} />
      <p class="shared-text note">{summary}</p>
    </Modal>
  );
}
