import type { AriaAttributes, ComponentChildren } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { t } from '../base/language';
import { useListeners } from './effects';

interface ButtonProps extends Pick<AriaAttributes, 'aria-current' | 'aria-expanded' | 'aria-pressed'> {
  /** `primary`, `soft`, `danger`, `quiet`, `link`, `chip`, `small` or `entry`; see controls.css. */
  look?: string;
  /** The words on the button. Other content is given as `children`. */
  label?: string;
  /** The accessible name and the tooltip of a button whose content does not say enough, such as an icon. */
  longLabel?: string;
  title?: string;
  disabled?: boolean;
  /** Without it, the button submits its form. */
  onClick?(): void;
  children?: ComponentChildren;
}

export const Button = ({ look, label, longLabel, onClick, children, ...attributes }: ButtonProps) => (
  <button
    type={onClick ? 'button' : 'submit'}
    class={look}
    aria-label={longLabel}
    title={longLabel}
    {...attributes}
    onClick={() => onClick?.()}
  >
    {label ?? children}
  </button>
);

interface IconProps {
  /** One or more outlines on a square of 20. */
  path: string | string[];
  /** Without it, the icon is hidden from screen readers. */
  label?: string;
}

export const Icon = ({ path, label }: IconProps) => (
  <svg class="icon" viewBox="0 0 20 20" role="img" aria-label={label} aria-hidden={!label}>
    {[path].flat().map((outline) => (
      <path key={outline} d={outline} />
    ))}
  </svg>
);

export const IconButton = ({ path, label, ...button }: ButtonProps & Required<IconProps>) => (
  <Button look="quiet" longLabel={label} {...button}>
    <Icon path={path} />
  </Button>
);

/** Deletes or dismisses what it stands beside. */
export const CrossButton = ({ label, onClick }: { label: string; onClick(): void }) => (
  <Button look="quiet" label="✕" longLabel={label} onClick={onClick} />
);

/** An event handler that runs `action` in place of the browser's default, such as a form's page load. */
export const insteadOfDefault = (action?: () => void) => (event: Event) => {
  event.preventDefault();
  action?.();
};

/** The props by which a control shows a value and reports a new one. */
export interface Bound<Value> {
  value: Value;
  onChange(value: Value): void;
}

/** Returns a function that gives a control the props with which it edits one field of `values`. */
export function binderOf<Values>(values: Values, change: (changes: Partial<Values>) => void) {
  return <Key extends keyof Values>(key: Key): Bound<Values[Key]> => ({
    value: values[key],
    // The result is passed on, because `SettingField` keeps its draft until the change has been made.
    onChange(value) {
      const changes: Partial<Values> = {};
      changes[key] = value;
      return change(changes);
    },
  });
}

interface ChoiceProps<Value> extends Bound<Value> {
  label: string;
  /** Hides the label from all but screen readers. */
  hideLabel?: boolean;
  options: (readonly [value: Value, label: ComponentChildren])[];
  explanation?: string;
  /** `two-by-two` puts the options in two columns, and `levels` in circles on a line. */
  look?: string;
}

/** Options whose values are the keys of `labels`. */
export function optionsOf<Value extends string>(labels: Record<Value, string>): [Value, string][] {
  const options: [Value, string][] = [];
  for (const value in labels) options.push([value, labels[value]]);
  return options;
}

