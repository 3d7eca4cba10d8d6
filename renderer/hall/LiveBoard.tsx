import './live-board.css';
import type { ComponentChildren } from 'preact';
import { clockFace } from '../../shared/client/narration';
import type { GameSettings } from '../../shared/games/registry';
import { pointsWords } from '../../shared/protocol/tournament-words';
import { t } from '../base/language';
import { screensOf } from '../games/registry';
import { useClock } from '../table/clock';
import type { Contestant, ShownBoard } from './shown-board';

function ContestantRow({ player, settings }: { player: Contestant; settings: GameSettings }) {
  const { name, side, toMove, clockMs, running, away, score } = player;
  const { Token } = screensOf(settings);
  const inPlay = score === null;
  const { left, low } = useClock(settings, clockMs ?? 0, running && inPlay);
  return (
    <span class={`contestant ${toMove && inPlay ? 'to-move' : ''} ${away && inPlay ? 'away' : ''}`}>
      <Token side={side} />
      <b class="clipped" title={name}>
        {name}
      </b>
      {away && inPlay && <small>{t('Away', '离线')}</small>}
      {!inPlay && <span class={`figure score ${score > 0 ? 'won' : ''}`}>{pointsWords(score)}</span>}
      {inPlay && clockMs !== null && <span class={`figure ${low ? 'low' : ''}`}>{clockFace(left)}</span>}
    </span>
  );
}

/** A board with its players, and their clocks or scores. Its parent lays out the parts. */
export function LiveBoard({ board, children }: { board: ShownBoard; children?: ComponentChildren }) {
  const { settings, sketch, wooden, players } = board;
  const { Miniature } = screensOf(settings);
  return (
    <>
      <ContestantRow player={players[0]} settings={settings} />
      <span class={`position ${wooden ? 'wooden' : ''}`}>
        <Miniature settings={settings} sketch={sketch} upper={players[0].side} />
        {wooden && <span>{t('Wooden board', '实体棋盘')}</span>}
      </span>
      <ContestantRow player={players[1]} settings={settings} />
      {children}
    </>
  );
}
