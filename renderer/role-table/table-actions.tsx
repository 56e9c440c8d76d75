import { RotateCcw, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { roleTableMessages } from '#shared/messages/role-table.ts';
import { useMessages } from '../state/language.ts';
import { Button } from '../ui/button.tsx';

interface TableActionsProps {
  /** False when no row is Claude Code's. */
  canPropose: boolean;
  onPropose: () => void;
  onReset: () => void;
}

export function TableActions({ canPropose, onPropose, onReset }: TableActionsProps): ReactNode {
  const t = useMessages(roleTableMessages);
  return (
    <div className="mr-auto flex gap-2">
      <Button title={t.proposeHint} disabled={!canPropose} onClick={onPropose}>
        <Sparkles className="text-accent" />
        {t.propose}
      </Button>
      <Button variant="ghost" onClick={onReset}>
        <RotateCcw />
        {t.reset}
      </Button>
    </div>
  );
}
