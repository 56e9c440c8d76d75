import { Select as Base } from '@base-ui/react/select';
import { Check, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePopupContainer } from './use-popup-container.ts';

export interface Option<Value extends string = string> {
  value: Value;
  label: string;
  /** Shown under the label, in the list only. */
  hint?: string;
  disabled?: boolean;
}

interface SelectProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly Option<Value>[];
  onChange: (value: Value) => void;
  disabled?: boolean;
  /** No border, for a bar. */
  quiet?: boolean;
  icon?: ReactNode;
  className?: string;
}

export function Select<Value extends string>(props: SelectProps<Value>): ReactNode {
  const { label, value, options, onChange, disabled, quiet, icon, className = '' } = props;
  const [container, triggerRef] = usePopupContainer();
  const shown = options.find((option) => option.value === value)?.label ?? value;
  const look = quiet ? 'h-7 rounded-md px-2 text-soft hover:bg-hover aria-expanded:bg-selected' : 'control h-8';
  return (
    <Base.Root value={value} disabled={disabled} onValueChange={(next) => next !== null && onChange(next)}>
      <Base.Trigger
        ref={triggerRef}
        aria-label={label}
        className={`flex min-w-0 items-center gap-1.5 text-left ${look} ${className}`}
      >
        {icon}
        <span title={shown} className="flex-1 truncate">
          {shown}
        </span>
        <ChevronDown className="size-3.5 text-muted" />
      </Base.Trigger>
      <Base.Portal container={container}>
        <Base.Positioner alignItemWithTrigger={false} align="start" sideOffset={4} className="z-10">
          <Base.Popup className="popup max-w-100 min-w-(--anchor-width)">
            <Base.List aria-label={label}>
              {options.map((option) => (
                <Base.Item key={option.value} value={option.value} disabled={option.disabled} className="popup-item">
                  <div className="flex-1">
                    <Base.ItemText>{option.label}</Base.ItemText>
                    {option.hint && <div className="text-xs text-muted">{option.hint}</div>}
                  </div>
                  <Check className={option.value === value ? 'text-accent' : 'invisible'} />
                </Base.Item>
              ))}
            </Base.List>
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
