import { Tabs as Base } from '@base-ui/react/tabs';
import type { ReactNode } from 'react';

interface TabsProps<Value extends string> {
  label: string;
  value: Value;
  tabs: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
  /** Fills its container, and scrolls the content under the tabs. The content brings its own padding. */
  fill?: boolean;
  /** The content of the chosen tab. */
  children: ReactNode;
}

export function Tabs<Value extends string>(props: TabsProps<Value>): ReactNode {
  const { label, value, tabs, onChange, fill, children } = props;
  return (
    <Base.Root value={value} onValueChange={onChange} className={fill ? 'flex min-h-0 min-w-0 flex-1 flex-col' : ''}>
      <Base.List activateOnFocus aria-label={label} className={`flex shrink-0 gap-4 border-b ${fill ? 'px-4' : ''}`}>
        {tabs.map((tab) => (
          <Base.Tab
            key={tab.value}
            value={tab.value}
            className="group -mb-px h-9 border-b-2 border-transparent font-medium whitespace-nowrap text-muted outline-none hover:text-ink aria-selected:border-ink aria-selected:text-ink"
          >
            <span className="rounded-xs outline-offset-3 outline-accent group-focus-visible:outline-2">
              {tab.label}
            </span>
          </Base.Tab>
        ))}
      </Base.List>
      <Base.Panel
        key={value}
        value={value}
        className={`-outline-offset-2 ${fill ? 'relative flex min-h-0 flex-1 flex-col overflow-y-auto' : 'pt-3'}`}
      >
        {children}
      </Base.Panel>
    </Base.Root>
  );
}
