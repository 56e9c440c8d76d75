import { ArrowUp, Folder } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { wizardMessages } from '#shared/messages/wizard.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/field.tsx';
import { pathInside } from './paths.ts';

interface FolderFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function FolderField({ label, value, onChange }: FolderFieldProps): ReactNode {
  const t = useMessages(wizardMessages);
  const { desktop, homeFolder } = useApp((app) => app.host);
  const [browsingFrom, setBrowsingFrom] = useState<string>();
  const browse = async (): Promise<void> => {
    if (desktop) {
      const picked = await api.app.pickFolder({});
      if (picked) onChange(picked);
      return;
    }
    // What is typed may be half a path, or a folder that is yet to be made.
    const typed = value.trim() && (await api.app.listFolders({ folder: value.trim() }).catch(() => undefined));
    setBrowsingFrom(typed ? typed.folder : homeFolder);
  };
  const action = <Button onClick={() => attempt(browse())}>{t.browse}</Button>;
  return (
    <>
      <TextField label={label} value={value} mono action={action} onChange={onChange} />
      {browsingFrom && (
        <FolderBrowser start={browsingFrom} onPick={onChange} onClose={() => setBrowsingFrom(undefined)} />
      )}
    </>
  );
}

function FolderBrowser(props: { start: string; onPick: (folder: string) => void; onClose: () => void }): ReactNode {
  const { start, onPick, onClose } = props;
  const t = useMessages(wizardMessages);
  const { cancel } = useMessages(commonMessages);
  const [{ folder, from }, setPlace] = useState<{ folder: string; from?: string }>({ folder: start });
  const { value: listing, problem, current } = useAnswer(() => api.app.listFolders({ folder }), [folder]);
  const parent = listing ? listing.parent : from;
  const pick = (): void => {
    onPick(folder);
    onClose();
  };
  const footer = (
    <>
      <Button onClick={onClose}>{cancel}</Button>
      <Button variant="primary" disabled={!current || !listing} onClick={pick}>
        {t.chooseFolder}
      </Button>
    </>
  );
  return (
    <Dialog title={t.browserTitle} size="small" footer={footer} onClose={onClose}>
      <div className="mb-2 flex items-center gap-2">
        <IconButton
          label={t.parentFolder}
          variant="secondary"
          disabled={!parent}
          onClick={() => parent && setPlace({ folder: parent })}
        >
          <ArrowUp />
        </IconButton>
        <p aria-live="polite" className="font-mono text-xs wrap-anywhere">
          {folder}
        </p>
      </div>
      <div className="h-72 overflow-y-auto rounded-lg border p-1">
        {problem && <Callout tone="problem" notice={problem} />}
        {listing?.children.length === 0 && <p className="p-2 text-muted">{t.noSubfolders}</p>}
        {listing?.children.map((child) => (
          <button
            key={child}
            type="button"
            className="flex h-7 w-full items-center gap-2 rounded-md px-2 -outline-offset-2 hover:bg-hover"
            onClick={() => setPlace({ folder: pathInside(listing.folder, child), from: listing.folder })}
          >
            <Folder className="text-muted" />
            <span className="truncate">{child}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
