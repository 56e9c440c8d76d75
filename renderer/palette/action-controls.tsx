import type { ComponentProps, ReactNode } from 'react';
import { actionMessages } from '#shared/messages/actions.ts';
import { useMessages } from '../state/language.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { MenuItem } from '../ui/menu.tsx';
import { ACTIONS, type ActionName } from './actions.ts';
import { ShortcutHint } from './shortcut-hint.tsx';

type ActionButtonProps = ComponentProps<typeof Button> & { name: ActionName; iconOnly?: boolean };

export function ActionButton({ name, iconOnly, ...props }: ActionButtonProps): ReactNode {
  const label = useMessages(actionMessages)[name];
  const { Icon, run } = ACTIONS[name];
  return iconOnly ? (
    <IconButton label={label} onClick={run} {...props}>
      <Icon />
    </IconButton>
  ) : (
    <Button onClick={run} {...props}>
      <Icon />
      {label}
    </Button>
  );
}

export function ActionItem({ name }: { name: ActionName }): ReactNode {
  const label = useMessages(actionMessages)[name];
  const { Icon, run, shortcut } = ACTIONS[name];
  return (
    <MenuItem onSelect={run}>
      <Icon />
      <span className="flex-1">{label}</span>
      {shortcut && <ShortcutHint shortcut={shortcut} />}
    </MenuItem>
  );
}
