import { LoaderCircle, Sparkles } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Selection } from '#shared/contract/procedure.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { teamEditorMessages } from '#shared/messages/team-editor.ts';
import { useCall } from '../connection/use-call.ts';
import { SelectionPicker, useSelection, type Picked } from '../models/selection-picker.tsx';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useProject } from '../state/project-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/field.tsx';
import type { Kind } from './subject.ts';

interface DrafterProps {
  kind: Kind;
  /** Asks for the draft and puts it in the form. */
  draft: (
    request: { projectId: string; description: string; selection: Selection },
    options: { signal: AbortSignal },
  ) => Promise<void>;
}

/** The description outlives the dialog, so that a draft that missed the mark can be asked for again. */
export function Drafter({ kind, draft }: DrafterProps): ReactNode {
  const t = useMessages(teamEditorMessages);
  const { cancel } = useMessages(commonMessages);
  const projectId = useProject((project) => project.id);
  const [open, setOpen] = useState(false);
  const [description, setDescription] = useState('');
  const [picked, setPicked] = useState<Picked>({ agent: useChat((chat) => chat.agent) });
  const selection = useSelection(picked);
  const { run, busy, problem } = useCall();
  const controller = useRef<AbortController>(undefined);
  const stop = (): void => controller.current?.abort();
  const close = (): void => {
    stop();
    setOpen(false);
  };

  useEffect(() => stop, []);

  const start = async (): Promise<void> => {
    if (!selection) return;
    const { signal } = (controller.current = new AbortController());
    try {
      await draft({ projectId, description, selection }, { signal });
      setOpen(false);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };

  const footer = (
    <>
      <p role="status" className="flex flex-1 items-center gap-2 text-muted">
        {busy && <LoaderCircle className="animate-spin" />}
        {busy && t.drafting}
      </p>
      <Button onClick={busy ? stop : close}>{busy ? t.stopDrafting : cancel}</Button>
      <Button variant="primary" disabled={busy || !selection || !description.trim()} onClick={() => run(start)}>
        {t.draft}
      </Button>
    </>
  );
  return (
    <div className="flex items-center gap-2 rounded-lg border border-dashed border-line-strong py-2 pr-2 pl-3">
      <Sparkles className="text-accent" />
      <p className="flex-1 text-soft">{t.draftOffer}</p>
      <Button small onClick={() => setOpen(true)}>
        {t.draftOpen}
      </Button>
      {open && (
        <Dialog title={t.draftTitles[kind]} description={t.draftHint} footer={footer} onClose={close}>
          <div className="flex flex-col gap-3.5">
            <TextField
              label={t.draftQuestion}
              value={description}
              rows={4}
              placeholder={t.draftExamples[kind]}
              onChange={setDescription}
            />
            <SelectionPicker value={picked} onChange={setPicked} />
            {problem && <Callout tone="problem" notice={problem} />}
          </div>
        </Dialog>
      )}
    </div>
  );
}
