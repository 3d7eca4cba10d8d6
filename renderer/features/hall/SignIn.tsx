import { useState } from 'preact/hooks';
import { MAX_NAME, type Problem, type Result } from '../../../shared/base';
import { ask, prefer, useApp } from '../../app';
import { say, t } from '../../base/language';
import { ErrorLine, Field, FormDialog, Note, Overdue, Spinner } from '../../ui';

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
  const title = session?.table
    ? t('Sign in to go on with your game', '登录后继续对局')
    : t('Enter the hall', '进入大厅');
  return (
    <FormDialog title={title} action={t('Enter', '进入')} onSubmit={enter} onClose={onClose}>
      <p role="alert">{say(reason)}</p>
      <Field label={t('Nickname', '昵称')} maxLength={MAX_NAME} value={name} onInput={setName} />
      {reason.code !== 'name-taken' && (
        <Field autofocus type="password" label={t('Password', '密码')} value={password} onInput={setPassword} />
      )}
      {registers && (
        <>
          <Field type="password" label={t('The same again', '再输入一次')} value={again} onInput={setAgain} />
          <Note en="Use one that you use nowhere else." zh="请不要使用你在别处用过的密码。" />
        </>
      )}
      {refusal && <ErrorLine>{refusal}</ErrorLine>}
    </FormDialog>
  );
}

interface PasswordProps {
  title: string;
  detail: string;
  save(password: string): Promise<Result<null>>;
  /** Cancels a `save` that is still waiting. */
  onCancel?(): void;
  onClose(): void;
}

export function NewPassword({ title, detail, save, onCancel, onClose }: PasswordProps) {
  const [password, setPassword] = useState('');
  const [again, setAgain] = useState('');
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
    <FormDialog title={title} disabled={saving} onSubmit={submit} onClose={cancel}>
      <p class="note">{detail}</p>
      <Field type="password" label={t('New password', '新密码')} value={password} onInput={setPassword} />
      <Field type="password" label={t('The same again', '再输入一次')} value={again} onInput={setAgain} />
      {saving && (
        <Overdue>
          <Spinner>{t('Waiting for the hall.', '等待大厅回应。')}</Spinner>
        </Overdue>
      )}
      {refusal && <ErrorLine>{refusal}</ErrorLine>}
    </FormDialog>
  );
}
