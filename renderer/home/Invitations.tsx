import type { InvitationView } from '../../shared/app/invitations';
import { gameOf } from '../../shared/games/registry';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { Button } from '../ui/controls';

function Invitation({ id, name, address, settings, wish, differences }: InvitationView) {
  const table = useApp().session?.table;
  const { show } = useNavigation();
  const game = gameOf(settings);
  const side = wish !== 'either' && say(Object.values(game.sides)[wish === 'first' ? 0 : 1]);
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
      <p class="note">{[address, side && t(`wishes to play ${side}`, `想执${side}`)].filter(Boolean).join(' · ')}</p>
      {differences.length > 0 && (
        <p>{t('You called each other with different settings.', '你们同时呼叫了对方，但设置不同。')}</p>
      )}
      <dl>
        {game.describe(settings).map(({ key, value, explanation }) => (
          <div key={key}>
            <dt>
              {say(value)} {differences.includes(key) && <span class="badge lost">{t('differs', '不同')}</span>}
            </dt>
            <dd class="note">{say(explanation)}</dd>
          </div>
        ))}
      </dl>
      {interruptsGame && (
        <p>{t('If you accept, this game waits for you on Home.', '接受后，当前对局会封盘，可从首页继续。')}</p>
      )}
      <div class="buttons">
        <Button onClick={() => ask('answer', { id, accept: false })}>{t('Decline', '拒绝')}</Button>
        <Button look="primary" onClick={accept}>
          {t('Accept', '接受')}
        </Button>
      </div>
    </dialog>
  );
}

/** Shows the first invitation only. It does not take the focus, as the player may be typing the inviter's address. */
export function Invitations() {
  const [first] = useApp().invitations;
  return first ? <Invitation {...first} /> : null;
}
