import { useEffect, useState } from 'preact/hooks';
import { isMyMove, worthAsking } from '../../shared/app/attention';
import type { AppState } from '../../shared/app/bridge';
import { bridge } from '../app/bridge';
import { t } from '../base/language';
import { mute, play } from '../base/sound';
import { useChange } from '../ui/change';

function useBehind(): boolean {
  const [behind, setBehind] = useState(!document.hasFocus());
  useEffect(() => {
    for (const event of ['focus', 'blur']) addEventListener(event, () => setBehind(event === 'blur'));
  }, []);
  return behind;
}

/** Calls the player back when they are wanted, and stops a tab from being closed on a game by mistake. */
export function useAttention(state: AppState): void {
  const behind = useBehind();
  const invitations = state.invitations.length;
  const toMove = isMyMove(state);
  const wanted = invitations > 0 ? t('Invitation', '收到邀请') : toMove && t('Your move', '轮到你了');
  const guarded = bridge.shell === 'browser' && worthAsking(state);
  mute(!state.preferences.sound);
  useChange(invitations, (before) => invitations > before && play('call'));
  useEffect(() => {
    document.title = behind && wanted ? `● ${wanted} – Wuzi` : 'Wuzi';
  }, [behind, wanted]);
  useEffect(() => {
    window.onbeforeunload = guarded ? () => true : null;
    return () => {
      window.onbeforeunload = null;
    };
  }, [guarded]);
}
