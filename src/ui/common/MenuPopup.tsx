import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';

interface MenuItem {
  readonly label: string;
  readonly onSelect: () => void;
}

export interface MenuProps {
  /** The button that opens it. */
  readonly children: ReactNode;
  /** A line is drawn between groups. */
  readonly groups: readonly (readonly MenuItem[])[];
}

export function MenuPopup({ children, groups }: MenuProps): ReactNode {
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
