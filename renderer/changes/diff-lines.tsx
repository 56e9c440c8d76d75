import { Fragment, memo, useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { isSamePlace, type DiffHunk, type LineComment, type LinePlace } from '#shared/changes.ts';
import { changeMessages } from '#shared/messages/changes.ts';
import { CODE_LINE_HEIGHT } from '../markdown/code-block.tsx';
import { Deferred } from '../markdown/deferred.tsx';
import { ColouredLine, useHighlight, type Highlighted } from '../markdown/highlight.tsx';
import type { Line } from '../markdown/highlight-worker.ts';
import { codeLanguage } from '../markdown/languages.ts';
import { useMessages } from '../state/language.ts';
import { useComments, useLayout } from './changes-store.ts';
import { partsOf, type Cell, type Part } from './diff-rows.ts';
import { CommentBox } from './comment-box.tsx';

const TINTS = { added: 'bg-success/8', removed: 'bg-danger/8', context: '' };
const TAGS = { added: 'ins', removed: 'del', context: 'span' } as const;
const SIGNS = {
  added: <span className="text-success">+</span>,
  removed: <span className="text-danger">−</span>,
  context: null,
};

/** One file's diff, whose lines take comments. Only what nears the screen is rendered. */
export function DiffLines({ path, hunks }: { path: string; hunks: readonly DiffHunk[] }): ReactNode {
  const layout = useLayout();
  const parts = useMemo(() => partsOf(hunks, layout), [hunks, layout]);
  const comments = useComments();
  const [editing, setEditing] = useState<LinePlace>();
  const last = hunks.at(-1);
  const digits = String(last ? Math.max(last.oldStart + last.oldLines, last.newStart + last.newLines) : 0).length;
  return (
    <div className="code pb-6" onKeyDown={moveBetweenLines}>
      {parts.map((own, index) => (
        <Hunk
          key={index}
          {...{ path, digits, comments, editing }}
          parts={own}
          isFirst={index === 0}
          onEdit={setEditing}
        />
      ))}
    </div>
  );
}

type HunkProps = Omit<RowsProps, 'part' | 'oldColours' | 'newColours'> & { parts: readonly Part[] };

/** Highlighted by itself, since a comment or a string that is open at its end closes in lines that are not shown. */
function Hunk({ parts, isFirst, ...rows }: HunkProps): ReactNode {
  const [oldCode, newCode] = useMemo(
    () => [parts.map(({ code }) => code.old), parts.map(({ code }) => code.new)],
    [parts],
  );
  const language = codeLanguage(rows.path);
  const [oldColours, newColours] = [useHighlight(oldCode, language), useHighlight(newCode, language)];
  return parts.map((part, index) => (
    <Deferred
      key={index}
      eager={isFirst && index === 0}
      text={part.code.new}
      height={part.rows.length * CODE_LINE_HEIGHT}
    >
      <Rows
        {...rows}
        part={part}
        isFirst={isFirst && index === 0}
        oldColours={oldColours[index]}
        newColours={newColours[index]}
      />
    </Deferred>
  ));
}

/** The lines are one tab stop, and the arrows move among them. */
function moveBetweenLines(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const numbers = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-line]')];
  const at = numbers.findIndex((number) => number === event.target);
  if (at === -1) return;
  event.preventDefault();
  numbers[at + step]?.focus();
}

interface RowsProps {
  path: string;
  part: Part;
  isFirst: boolean;
  digits: number;
  oldColours: Highlighted | undefined;
  newColours: Highlighted | undefined;
  comments: readonly LineComment[];
  editing: LinePlace | undefined;
  onEdit: (place: LinePlace | undefined) => void;
}

