import { useMemo, useState } from 'preact/hooks';
import { treeOfRecord } from '../../shared/games/gomoku/records/projection';
import { makeSgf } from '../../shared/games/gomoku/records/sgf-write';
import { recordOfTable } from '../../shared/games/gomoku/records/table-record';
import { gameOf, titleOf } from '../../shared/games/registry';
import type { Seat } from '../../shared/games/seat';
import type { TableView } from '../../shared/table/view';
import { say, t } from '../base/language';
import { screensOf } from '../games/registry';
import { resultWords, useReplay } from '../games/table';
import { Button, copyText, Modal, Note, saveFile } from '../ui';

/** A game of Gomoku as SGF, named by its date and its players. */
function recordFile(table: TableView): { name: string; content: string } | null {
  const record = recordOfTable(table);
  if (!record) return null;
  const { date, players } = record;
  const content = makeSgf(treeOfRecord(record));
  return { name: `${date} ${players.black} ${players.white}.sgf`, content };
}

/** Who played, how it ended and every move, as one would send it in a message. */
function useSummary(table: TableView): string {
  const { settings, players, first } = table.header;
  const { state, moves } = useReplay(table);
  const game = gameOf(settings);
  const sideName = (seat: Seat) => game.sides[game.sideOf(state, seat)];
  const names = moves.map(screensOf(settings).moveName);
  const inTurn = players.map((_, index) => (first + index) % players.length);
  return [
    say(titleOf(settings)),
    ...inTurn.map((seat) => `${say(sideName(seat))}${t(': ', '：')}${players[seat].name}`),
    resultWords({ ...table, seat: null }, sideName).join(' · '),
    names.join(names.some((name) => name.includes(' ')) ? ', ' : ' '),
  ].join('\n');
}

/** WeChat's browser, in which most codes are scanned in China, ignores downloads that a page generates. */
const canDownload = !navigator.userAgent.includes('MicroMessenger');

/** A plain-HTTP page cannot call `navigator.share`, so this shows a picture and text that a long press can share. */
function ShareDialog({ table, onClose }: { table: TableView; onClose(): void }) {
  const summary = useSummary(table);
  const picture = useMemo(() => document.querySelector<HTMLCanvasElement>('.board-frame canvas')?.toDataURL(), []);
  const file = recordFile(table) ?? { name: `${table.id}.txt`, content: summary };
  const save = () => (canDownload ? saveFile(file.name, file.content) : copyText(file.content));
  const label = canDownload ? t('Save the record', '保存棋谱') : t('Copy the record', '复制棋谱');
  const button = <Button look="primary" label={label} onClick={save} />;
  return (
    <Modal title={t('Save or share', '保存或分享')} onClose={onClose} buttons={button}>
      <Note en="Press and hold the picture or the text to share it." zh="长按图片或文字即可分享。" />
      <img class="shared-board" src={picture} alt={t('The board', '棋盘')} />
      <p class="shared-text note">{summary}</p>
    </Modal>
  );
}

export function ShareButton({ table }: { table: TableView }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button look="quiet" label={t('Share', '分享')} onClick={() => setOpen(true)} />
      {isOpen && <ShareDialog table={table} onClose={() => setOpen(false)} />}
    </>
  );
}
