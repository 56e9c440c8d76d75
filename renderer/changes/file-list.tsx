import {
  MessageSquareText,
  SquareArrowRight,
  SquareDot,
  SquareMinus,
  SquarePlus,
  TriangleAlert,
  Users,
} from 'lucide-react';
import { useEffect, useMemo, useRef, type KeyboardEvent, type ReactNode, type Ref } from 'react';
import { VList, type VListHandle } from 'virtua';
import type { ChangedFile, ChangeSet } from '#shared/changes.ts';
import { changeMessages } from '#shared/messages/changes.ts';
import { LineCounts } from '../diff/file-diff.tsx';
import { useMessages } from '../state/language.ts';
import { Tag } from '../ui/tag.tsx';
import { useComments } from './changes-store.ts';

export const FILE_ROW_HEIGHT = 30;
const LISTED_PATHS = 8;

const MARKS = {
  added: { Icon: SquarePlus, colour: 'text-success' },
  modified: { Icon: SquareDot, colour: 'text-warning' },
  deleted: { Icon: SquareMinus, colour: 'text-danger' },
  renamed: { Icon: SquareArrowRight, colour: 'text-accent' },
};

interface FileListProps {
  /** The list itself takes the focus, since its rows cannot until they have been measured. */
  ref?: Ref<HTMLDivElement>;
  changes: ChangeSet;
  /** The paths that an undo left as they were. */
  kept?: readonly string[];
  /** The file on show beside the list. The arrows then change it. */
  current?: string;
  onOpen: (path: string) => void;
}

export function FileList({ ref, changes, kept, current, onOpen }: FileListProps): ReactNode {
  const t = useMessages(changeMessages);
  const { files } = changes;
  const list = useRef<VListHandle>(null);
  const comments = useComments();
  const [flagged, contested] = useMemo(() => [new Set(changes.flagged), new Set(changes.contested)], [changes]);
  const at = files.findIndex(({ path }) => path === current);
  useEffect(() => {
    if (at !== -1) list.current?.scrollToIndex(at, { align: 'nearest' });
  }, [at]);

  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const index = Number((event.target as HTMLElement).dataset.file ?? at);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = step && files[index + step];
    if (!next) return;
    event.preventDefault();
    event.currentTarget.querySelector<HTMLElement>(`[data-file="${index + step}"]`)?.focus();
    if (current !== undefined) onOpen(next.path);
  };
  const tabStop = Math.max(at, 0);
  return (
    <div
      ref={ref}
      role="group"
      tabIndex={-1}
      aria-label={t.fileList}
      className="min-h-24 flex-1 basis-0 outline-none"
      onKeyDown={onKeyDown}
    >
      <VList ref={list} data={files} itemSize={FILE_ROW_HEIGHT} keepMounted={[tabStop]} className="px-2">
        {(file, index) => (
          <button
            key={file.path}
            type="button"
            data-file={index}
            tabIndex={index === tabStop ? 0 : -1}
            aria-current={index === at}
            className="sidebar-row w-full hover:bg-hover aria-[current=true]:bg-selected"
            onClick={() => onOpen(file.path)}
          >
            <FileLabel file={file}>
              {kept?.includes(file.path) && <Tag>{t.kept}</Tag>}
              {comments.some(({ path }) => path === file.path) && <MessageSquareText className="text-accent" />}
              {contested.has(file.path) && <Mark Icon={Users} label={t.contested} colour="text-muted" />}
              {flagged.has(file.path) && <Mark Icon={TriangleAlert} label={t.flagged} colour="text-warning" />}
            </FileLabel>
          </button>
        )}
      </VList>
    </div>
  );
}

/** The name comes first and the folder gives way, so that a narrow list still tells the files apart. */
export function FileLabel({ file, children }: { file: ChangedFile; children?: ReactNode }): ReactNode {
  const t = useMessages(changeMessages);
  const slash = file.path.lastIndexOf('/');
  return (
    <>
      <Mark {...MARKS[file.status]} label={t.status[file.status]} />{' '}
      <span title={file.path} className="min-w-0 flex-1 truncate text-muted">
        <span className="mr-1 text-ink">{file.path.slice(slash + 1)}</span>{' '}
        {slash !== -1 && <span className="text-xs">{file.path.slice(0, slash)}</span>}
      </span>{' '}
      {children} <LineCounts added={file.added} removed={file.removed} />
    </>
  );
}

function Mark({ Icon, label, colour }: { Icon: typeof Users; label: string; colour: string }): ReactNode {
  return (
    <span role="img" aria-label={label} title={label} className={colour}>
      <Icon />
    </span>
  );
}

/** The files in the way of an undo or a merge. */
export function PathList({ paths }: { paths: readonly string[] }): ReactNode {
  const t = useMessages(changeMessages);
  return (
    <ul className="my-1.5 font-mono text-xs/5">
      {paths.slice(0, LISTED_PATHS).map((path) => (
        <li key={path}>{path}</li>
      ))}
      {paths.length > LISTED_PATHS && (
        <li title={paths.slice(LISTED_PATHS).join('\n')}>{t.andMore(paths.length - LISTED_PATHS)}</li>
      )}
    </ul>
  );
}
