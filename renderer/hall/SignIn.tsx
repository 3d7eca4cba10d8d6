import { useState } from 'preact/hooks';
import type { Problem, Result } from '../../shared/base/result';
import { MAX_NAME } from '../../shared/base/schema';
import { ask, prefer } from '../app/bridge';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { Button, Field } from '../ui/controls';
import { Overdue } from '../ui/delay';
import { Modal } from '../ui/Modal';

/** Codes of the refusals that ask for a new password, which is typed twice. */
const REGISTER_CODES = ['registration-needed', 'password-length'];
const SIGN_IN_CODES = [...REGISTER_CODES, 'password-needed', 'wrong-password', 'too-many-attempts', 'name-taken'];

/** Whether the user can answer this refusal with another nickname or password. */
export const needsSignIn = ({ code }: Problem): boolean => SIGN_IN_CODES.includes(code);

const passwordsDiffer = (): string => t('The two passwords differ.', '两次输入的密码不一致。');

export function SignIn({ reason, onClose }: { reason: Problem; onClose(): void }) {
  const { preferences, session } = useApp();
  const [name, setName] = useState(preferences.name);
  const [password, setPassword] = useState('');
  const [again, setAgain] = useState('');
  const [refusal, setRefusal] = useState('');
  const registers = REGISTER_CODES.includes(reason.code);
  async function enter(): Promise<void> {
    if (registers && password !== again) return setRefusal(passwordsDiffer());
    setRefusal('');
    if (name.trim()) await prefer({ name });
    await ask('enterHall', { at: 'again', password: password || undefined });
  }
  return (
    <Modal
      title={session?.table ? t('Sign in to go on with your game', '登录后继续对局') : t('Enter the hall', '进入大厅')}
      onClose={onClose}
      onSubmit={enter}
      buttons={<Buttons action={t('Enter', '进入')} onCancel={onClose} />}
    >
      <p role="alert">{say(reason)}</p>
      <Field label={t('Nickname', '昵称')} maxLength={MAX_NAME} value={name} onInput={setName} />
      {reason.code !== 'name-taken' && (
        <Field autofocus type="password" label={t('Password', '密码')} value={password} onInput={setPassword} />
      )}
      {registers && (
        <>
          <Field type="password" label={t('The same again', '再输入一次')} value={again} onInput={setAgain} />
          <p class="note">{t('Use one that you use nowhere else.', '请不要使用你在别处用过的密码。')}</p>
        </>
      )}
      <Refusal words={refusal} />
    </Modal>
  );
}

const Buttons = ({ action, busy, onCancel }: { action: string; busy?: boolean; onCancel(): void }) => (
  <>
    <Button onClick={onCancel}>{t('Cancel', '取消')}</Button>
    <Button look="primary" disabled={busy}>
      {action}
    </Button>
  </>
);

const Refusal = ({ words }: { words: string }) =>
  words ? (
    <p class="error" role="alert">
      {words}
    </p>
  ) : null;

interface PasswordProps {
  title: string;
  detail: string;
  save(password: string): Promise<Result<null>>;
  /** Calls off a `save` that is still waiting. */
  onCancel?(): void;
  onClose(): void;
}

export function NewPassword({ title, detail, save, onCancel, onClose }: PasswordProps) {
  const [[password, again], setTyped] = useState(['', '']);
  const [refusal, setRefusal] = useState('');
  const [saving, setSaving] = useState(false);
  function cancel(): void {
    if (saving) onCancel?.();
    onClose();
  }
  async function submit(): Promise<void> {
    if (password !== again) return setRefusal(passwordsDiffer());
    setRefusal('');
    setSaving(true);
    const saved = await save(password);
    setSaving(false);
    if (saved.ok) onClose();
    else setRefusal(say(saved.problem));
  }
  return (
    <Modal
      title={title}
      onClose={cancel}
      onSubmit={submit}
      buttons={<Buttons action={t('Save', '保存')} busy={saving} onCancel={cancel} />}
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
      {saving && (
        <Overdue>
          <p class="row" role="status">
            <span class="spinner" />
            {t('Waiting for the hall.', '等待大厅回应。')}
          </p>
        </Overdue>
      )}
      <Refusal words={refusal} />
    </Modal>
  );
}
