import { Check, CircleAlert, CircleCheck, CircleDashed, CircleSlash, LoaderCircle, Minus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { jobMessages } from '#shared/messages/jobs.ts';
import type { Job } from '#shared/views.ts';
import { api } from '../connection/api.ts';
import { useMessages, useNoticeText } from '../state/language.ts';
import { openDialog, openPanel } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';
import { Button, IconButton } from '../ui/button.tsx';

const JOB_ICONS: Record<Job['status'], ReactNode> = {
  running: <LoaderCircle className="animate-spin text-accent" />,
  done: <CircleCheck className="text-success" />,
  failed: <CircleAlert className="text-danger" />,
  cancelled: <CircleSlash className="text-muted" />,
};

const FILE_ICONS: Record<Job['files'][number]['status'], ReactNode> = {
  waiting: <CircleDashed className="size-3!" />,
  writing: <CircleDashed className="size-3! animate-pulse text-accent" />,
  written: <Check className="size-3! text-success" />,
  kept: <Minus className="size-3!" />,
};

/** The documentation or the handover being written, file by file. It shows nothing when there is no job. */
export function JobBanner(): ReactNode {
  const t = useMessages(jobMessages);
  const textOf = useNoticeText();
  const projectId = useProject((project) => project.id);
  const job = useProject((project) => project.job);
  if (!job) return null;
  const { kind, status, files, problem } = job;
  const running = status === 'running';
  const finished = files.filter((file) => file.status === 'written' || file.status === 'kept');
  const dismiss = (): void => attempt(api.projects.dismissJob({ projectId }));
  return (
    <div role="status" className="shrink-0 border-b bg-sunken px-4 py-1.5">
      <div className="flex min-h-7 items-center gap-2">
        {JOB_ICONS[status]}
        <p className="flex-1">
          <span className="font-medium">{t.headlines[kind][status]}</span>
          {running && files.length > 1 && (
            <span className="ml-2 text-muted tabular-nums">{t.progress(finished.length, files.length)}</span>
          )}
        </p>
        {status === 'done' && (
          <Button small onClick={() => openPanel('documents', files[0]?.path)}>
            {t.openDocuments}
          </Button>
        )}
        {status === 'failed' && (
          <Button small onClick={() => openDialog(kind === 'handover' ? 'change-team' : 'documentation')}>
            {t.tryAgain}
          </Button>
        )}
        {running ? (
          <Button small onClick={dismiss}>
            {t.stop}
          </Button>
        ) : (
          <IconButton label={t.dismiss} onClick={dismiss}>
            <X />
          </IconButton>
        )}
      </div>
      {problem && <p className="pb-1 pl-6 wrap-anywhere whitespace-pre-line text-soft">{textOf(problem)}</p>}
      <ul aria-label={t.files} className="flex flex-wrap gap-x-4 gap-y-0.5 pb-1 pl-6 text-xs text-muted">
        {(running ? files : finished).map((file) => (
          <li key={file.path} title={t.fileStates[file.status]} className="flex items-center gap-1">
            {FILE_ICONS[file.status]}
            <span className="text-soft">{file.path}</span>{' '}
            <span className={file.status === 'kept' ? '' : 'sr-only'}>{t.fileStates[file.status]}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
