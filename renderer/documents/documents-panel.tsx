import { ChevronRight, FileText } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { documentMessages, flowMessages } from '#shared/messages/flow.ts';
import type { Notice } from '#shared/notices/notice.ts';
import type { DocumentInfo } from '#shared/views.ts';
import { api } from '../connection/api.ts';
import { watch } from '../connection/watch.ts';
import { ActionButton } from '../palette/action-controls.tsx';
import { useChat } from '../state/chat-store.ts';
import { useLanguage, useMessages } from '../state/language.ts';
import { openPanel, useNavigation } from '../state/navigation-store.ts';
import { useProject } from '../state/project-store.ts';
import { Callout } from '../ui/callout.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { DocumentReader } from './document-reader.tsx';
import { baseName, groupDocuments, type DocumentGroup } from './group-documents.ts';

export function DocumentsPanel(): ReactNode {
  const t = useMessages(documentMessages);
  const common = useMessages(commonMessages);
  const chatId = useChat((chat) => chat.id);
  const sprintFolder = useChat((chat) => chat.flow.folder);
  const steps = useProject((project) => project.team.steps);
  const reading = useNavigation((navigation) => navigation.panelSubject);
  const [{ documents, problem }, setListing] = useState<{ documents?: DocumentInfo[]; problem?: Notice }>({});
  useEffect(
    () =>
      watch(
        (options) => api.documents.watch({ chatId }, options),
        (next) => setListing({ documents: next }),
        (notice) => setListing({ problem: notice }),
      ),
    [chatId],
  );

  if (reading) {
    const modifiedAt = documents?.find(({ path }) => path === reading)?.modifiedAt;
    return <DocumentReader key={reading} path={reading} modifiedAt={modifiedAt} />;
  }
  if (problem) return <Callout tone="problem" notice={problem} className="m-4" />;
  if (!documents) return <p className="p-4 text-muted">{common.loading}</p>;
  if (documents.length === 0) {
    return (
      <EmptyState icon={<FileText />} title={t.emptyTitle} hint={t.emptyHint}>
        <ActionButton name="documentation" />
      </EmptyState>
    );
  }
  const order = steps.map((step) => step.document);
  return (
    <div className="flex flex-col gap-2 p-2 pt-3">
      {groupDocuments(documents, sprintFolder, order).map((group, index) => (
        <Group key={group.folder ?? ''} {...group} open={index === 0 || !group.folder} />
      ))}
      <ActionButton small variant="ghost" name="documentation" className="justify-start" />
    </div>
  );
}

function Group({ folder, documents, open }: DocumentGroup & { open: boolean }): ReactNode {
  const t = useMessages(documentMessages);
  const { sprint } = useMessages(flowMessages);
  const when = new Intl.DateTimeFormat(useLanguage(), {
    day: 'numeric',
    month: 'short',
    hour: 'numeric',
    minute: '2-digit',
  });
  return (
    <details open={open} className="group">
      <summary className="sidebar-row section-title cursor-default hover:bg-hover">
        <ChevronRight className="transition-transform group-open:rotate-90" />
        {folder ? sprint(baseName(folder)) : t.project}
      </summary>
      <ul>
        {documents.map(({ path, modifiedAt }) => (
          <li key={path}>
            <button
              type="button"
              title={path}
              className="sidebar-row w-full hover:bg-hover"
              onClick={() => openPanel('documents', path)}
            >
              <FileText className="text-muted" />
              <span className="flex-1 truncate text-ink">{folder ? path.slice(folder.length + 1) : path}</span>
              <time className="shrink-0 text-xs text-muted">{when.format(modifiedAt)}</time>
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
