import type { ReactNode } from 'react';
import { shellMessages } from '#shared/messages/shell.ts';
import { api } from '../connection/api.ts';
import { useCall } from '../connection/use-call.ts';
import { useMessages } from '../state/language.ts';
import { closeDialog } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';

export function HeldChangesDialog(): ReactNode {
  const t = useMessages(shellMessages);
  const projectId = useProject((project) => project.id);
  const changes = useProject((project) => project.heldChanges);
  const { run, busy, problem } = useCall();
  const settle = (accept: boolean): void =>
    run(() => api.projects.settleHeldChanges({ projectId, accept }).then(closeDialog));
  const footer = (
    <>
      <Button disabled={busy} onClick={() => settle(false)}>
        {t.discard}
      </Button>
      <Button variant="primary" disabled={busy} onClick={() => settle(true)}>
        {t.confirm}
      </Button>
    </>
  );
  return (
    <Dialog title={t.heldTitle} description={t.heldHint} size="large" footer={footer} onClose={closeDialog}>
      <div className="flex flex-col gap-3">
        {changes.map(({ path, before, after }) => (
          <section key={path} aria-label={path} tabIndex={0} className="overflow-hidden rounded-lg border">
            <h3 className="border-b bg-hover px-3 py-1.5 font-mono text-xs">{path}</h3>
            <div className="grid grid-cols-2 divide-x">
              <Version label={t.before} text={before} other={after} mark="bg-danger/12" />
              <Version label={t.after} text={after} other={before} mark="bg-success/12" />
            </div>
          </section>
        ))}
        {problem && <Callout tone="problem" notice={problem} />}
      </div>
    </Dialog>
  );
}

interface VersionProps {
  label: string;
  text?: string;
  other?: string;
  /** The class of the lines that `other` lacks. */
  mark: string;
}

function Version({ label, text, other, mark }: VersionProps): ReactNode {
  const t = useMessages(shellMessages);
  const shared = new Set(other?.split(/\r?\n/));
  const lines = text?.trimEnd().split(/\r?\n/);
  return (
    <div role="group" aria-label={label} className="py-2 *:px-3">
      <p className="mb-1 text-xs font-medium text-muted">{label}</p>
      {lines?.map((line, index) => (
        <pre
          key={index}
          className={`min-h-lh text-xs wrap-anywhere whitespace-pre-wrap ${shared.has(line) ? '' : mark}`}
        >
          {line}
        </pre>
      )) ?? <p className="text-muted">{t.noFile}</p>}
    </div>
  );
}
