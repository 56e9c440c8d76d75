import type { Tokens } from 'marked';
import { memo, useMemo, type ReactNode } from 'react';
import { countLines, Deferred } from './deferred.tsx';
import { parse } from './parse.ts';
import { renderRows } from './tokens.tsx';

const ROW_HEIGHT = 32;

interface RowsProps {
  head: string;
  rows: string;
  definitions: string;
}

/**
 * A real table measures every row again when one is added. So each part is a table of its own, and all have the column
 * widths that suit the first.
 */
export function LongTable(props: { head: string; parts: readonly string[]; definitions: string }): ReactNode {
  const { head, parts, definitions } = props;
  const [first = ''] = parts;
  const widths = useMemo(() => columnWidths(parseTable({ head, rows: first, definitions: '' })), [head, first]);
  return (
    <div className="table-frame long">
      {parts.map((rows, index) => (
        <Part
          key={index}
          {...{ head, rows, definitions, widths }}
          first={index === 0}
          last={index === parts.length - 1}
        />
      ))}
    </div>
  );
}

type PartProps = RowsProps & { widths: string[]; first: boolean };

const Part = memo(function Part({ last, ...props }: PartProps & { last: boolean }): ReactNode {
  return (
    <Deferred stateless eager={last} text={props.rows} height={countLines(props.rows) * ROW_HEIGHT}>
      <PartTable {...props} />
    </Deferred>
  );
});

const PartTable = memo(function PartTable({ widths, first, ...source }: PartProps): ReactNode {
  const table = parseTable(source);
  if (!table) return <p>{source.rows}</p>;
  return (
    <table>
      <colgroup>
        {widths.map((width, index) => (
          <col key={index} style={{ width }} />
        ))}
      </colgroup>
      <thead className={first ? undefined : 'sr-only'}>{renderRows([table.header])}</thead>
      <tbody>{renderRows(table.rows)}</tbody>
    </table>
  );
});

function parseTable({ head, rows, definitions }: RowsProps): Tokens.Table | undefined {
  return parse(head + rows, definitions).find((token) => token.type === 'table');
}

function columnWidths(table: Tokens.Table | undefined): string[] {
  if (!table) return [];
  const weights = table.header.map((title, column) => {
    const longest = Math.max(title.text.length, ...table.rows.map((row) => row[column]?.text.length ?? 0));
    return Math.min(longest, 40) + 6;
  });
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => `${(100 * weight) / total}%`);
}
