import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import { t } from '../base/language';

interface ButtonProps {
  /** `primary`, `danger`, `quiet`, `link`, `chip` or `small`; see controls.css. */
  look?: string;
  /** Without it, the button submits its form. */
  onClick?(): void;
  disabled?: boolean;
  /** For a button that shows only a sign. */
  label?: string;
  children: ComponentChildren;
}

export const Button = ({ look, onClick, disabled, label, children }: ButtonProps) => (
  <button
    type={onClick ? 'button' : 'submit'}
    class={look}
    disabled={disabled}
    aria-label={label}
    title={label}
    onClick={() => onClick?.()}
  >
    {children}
  </button>
);

interface ChoiceProps<Value> {
  label: string;
  /** Keeps the label for screen readers alone. */
  bare?: boolean;
  options: (readonly [value: Value, label: ComponentChildren])[];
  value: Value;
  explanation?: string;
  onChange(value: Value): void;
}

/** One of a few, side by side. */
export function Choice<const Value>({ label, bare, options, value, explanation, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend class={bare ? 'unseen' : 'label'}>{label}</legend>
      <div class="segments">
        {options.map(([each, words]) => (
          <label key={String(each)}>
            <input type="radio" name={name} checked={each === value} onChange={() => onChange(each)} />
            <span>{words}</span>
          </label>
        ))}
      </div>
      {explanation && <p class="note">{explanation}</p>}
    </fieldset>
  );
}

export const Switch = ({ label, on, onChange }: { label: string; on: boolean; onChange(on: boolean): void }) => (
  <label class="switch">
    <input type="checkbox" checked={on} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
    {label}
  </label>
);

interface FieldProps {
  label: string;
  value: string;
  type?: 'text' | 'password' | 'search';
  placeholder?: string;
  most?: number;
  bare?: boolean;
  /** Has the focus when its dialog opens. */
  first?: boolean;
  onInput(value: string): void;
  /** In place of submitting the form. */
  onEnter?(): void;
}

export const Field = ({
  label,
  value,
  type = 'text',
  placeholder,
  most,
  bare,
  first,
  onInput,
  onEnter,
}: FieldProps) => (
  <label class="field">
    <span class={bare ? 'unseen' : 'label'}>{label}</span>
    <input
      {...({ type } as { type: 'text' })}
      value={value}
      placeholder={placeholder}
      maxLength={most}
      autocomplete="off"
      spellcheck={false}
      autofocus={first}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
      onKeyDown={(event) => {
        if (!onEnter || event.key !== 'Enter' || event.isComposing) return;
        event.preventDefault();
        onEnter();
      }}
    />
  </label>
);

interface SettingProps {
  label: string;
  value: string | number;
  /** Makes it a number. */
  range?: [least: number, most: number];
  most?: number;
  onChange(value: string): void;
}

/** A field for a stored value. What is typed stays the field's own until it is left or entered. */
export function Setting({ label, value, range, most, onChange }: SettingProps) {
  const [draft, setDraft] = useState<string | null>(null);
  async function commit(input: HTMLInputElement): Promise<void> {
    const typed = input.value.normalize(range ? 'NFKC' : 'NFC').trim();
    const [least, greatest] = range ?? [];
    const fits =
      least === undefined || greatest === undefined || (/^\d+$/.test(typed) && +typed >= least && +typed <= greatest);
    const advice = t(
      `Enter a whole number from ${least} to ${greatest}.`,
      `请输入 ${least} 到 ${greatest} 之间的整数。`,
    );
    input.setCustomValidity(fits ? '' : advice);
    if (!input.reportValidity()) return;
    if (typed) await onChange(typed);
    setDraft(null);
  }
  return (
    <label class="field">
      <span class="label">{label}</span>
      <input
        type="text"
        inputMode={range ? 'numeric' : undefined}
        value={draft ?? String(value)}
        maxLength={most}
        spellcheck={false}
        onInput={({ currentTarget }) => {
          currentTarget.setCustomValidity('');
          setDraft(currentTarget.value);
        }}
        onChange={({ currentTarget }) => commit(currentTarget)}
      />
    </label>
  );
}
