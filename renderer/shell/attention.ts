import { useEffect, useState } from 'preact/hooks';
import { isMyMove } from '../../shared/app/session-view';
import { worthAsking } from '../../shared/features/all';
import { type AppState, bridge } from '../app/bridge';
import { t } from '../base/language';
import { mute, play } from '../base/sound';
import { useChange } from '../ui/change';

function useInBackground(): boolean {
  const [inBackground, setInBackground] = useState(!document.hasFocus());
  useEffect(() => {
    for (const event of ['focus', 'blur']) addEventListener(event, () => setInBackground(event === 'blur'));
  }, []);
  return inBackground;
}

/** Signals an invitation or a turn by sound and title, and has a browser tab ask before it closes on a game. */
export function useAttention(state: AppState): void {
  const inBackground = useInBackground();
  const invitations = state.invitations.length + (state.session?.keyQuestion ? 1 : 0);
  const toMove = isMyMove(state);
  const alert = invitations > 0 ? t('Invitation', '收到邀请') : toMove && t('Your move', '轮到你了');
  const confirmsUnload = bridge.shell === 'browser' && worthAsking(state);
  mute(!state.preferences.sound);
  useChange(invitations, (before) => invitations > before && play('call'));
  useEffect(() => {
    document.title = inBackground && alert ? `● ${alert} – Wuzi` : 'Wuzi';
  }, [inBackground, alert]);
  useEffect(() => {
    window.onbeforeunload = confirmsUnload ? () => true : null;
    return () => {
      window.onbeforeunload = null;
    };
  }, [confirmsUnload]);
}
