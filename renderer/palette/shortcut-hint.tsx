import type { ReactNode } from 'react';
import type { Shortcut } from './actions.ts';
import { shortcutText } from './shortcuts.ts';

export function ShortcutHint({ shortcut }: { shortcut: Shortcut }): ReactNode {
  return (
    <kbd aria-hidden className="shrink-0 font-sans text-xs text-muted">
      {shortcutText(shortcut)}
    </kbd>
  );
}
