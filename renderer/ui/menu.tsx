import { Menu as Base } from '@base-ui/react/menu';
import { Check } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Option } from './select.tsx';
import { usePopupContainer } from './use-popup-container.ts';

interface MenuProps {
  /** A `Button` or an `IconButton`. */
  trigger: ReactElement;
  align?: 'start' | 'end';
  children: ReactNode;
}

export function Menu({ trigger, align = 'start', children }: MenuProps): ReactNode {
  const [container, triggerRef] = usePopupContainer();
  return (
    <Base.Root>
      <Base.Trigger ref={triggerRef} render={trigger} />
      <Base.Portal container={container}>
        <Base.Positioner align={align} sideOffset={4} className="z-10">
          <Base.Popup className="popup max-w-90 min-w-48">{children}</Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

interface MenuItemProps {
  onSelect: () => void;
  disabled?: boolean;
  danger?: boolean;
  children: ReactNode;
}

export function MenuItem({ onSelect, disabled, danger, children }: MenuItemProps): ReactNode {
  return (
    <Base.Item className={`popup-item ${danger ? 'text-danger' : ''}`} disabled={disabled} onClick={onSelect}>
      {children}
    </Base.Item>
  );
}

export function MenuSeparator(): ReactNode {
  return <Base.Separator className="-mx-1 my-1 border-t" />;
}

interface MenuChoicesProps {
  label: string;
  value: string;
  options: readonly Option[];
  onChange: (value: string) => void;
}

export function MenuChoices({ label, value, options, onChange }: MenuChoicesProps): ReactNode {
  return (
    <Base.Group>
      <Base.GroupLabel className="px-2 py-1 text-xs font-medium text-muted">{label}</Base.GroupLabel>
      <Base.RadioGroup value={value} onValueChange={onChange}>
        {options.map((option) => (
          <Base.RadioItem
            key={option.value}
            closeOnClick
            value={option.value}
            disabled={option.disabled}
            className="popup-item"
          >
            <span className="flex-1 truncate">{option.label}</span>
            {option.hint && <span className="text-xs text-muted">{option.hint}</span>}
            <Check className={option.value === value ? 'text-accent' : 'invisible'} />
          </Base.RadioItem>
        ))}
      </Base.RadioGroup>
    </Base.Group>
  );
}
