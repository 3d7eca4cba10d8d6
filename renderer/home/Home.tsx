import './home.css';
import { useState } from 'preact/hooks';
import { GAMES } from '../../shared/games/registry';
import { ask } from '../app/bridge';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { ComputerDialog } from '../games/ComputerDialog';
import { HallDialog } from '../hall/HallDialog';
import { MainBar } from '../layout/TopBar';
import { NextGame } from '../settings/NextGame';
import { PhoneInvitation } from './PhoneInvitation';
import { PlaySomeone } from './PlaySomeone';
import { Unfinished } from './Unfinished';

const Tile = ({ title, detail, onClick }: { title: string; detail: string; onClick(): void }) => (
  <button type="button" class="card tile" onClick={onClick}>
    <b>{title}</b>
    <span class="note">{detail}</span>
  </button>
);

export function Home() {
  const { game, wish } = useApp().preferences;
  const [dialog, setDialog] = useState<'computer' | 'hall' | null>(null);
  const { hasLevels, rules } = GAMES[game.game];
  const settings = rules.forComputer?.(game) ?? game;
  return (
    <>
      <MainBar />
      <main class="page columns">
        <div class="column">
          <PlaySomeone />
          <Unfinished />
          <PhoneInvitation />
          <div class="tiles">
            <Tile
              title={t('Computer', '人机对弈')}
              detail={hasLevels ? t('Six levels', '六个级别') : t('Untimed practice', '不计时练习')}
              onClick={() => (hasLevels ? setDialog('computer') : ask('playComputer', { settings, wish }))}
            />
            <Tile
              title={t('Same screen', '同屏对弈')}
              detail={t('Take turns here', '两人轮流下')}
              onClick={() => ask('playHere')}
            />
            <Tile
              title={t('Hall', '大厅')}
              detail={t('Rooms for a group', '多人多房间')}
              onClick={() => setDialog('hall')}
            />
          </div>
        </div>
        <section class="card stack">
          <h2>{t('Next game', '下一局')}</h2>
          <NextGame withWish />
        </section>
      </main>
      {dialog === 'computer' && <ComputerDialog settings={settings} wish={wish} onClose={() => setDialog(null)} />}
      {dialog === 'hall' && <HallDialog onClose={() => setDialog(null)} />}
    </>
  );
}
