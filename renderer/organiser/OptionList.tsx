import { useId } from 'preact/hooks';

interface OptionListProps<Value> {
  label: string;
  options: (readonly [value: Value, label: string])[];
  value: Value | undefined;
  onChange(value: Value): void;
}

/** A radio group with a row for each option, for labels that hold names and so may be long. */
export function OptionList<const Value>({ label, options, value, onChange }: OptionListProps<Value>) {
  const name = useId();
  return (
    <fieldset class="choice option-list">
      <legend class="label">{label}</legend>
      {options.map(([each, words]) => (
        <label key={String(each)} class="switch">
          <input type="radio" name={name} checked={each === value} onChange={() => onChange(each)} />
          <bdi class="clipped">{words}</bdi>
        </label>
      ))}
    </fieldset>
  );
}
