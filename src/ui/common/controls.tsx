import { ChevronDown, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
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

export interface MenuItem {
  readonly label: string;
  readonly onSelect: () => void;
}

interface MenuProps {
  /** The button that opens it. */
  readonly children: ReactNode;
  /** A line is drawn between groups. */
  readonly groups: readonly (readonly MenuItem[])[];
}

export function Menu({ children, groups }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Content className="popover menu" align="end" sideOffset={4} collisionPadding={8}>
        {groups.map((items, index) => (
          <DropdownMenu.Group key={index}>
            {items.map(({ label, onSelect }) => (
              <DropdownMenu.Item key={label} className="menu-item" onSelect={onSelect}>
                {label}
              </DropdownMenu.Item>
            ))}
          </DropdownMenu.Group>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
