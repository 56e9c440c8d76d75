import type { ReactNode } from 'react';

interface SideListProps {
  title: string;
  /** Beside the title, such as a button that adds an item. */
  action?: ReactNode;
  children: ReactNode;
}

/** The list down the left of a dialog that shows one item at a time. */
export function SideList({ title, action, children }: SideListProps): ReactNode {
  return (
    <div>
      <div className="flex h-7 items-center justify-between pl-2 text-xs font-medium text-muted">
        {title}
        {action}
      </div>
      <ul aria-label={title} className="flex flex-col gap-px">
        {children}
      </ul>
    </div>
  );
}

interface SideListItemProps {
  label: string;
  current: boolean;
  onSelect: () => void;
  /** Marks after the label. */
  children?: ReactNode;
}

export function SideListItem({ label, current, onSelect, children }: SideListItemProps): ReactNode {
  return (
    <li>
      <button
        type="button"
        aria-current={current}
        className="flex h-7.5 w-full items-center gap-1.5 rounded-md px-2 text-left text-soft hover:bg-hover aria-[current=true]:bg-selected aria-[current=true]:text-ink"
        onClick={onSelect}
      >
        <span className="flex-1 truncate">{label}</span>
        {children}
      </button>
    </li>
  );
}
