import { useState } from 'preact/hooks';
import type { Participation } from '../../shared/protocol/tournament';
import { ask } from '../app/bridge';
import { t } from '../base/language';
import { TournamentCard } from '../table/TournamentCard';
import { Confirm } from '../ui/Confirm';
import { Button } from '../ui/controls';

/** The player's card in the lobby, where they can also enter and withdraw. */
export function OwnTournament({ own }: { own: Participation }) {
  const [isAsking, setAsking] = useState(false);
  const isOut = own.status === 'outside' || own.status === 'withdrawn';
  return (
    <>
      <TournamentCard own={own}>
        {own.stage !== 'finished' && own.status !== 'namesake' && (
          <Button look="link" onClick={() => (isOut ? ask('takePart', true) : setAsking(true))}>
            {isOut ? t('Take part', '参加比赛') : t('Withdraw…', '退出比赛…')}
          </Button>
        )}
      </TournamentCard>
      {isAsking && (
        <Confirm
          title={t('Withdraw from the tournament?', '退出比赛？')}
          detail={t(
            'You keep your points, and are not paired until you take part again.',
            '积分会保留，重新参加之前不再为你配对。',
          )}
          action={t('Withdraw', '退出比赛')}
          onConfirm={() => ask('takePart', false)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
