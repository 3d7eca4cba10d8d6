import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { Nickname } from '../settings/Settings';
import { Button } from '../ui/controls';
import { ByAddress } from './ByAddress';
import { Neighbours } from './Neighbours';

/** The field saves on Enter or when it loses the focus, and either closes it. */
function NameEditor({ onDone }: { onDone(): void }) {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const input = form.current?.querySelector('input');
    input?.focus();
    input?.select();
  }, []);
  function submit(event: Event): void {
    event.preventDefault();
    onDone();
  }
  return (
    <form ref={form} class="nickname" onSubmit={submit} onFocusOut={onDone}>
      <Nickname />
    </form>
  );
}

function OwnName() {
  const { name } = useApp().preferences;
  const [editing, setEditing] = useState(false);
  if (editing) return <NameEditor onDone={() => setEditing(false)} />;
  return (
    <p class="own-name note">
      {t('You are', '你是')}
      <b class="clipped">{name}</b>·
      <Button look="link" label={t('Change your nickname', '修改昵称')} onClick={() => setEditing(true)}>
        {t('Change', '修改')}
      </Button>
    </p>
  );
}

/** Who the player is, who is nearby, and the box for an address. */
export const PlaySomeone = () => (
  <section class="card stack play-someone">
    <div class="row wrap">
      <h2 class="grow">{t('Play someone', '找人下棋')}</h2>
      <OwnName />
    </div>
    <Neighbours />
    <ByAddress />
  </section>
);