const Rows = memo(function Rows(props: RowsProps): ReactNode {
  const { path, part, isFirst, digits, oldColours, newColours, comments, editing, onEdit } = props;
  const t = useMessages(changeMessages);
  const placeOf = ({ side, oldNumber, newNumber, text }: Cell): LinePlace => ({
    path,
    side,
    line: newNumber ?? oldNumber ?? 1,
    quote: text,
  });
  const firstCell = isFirst ? part.rows[0]?.findLast(Boolean) : undefined;

  function renderCell(cell: Cell | undefined, column: number, { length }: unknown[]): ReactNode {
    const box = `flex min-w-0 flex-1 basis-0 ${column > 0 ? 'border-l' : ''}`;
    if (!cell) return <div key={column} className={`${box} bg-sunken`} />;
    const both = [cell.oldNumber, cell.newNumber];
    const numbers = (length === 1 ? both : [both[column]]).map((number, index) => (
      <span key={index} style={{ width: `${digits + 2}ch` }}>
        {number}
      </span>
    ));
    const gutter = 'flex shrink-0 items-start pr-1.5 text-right text-xs/5 text-muted select-none';
    const place = placeOf(cell);
    const Text = TAGS[cell.kind];
    const colours = (cell.side === 'old' ? oldColours : newColours)?.lines[cell.index];
    return (
      <div key={column} className={`${box} group ${TINTS[cell.kind]}`}>
        {length > 1 && column === 0 && cell.kind === 'context' ? (
          <span className={gutter}>{numbers}</span>
        ) : (
          <button
            type="button"
            data-line
            tabIndex={cell === firstCell ? 0 : -1}
            aria-label={t.commentOn[place.side](place.line)}
            className={`${gutter} cursor-pointer -outline-offset-2 group-hover:text-accent hover:bg-accent/10`}
            onClick={() => onEdit(place)}
          >
            {numbers}
          </button>
        )}
        <span className="w-5 shrink-0 text-center select-none">{SIGNS[cell.kind]}</span>
        <div className="min-h-5 min-w-0 pr-3">
          <Text className="whitespace-pre-wrap no-underline wrap-anywhere">
            <Code cell={cell} tokens={colours ?? [{ text: cell.text }]} />
          </Text>
          {cell.showsReturn && <span className="ml-1 text-xs text-muted select-none">CR</span>}
          {cell.noNewline && <p className="font-sans text-xs/5 text-muted select-none">{t.noNewline}</p>}
        </div>
      </div>
    );
  }

  function renderComment(cell: Cell | undefined): ReactNode {
    const place = cell && placeOf(cell);
    if (!place) return null;
    const text = comments.find((comment) => isSamePlace(comment, place))?.text;
    const isEditing = editing !== undefined && isSamePlace(editing, place);
    if (!text && !isEditing) return null;
    return <CommentBox key={place.side} comment={{ ...place, text: text ?? '' }} {...{ isEditing, onEdit }} />;
  }

  return (
    <>
      {part.heading !== undefined && (
        <div className="truncate bg-hover px-3 text-xs/6 text-muted select-none">⋯ {part.heading}</div>
      )}
      {part.rows.map((row, index) => (
        <Fragment key={index}>
          <div className="flex">{row.map(renderCell)}</div>
          {[...new Set(row)].map(renderComment)}
        </Fragment>
      ))}
    </>
  );
});

function Code({ cell: { kind, differs }, tokens }: { cell: Cell; tokens: Line }): ReactNode {
  if (!differs) return <ColouredLine line={tokens} />;
  const slice = (start: number, end: number): Line => {
    let at = 0;
    return tokens.flatMap((token) => {
      const text = token.text.slice(Math.max(start - at, 0), Math.max(end - at, 0));
      at += token.text.length;
      return text ? [{ ...token, text }] : [];
    });
  };
  return (
    <>
      <ColouredLine line={slice(0, differs[0])} />
      <span
        className={`rounded-xs ring ${kind === 'added' ? 'bg-success/8 ring-success/30' : 'bg-danger/8 ring-danger/30'} empty:hidden`}
      >
        <ColouredLine line={slice(...differs)} />
      </span>
      <ColouredLine line={slice(differs[1], Infinity)} />
    </>
  );
}
