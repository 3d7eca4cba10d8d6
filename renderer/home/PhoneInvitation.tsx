import { prefer } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { PhoneCard } from '../ui/PhoneCard';

export function PhoneInvitation() {
  const { phones } = useApp();
  const { show } = useNavigation();
  return (
    <PhoneCard
      title={t('They only have a phone?', '对方只有手机？')}
      phones={phones}
      onTurn={(on) => prefer({ phones: on })}
      onAddress={(address) => prefer({ address })}
      onHelp={() => show('help')}
    />
  );
}
