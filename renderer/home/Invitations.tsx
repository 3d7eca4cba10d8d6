import type { InvitationView } from '../../shared/app/invitations';
import { gameOf, hasHandicap } from '../../shared/games/registry';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { Terms } from '../games/Terms';
import { Button } from '../ui/controls';
import { SuddenButtons } from '../ui/delay';

/** Our missing guest has lost their copy of the game, and so cannot prove who they are. */
function SeatRequest({ id, name, address }: InvitationView) {
  const title = t(`${name} asks for their seat back`, `${name} 请求回到座位`);
  return (
    <dialog open class="card prompt attention invitation" aria-label={title}>
      <h2>
        <span role="alert">{title}</span>
      </h2>
      <p class="note">{address}</p>
      <p>
        {t(
          'They have lost their copy of this game. If it really is them, give them the seat, and the game goes on.',
          '对方丢失了本局的存档。如果确实是本人，请让其入座，对局即可继续。',
        )}
      </p>
      <SuddenButtons look="buttons">
        <Button onClick={() => ask('answer', { id, accept: false })}>{t('Decline', '拒绝')}</Button>
        <Button look="primary" onClick={() => ask('answer', { id, accept: true })}>
          {t('Give them the seat', '让其入座')}
        </Button>
      </SuddenButtons>
    </dialog>
  );
}

function wishWords(settings: InvitationView['settings'], wish: InvitationView['wish']): string | null {
  if (wish === 'either') return null;
  if (hasHandicap(settings))
    return wish === 'first' ? t('they get the help', '对方得到让棋') : t('you get the help', '你得到让棋');
  const side = say(Object.values(gameOf(settings).sides)[wish === 'first' ? 0 : 1]);
  return t(`wishes to play ${side}`, `想执${side}`);
}

function Invitation({ id, name, address, settings, wish, differences }: InvitationView) {
  const table = useApp().session?.table;
  const { show } = useNavigation();
  const game = gameOf(settings);
  const title = t(`${name} invites you to ${game.name.en}`, `${name} 邀请你下${game.name.zh}`);
  const interruptsGame = table && table.seat !== null && !table.over && table.steps.length > 0;
  function accept(): void {
    show(null);
    void ask('answer', { id, accept: true });
  }
  return (
    <dialog open class="card prompt attention invitation" aria-label={title}>
      <h2>
        <span role="alert">{title}</span>
      </h2>
      <p class="note">{[address, wishWords(settings, wish)].filter(Boolean).join(' · ')}</p>
      {differences.length > 0 && (
        <p>{t('You called each other with different settings.', '你们同时呼叫了对方，但设置不同。')}</p>
      )}
      <Terms settings={settings} differences={differences} />
      {interruptsGame && (
        <p>{t('If you accept, this game waits for you on Home.', '接受后，当前对局会封盘，可从首页继续。')}</p>
      )}
      <SuddenButtons look="buttons">
        <Button onClick={() => ask('answer', { id, accept: false })}>{t('Decline', '拒绝')}</Button>
        <Button look="primary" onClick={accept}>
          {t('Accept', '接受')}
        </Button>
      </SuddenButtons>
    </dialog>
  );
}

/** Shows the first invitation only. It does not take the focus, as the player may be typing the inviter's address. */
export function Invitations() {
  const [first] = useApp().invitations;
  if (!first) return null;
  return first.rejoins ? <SeatRequest key={first.id} {...first} /> : <Invitation key={first.id} {...first} />;
}
