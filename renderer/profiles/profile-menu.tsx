import { Check, ChevronDown, Layers, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { profileMessages } from '#shared/messages/profiles.ts';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { openDialog } from '../state/navigation-store.ts';
import { attempt } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu.tsx';
import { Tag } from '../ui/tag.tsx';
import { useProfileInForce, useProfileLabel } from './profile-name.ts';
import { useApplyProfile } from './use-apply-profile.tsx';

export function ProfileMenu(): ReactNode {
  const t = useMessages(profileMessages);
  const profiles = useApp((app) => app.profiles);
  const inForce = useProfileInForce();
  const labelOf = useProfileLabel();
  const { apply, question } = useApplyProfile();
  const label = inForce ? t.inForce(inForce.label, t.sources[inForce.source]) : t.none;
  const trigger = (
    <Button variant="ghost" small aria-label={label} title={label} className="min-w-0 shrink! font-normal">
      <Layers />
      <span className={`max-w-36 truncate ${inForce ? '' : '@max-3xl:hidden'}`}>{inForce?.label ?? t.none}</span>
      {inForce && (
        <span className="contents @max-3xl:hidden">
          <Tag>{t.sources[inForce.source]}</Tag>
        </span>
      )}
      <ChevronDown className="size-3.5 text-muted" />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        {profiles.map(({ name, problems }) => (
          <MenuItem key={name} onSelect={() => attempt(apply(name))}>
            <span className="flex-1 truncate">{labelOf(name)}</span>
            {problems.length > 0 && <TriangleAlert role="img" aria-label={t.hasProblems} className="text-warning" />}
            <Check className={name === inForce?.name ? 'text-accent' : 'invisible'} />
          </MenuItem>
        ))}
        {profiles.length > 0 && <MenuSeparator />}
        {inForce?.source === 'chat' && <MenuItem onSelect={() => attempt(apply(null))}>{t.takeOff}</MenuItem>}
        <MenuItem onSelect={() => openDialog('profiles')}>{t.manage}</MenuItem>
        <MenuItem onSelect={() => openDialog('routing')}>{t.effectiveRouting}</MenuItem>
      </Menu>
      {question}
    </>
  );
}
