import { ChevronDown, type LucideIcon } from 'lucide-react';
import { Suspense, type ComponentProps, type ReactNode, type Ref } from 'react';
import { later } from './later.ts';
import type { MenuProps } from './MenuPopup.tsx';
import './controls.css';

interface IconButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
}

export function IconButton({ icon: Icon, label, ...rest }: IconButtonProps): ReactNode {
  return (
    <button className="icon-button" aria-label={label} title={label} {...rest}>
      <Icon size={16} aria-hidden />
    </button>
  );
}

interface FilePickerProps {
  readonly ref: Ref<HTMLInputElement>;
  readonly onPick: (file: File | undefined) => void;
}

/** Hidden, and opened by a click on `ref`. It forgets its file, so that the same one can be picked again. */
export function FilePicker({ ref, onPick }: FilePickerProps): ReactNode {
  return (
    <input
      ref={ref}
      type="file"
      hidden
      onClick={({ currentTarget }) => (currentTarget.value = '')}
      onChange={({ target }) => onPick(target.files?.[0])}
    />
  );
}

interface Option<Value> {
  readonly value: Value;
  readonly label: string;
}

interface ChoiceProps<Value> {
  readonly label: string;
  readonly options: readonly Option<Value>[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

/** A few buttons of which one is pressed. */
export function Switch<Value extends string>({
  label,
  options,
  value,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <fieldset className="segments" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}

/** A native list under text that is only as wide as the chosen option. */
export function Select<Value extends string | number>({
  label,
  options,
  value,
  onChange,
  className = '',
}: ChoiceProps<Value> & { readonly className?: string }): ReactNode {
  const chosen = options.findIndex((option) => option.value === value);
  return (
    <span className={`select ${className}`}>
      <span aria-hidden>{options[chosen]?.label}</span>
      <ChevronDown size={13} aria-hidden />
      <select
        aria-label={label}
        value={String(value)}
        onChange={({ target }) => onChange(options[target.selectedIndex].value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </span>
  );
}

const MenuPopup = later(async () => (await import('./MenuPopup.tsx')).MenuPopup);

export function Menu(props: MenuProps): ReactNode {
  return (
    <Suspense fallback={props.children}>
      <MenuPopup {...props} />
    </Suspense>
  );
}
