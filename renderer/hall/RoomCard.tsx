import { gameOf, titleOf } from '../../shared/games/registry';
import { SEATS, type Seat } from '../../shared/games/seat';
import type { PostOf, RoomPlace, Wanted } from '../../shared/protocol/hall';
import { ask } from '../app/bridge';
import { useApp } from '../app/state';
import { plural, say, t } from '../base/language';
import { screensOf } from '../games/registry';
import { Button } from '../ui/controls';

export function RoomCard({ room, place }: { room: PostOf<'room'>; place: RoomPlace }) {
  const preferred = useApp().preferences.game;
  const { slot, seats, spectators, game } = room;
  const settings = room.settings ?? preferred;
  const { Miniature, Token } = screensOf(settings);
  const sides = Object.entries(gameOf(settings).sides);
  const here = place?.room === slot ? place : null;
  const mySeat = here?.seat ?? null;
  const ready = mySeat !== null && seats[mySeat]?.ready === true;
  const takePlace = (seat: Wanted['seat'], isReady = false) =>
    ask('go', { room: slot, seat, ready: isReady, settings });

  function seatRow(seat: Seat) {
    const occupant = seats[seat];
    const opens = seat === (game?.first ?? 0);
    const [side, sideName] = sides[opens ? 0 : 1];
    const readiness = occupant?.ready && !game && t('Ready', '已准备');
    const status = occupant && (occupant.here ? readiness : t('Away', '已离线'));
    return (
      <div key={seat} class="seat">
        <Token side={side} />
        {occupant ? (
          <b class="clipped">{occupant.name}</b>
        ) : (
          <Button look="small grow" onClick={() => takePlace(seat)}>
            {t(`Sit as ${sideName.en}`, `入座${sideName.zh}`)}
          </Button>
        )}
        {status && <span class={`badge ${occupant?.here ? 'won' : ''}`}>{status}</span>}
      </div>
    );
  }

  const awaitsStart = here && !game && (mySeat === null || ready);
  const title = t(`Room ${slot}`, `${slot} 号房间`);
  const progress =
    game && (game.over ? t('Game over', '已结束') : t(plural(game.moves, 'move'), `第 ${game.moves} 手`));
  return (
    <section class={`card room ${here ? 'mine' : ''}`} aria-label={title}>
      <div class="row">
        <h2 class="grow">{title}</h2>
        <span class="note">
          {[progress, spectators > 0 && t(`${spectators} watching`, `${spectators} 人观战`)]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </div>
      <p class="note clipped" title={say(titleOf(settings))}>
        {room.settings ? say(titleOf(settings)) : t('Free', '空闲')}
      </p>
      <div class="room-body">
        <Miniature settings={settings} sketch={game?.sketch ?? ''} />
        <div class="grow seats">
          {SEATS.map(seatRow)}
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
