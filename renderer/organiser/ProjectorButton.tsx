import { useEffect, useState } from 'preact/hooks';
import { projectorLink } from '../../shared/features/organiser/view';
import { ask } from '../app/bridge';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { Button } from '../ui/controls';
import { toast } from '../ui/Toasts';
import { FormDialog } from './FormDialog';

/** Opens the projector's page. The phones' listener serves it, and that is turned on only if the organiser agrees. */
export function ProjectorButton() {
  const state = useApp();
  const [isAsking, setAsking] = useState(false);
  const [isWanted, setWanted] = useState(false);
  const link = projectorLink(state);
  const phones = state.organiser?.phones;
  const problem = phones?.problem;
  useEffect(() => {
    if (!isWanted) return;
    if (link) open(link, '_blank', 'noopener');
    else if (problem) toast(problem);
    else return;
    setWanted(false);
  }, [isWanted, link, problem]);
  function letPhonesIn() {
    setWanted(true);
    return ask('prefer', { hallPhones: true });
  }
  return (
    <>
      <Button onClick={() => (phones?.on ? setWanted(true) : setAsking(true))}>{t('Projector', '投影')}</Button>
      {isAsking && (
        <FormDialog
          title={t('Show the hall on a big screen', '在大屏幕上显示大厅')}
          action={t('Open the projector', '打开投影')}
          submit={letPhonesIn}
          onClose={() => setAsking(false)}
        >
          <p class="note">
            {t(
              'A second window shows the live boards, the standings and a code to scan. This lets phones on your network join the hall.',
              '第二个窗口会显示实时棋局、排名和加入用的二维码。同一网络中的手机将可以加入大厅。',
            )}
          </p>
        </FormDialog>
      )}
    </>
  );
}
