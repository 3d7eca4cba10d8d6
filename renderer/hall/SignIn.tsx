import { useState } from 'preact/hooks';
import type { Problem, Result } from '../../shared/base/result';
import { MAX_NAME } from '../../shared/base/schema';
import { ask, prefer } from '../app/bridge';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { Button, Field } from '../ui/controls';
import { Modal } from '../ui/Modal';

/** Codes of the refusals after which the user can try another nickname or password. */
export const SIGN_IN_CODES = [
  'password-needed',
  'registration-needed',
  'wrong-password',
  'too-many-attempts',
  'name-taken',
  'password-length',
];

export function SignIn({ reason, onClose }: { reason: Problem; onClose(): void }) {
  const [name, setName] = useState(useApp().preferences.name);
  const [password, setPassword] = useState('');
  async function enter(): Promise<void> {
    if (name.trim()) await prefer({ name });
    await ask('enterHall', { at: 'again', password: password || undefined });
  }
  return (
    <Modal
      title={t('Enter the hall', '进入大厅')}
      onClose={onClose}
      onSubmit={enter}
      buttons={<Buttons action={t('Enter', '进入')} onClose={onClose} />}
    >
      <p role="alert">{say(reason)}</p>
      <Field label={t('Nickname', '昵称')} maxLength={MAX_NAME} value={name} onInput={setName} />
      {reason.code !== 'name-taken' && (
        <Field autofocus type="password" label={t('Password', '密码')} value={password} onInput={setPassword} />
      )}
      {reason.code === 'registration-needed' && (
        <p class="note">{t('Use one that you use nowhere else.', '请不要使用你在别处用过的密码。')}</p>
      )}
    </Modal>
  );
}

const Buttons = ({ action, onClose }: { action: string; onClose(): void }) => (
  <>
    <Button onClick={onClose}>{t('Cancel', '取消')}</Button>
    <Button look="primary">{action}</Button>
  </>
);

interface PasswordProps {
  title: string;
  detail: string;
  save(password: string): Promise<Result<null>>;
  onClose(): void;
}

export function NewPassword({ title, detail, save, onClose }: PasswordProps) {
  const [[password, again], setTyped] = useState(['', '']);
  const [refusal, setRefusal] = useState('');
  async function submit(): Promise<void> {
    if (password !== again) return setRefusal(t('The two passwords differ.', '两次输入的密码不一致。'));
    const saved = await save(password);
    if (saved.ok) onClose();
    else setRefusal(say(saved.problem));
  }
  return (
    <Modal
      title={title}
      onClose={onClose}
      onSubmit={submit}
      buttons={<Buttons action={t('Save', '保存')} onClose={onClose} />}
    >
      <p class="note">{detail}</p>
      <Field
        type="password"
        label={t('New password', '新密码')}
        value={password}
        onInput={(typed) => setTyped([typed, again])}
      />
      <Field
        type="password"
        label={t('The same again', '再输入一次')}
        value={again}
        onInput={(typed) => setTyped([password, typed])}
      />
      {refusal && (
        <p class="error" role="alert">
          {refusal}
        </p>
      )}
    </Modal>
  );
}
