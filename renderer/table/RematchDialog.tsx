import { useState } from 'preact/hooks';
import { gameOf, hasHandicap, titleOf } from '../../shared/games/registry';
import type { RematchTerms } from '../../shared/table/header';
import { usualRematch } from '../../shared/table/match';
import type { TableView } from '../../shared/table/view';
import { ask } from '../app/bridge';
import { say, t } from '../base/language';
import { screensOf } from '../games/registry';
import { Button, Choice } from '../ui/controls';
import { Modal } from '../ui/Modal';

const openingSide = ({ settings }: RematchTerms): string => say(Object.values(gameOf(settings).sides)[0]);

/** What the next game would be, in a sentence. */
export function rematchWords({ header }: TableView, terms: RematchTerms = usualRematch(header)): string {
  const { name } = header.players[terms.first];
  const side = openingSide(terms);
  const sides = hasHandicap(terms.settings)
    ? t(`${name} would get the help, and play ${side}.`, `${name} 将得到让棋，执${side}。`)
    : t(`${name} would play ${side}.`, `${name} 将执${side}。`);
  const [title, formerTitle] = [terms.settings, header.settings].map((settings) => say(titleOf(settings)));
  return title === formerTitle ? sides : t(`${sides} New settings: ${title}.`, `${sides}新的设置：${title}。`);
}

/** Offers a rematch with the sides and settings of the player's choosing. */
export function RematchDialog({ table: { header }, onClose }: { table: TableView; onClose(): void }) {
  const [terms, setTerms] = useState<RematchTerms>(usualRematch(header));
  const { Options } = screensOf(header.settings);
  async function submit(): Promise<void> {
    await ask('act', { kind: 'offer', offer: 'rematch', terms });
    onClose();
  }
  return (
    <Modal
      title={t('The next game', '下一局')}
      onClose={onClose}
      onSubmit={submit}
      buttons={
        <>
          <Button onClick={onClose}>{t('Cancel', '取消')}</Button>
          <Button look="primary">{t('Play this', '就这样下')}</Button>
        </>
      }
    >
      <Choice
        label={
          hasHandicap(terms.settings)
            ? t('Who gets the help', '谁得到让棋')
            : t(`Who plays ${openingSide(terms)}`, `谁执${openingSide(terms)}`)
        }
        options={header.players.map(({ name }, seat) => [seat, name])}
        value={terms.first}
        onChange={(first) => setTerms({ ...terms, first })}
      />
      <Options settings={terms.settings} onChange={(settings) => setTerms({ ...terms, settings })} />
    </Modal>
  );
}
