import { gameOf, hasHandicap, titleOf } from '../../shared/games/registry';
import type { Seat } from '../../shared/games/seat';
import type { PostOf, RoomPlace, Wanted } from '../../shared/protocol/hall';
import { BOTH_LOSE_WORDS } from '../../shared/table/words';
import { ask } from '../app/bridge';
import { useApp } from '../app/state';
import { plural, say, t } from '../base/language';
import { screensOf } from '../games/registry';
import { Button } from '../ui/controls';
import { sideAt } from './shown-board';
import { boardName, roomName, winWords } from './words';

function progressWords({ game, seats }: PostOf<'room'>): string | null {
  if (!game) return null;
  const { winners, over, moves } = game;
  if (game.bothLose) return say(BOTH_LOSE_WORDS);
  if (winners) return winWords(winners.length === 0 ? null : winners.map((seat) => seats[seat]?.name).join(' & '));
  return over ? t('Game over', '已结束') : t(plural(moves, 'move'), `第 ${moves} 手`);
}

export function RoomCard({ room, place }: { room: PostOf<'room'>; place: RoomPlace }) {
  const { preferences, lobby } = useApp();
  const { slot, seats, spectators, game } = room;
  const settings = room.settings ?? lobby?.roomSettings ?? preferences.game;
  const { Miniature, Token } = screensOf(settings);
  const here = place?.room === slot ? place : null;
  const mySeat = here?.seat ?? null;
  const ready = mySeat !== null && seats[mySeat]?.ready === true;
  const takePlace = (seat: Wanted['seat'], isReady = false) =>
    ask('go', { room: slot, seat, ready: isReady, settings });

  function seatRow(seat: Seat) {
    const occupant = seats[seat];
    const side = sideAt(settings, game, seat);
    const sideName = gameOf(settings).sides[side];
    const readiness = occupant?.ready && !game && t('Ready', '已准备');
    const status = occupant && (occupant.here ? readiness : t('Away', '已离线'));
    return (
      <div key={seat} class="seat">
        <Token side={side} />
        {occupant ? (
          <b class="clipped">{occupant.name}</b>
        ) : (
          <Button look="small grow" onClick={() => takePlace(seat)}>
            {hasHandicap(settings) && seat === 0
              ? t('Sit, with the help', '入座（得到让棋）')
              : t(`Sit as ${sideName.en}`, `入座${sideName.zh}`)}
          </Button>
        )}
        {status && <span class={`badge ${occupant?.here ? 'won' : ''}`}>{status}</span>}
      </div>
    );
  }

  const awaitsStart = here && !game && (mySeat === null || ready);
  const title = room.tournament ? boardName(slot) : roomName(slot);
  return (
    <section class={`card room ${here ? 'mine' : ''}`} aria-label={title}>
      <div class="row">
        <h2 class="grow">{title}</h2>
        <span class="note clipped">
          {[progressWords(room), spectators > 0 && t(`${spectators} watching`, `${spectators} 人观战`)]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </div>
      <p class="note clipped" title={say(titleOf(settings))}>
        {room.settings ? say(titleOf(settings)) : t('Free', '空闲')}
      </p>
      <div class="room-body">
        <Miniature settings={settings} sketch={game?.sketch ?? ''} upper={sideAt(settings, game, 0)} />
        <div class="grow seats">
          {[...room.seats.keys()].map(seatRow)}
          <div class="actions">
            {here && (
              <Button look="small" onClick={() => ask('stand')}>
                {mySeat === null ? t('Stop watching', '退出观战') : t('Stand', '起身')}
              </Button>
            )}
            {mySeat !== null && (
              <Button look={ready ? 'small' : 'small primary'} onClick={() => takePlace(mySeat, !ready)}>
                {ready ? t('Not ready', '取消准备') : t('Ready', '准备')}
              </Button>
            )}
            {!here && room.settings && (
              <Button look="small" onClick={() => takePlace('watch')}>
                {t('Watch', '观战')}
              </Button>
            )}
          </div>
        </div>
      </div>
      {awaitsStart && <p class="note">{t('The game starts when both are ready.', '双方都准备好后开始对局。')}</p>}
    </section>
  );
}
