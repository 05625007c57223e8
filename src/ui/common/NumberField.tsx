import { useState, type ReactNode } from 'react';

interface NumberFieldProps {
  readonly label: string;
  /** For assistive technology, where `label` is short for it. */
  readonly name?: string;
  readonly unit?: string;
  readonly value: number | undefined;
  readonly min: number;
  readonly onChange: (value: number) => void;
}

const LARGEST = 1e9;

/** Reports each valid number as it is typed, and leaves half-typed text alone. */
export function NumberField({ label, name, unit, value, min, onChange }: NumberFieldProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const onInput = ({ value: text, valueAsNumber: number }: HTMLInputElement): void => {
    setDraft(text);
    if (number >= min && number <= LARGEST) onChange(number);
  };
  const text = draft ?? String(value ?? '');
  return (
    <label className="number-field">
      {label}
      <input
        className="field"
        type="number"
        aria-label={name}
        min={min}
        step="any"
        style={{ width: 36 + 9 * Math.max(2, text.length) }}
        value={text}
        onChange={({ target }) => onInput(target)}
        onBlur={() => setDraft(undefined)}
      />
      {unit && <span aria-hidden>{unit}</span>}
    </label>
  );
}