/** A radio group, shown as a segmented control. */
export function Choice<const Value>(props: ChoiceProps<Value>) {
  const { label, hideLabel, options, value, explanation, look = '', onChange } = props;
  const name = useId();
  return (
    <fieldset class="choice">
      <legend class={hideLabel ? 'visually-hidden' : 'label'}>{label}</legend>
      <div class={`segments ${look}`}>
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

interface SelectProps<Value> extends Pick<ChoiceProps<Value>, 'options' | 'value' | 'onChange'> {
  /** Not needed inside a `<label>`. */
  label?: string;
  title?: string;
  look?: string;
}

export function Select<Value extends string | number>(props: SelectProps<Value>) {
  const { options, onChange, label, look, ...select } = props;
  const choose = ({ selectedIndex }: HTMLSelectElement): void => onChange(options[selectedIndex][0]);
  return (
    <select {...select} class={look} aria-label={label} onChange={({ currentTarget }) => choose(currentTarget)}>
      {options.map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </select>
  );
}

export const Switch = ({ label, value, onChange }: Bound<boolean> & { label: string }) => (
  <label class="switch row">
    <input type="checkbox" checked={value} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
    {label}
  </label>
);

interface LabelledProps {
  label: string;
  hideLabel?: boolean;
  children: ComponentChildren;
}

/** Puts a label above a control. */
export const Labelled = ({ label, hideLabel, children }: LabelledProps) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the children hold the control
  <label class="field">
    <span class={hideLabel ? 'visually-hidden' : 'label'}>{label}</span>
    {children}
  </label>
);

interface FieldProps extends Omit<LabelledProps, 'children'> {
  value: string;
  type?: 'text' | 'password' | 'search';
  placeholder?: string;
  maxLength?: number;
  /** The id of a `datalist` that suggests values. */
  list?: string;
  /** Takes the focus when its dialog opens. */
  autofocus?: boolean;
  onInput(value: string): void;
  /** Called on Enter, instead of submitting the form. */
  onEnter?(): void;
}

/** Safari reports the Enter that ends an input method's composition only by this code. */
const COMPOSING = 229;

export const isPlainEnter = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' && !event.isComposing && event.keyCode !== COMPOSING;

export const Field = ({ label, hideLabel, type = 'text', onInput, onEnter, ...input }: FieldProps) => (
  <Labelled label={label} hideLabel={hideLabel}>
    <input
      {...({ type } as { type: 'text' })}
      {...input}
      autocomplete="off"
      spellcheck={false}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
      onKeyDown={(event) => {
        if (!onEnter || !isPlainEnter(event)) return;
        event.preventDefault();
        onEnter();
      }}
    />
  </Labelled>
);

type NumberRange = [min: number, max: number];

/** The message for text that is not a whole number in the range, or '' if it is one. */
function rangeError(typed: string, [min, max]: NumberRange): string {
  const isWhole = /^\d+$/.test(typed);
  if (isWhole && Number(typed) >= min && Number(typed) <= max) return '';
  return t(`Enter a whole number from ${min} to ${max}.`, `请输入 ${min} 到 ${max} 之间的整数。`);
}

interface SettingFieldProps extends Bound<string> {
  label: string;
  /** Accepts only whole numbers in this range. */
  range?: NumberRange;
  maxLength?: number;
}

/** A field for a stored value. Typing edits a draft, which is committed on blur or Enter, or else dropped. */
export function SettingField({ label, value, range, maxLength, onChange }: SettingFieldProps) {
  const [draft, setDraft] = useState<string | null>(null);
  const [error, setError] = useState('');
  const field = useRef<HTMLInputElement>(null);
  const typedIn = (input: HTMLInputElement): string => input.value.normalize(range ? 'NFKC' : 'NFC').trim();
  const errorIn = (input: HTMLInputElement): string => (range ? rangeError(typedIn(input), range) : '');
  async function commit(input: HTMLInputElement): Promise<void> {
    const typed = typedIn(input);
    input.setCustomValidity(errorIn(input));
    setError(input.validationMessage);
    if (!input.validity.valid) return;
    const committed = input.value;
    if (typed) await onChange(typed);
    setDraft((latest) => (latest === committed ? null : latest));
  }
  // On a phone, a tap on a button leaves the focus in the field, so no change is reported.
  function commitIfLeft({ target }: PointerEvent): void {
    const input = field.current;
    if (input && target !== input && !errorIn(input)) void commit(input);
  }
  useListeners(
    ({ signal }) => draft !== null && addEventListener('pointerdown', commitIfLeft, { capture: true, signal }),
  );
  /** An invalid draft is kept if the focus is moving to a submit button, so that it prevents the form's submission. */
  function dropIfInvalid(input: HTMLInputElement, next: EventTarget | null): void {
    const isSubmitting = next instanceof HTMLButtonElement && next.type === 'submit';
    if (input.validity.valid || isSubmitting) return;
    input.setCustomValidity('');
    setDraft(null);
  }
  return (
    <Labelled label={label}>
      <input
        ref={field}
        type="text"
        inputMode={range ? 'numeric' : undefined}
        value={draft ?? value}
        maxLength={maxLength}
        spellcheck={false}
        onInput={({ currentTarget }) => {
          currentTarget.setCustomValidity('');
          setError('');
          setDraft(currentTarget.value);
        }}
        onChange={({ currentTarget }) => draft !== null && commit(currentTarget)}
        onBlur={({ currentTarget, relatedTarget }) => dropIfInvalid(currentTarget, relatedTarget)}
      />
      {error && (
        <span class="error" role="alert">
          {error}
        </span>
      )}
    </Labelled>
  );
}

export const NumberField = ({ value, onChange, ...field }: Bound<number> & { label: string; range: NumberRange }) => (
  <SettingField {...field} value={String(value)} onChange={(typed) => onChange(Number(typed))} />
);

/** A radio group with a row for each option, for labels that hold names and so may be long. */
export function OptionList<const Value>({ label, options, value, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <fieldset class="choice option-list">
      <legend class="label">{label}</legend>
      {options.map(([each, words]) => (
        <label key={String(each)} class="switch row">
          <input type="radio" name={name} checked={each === value} onChange={() => onChange(each)} />
          <bdi class="clipped">{words}</bdi>
        </label>
      ))}
    </fieldset>
  );
}
