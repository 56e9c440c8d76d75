import { columnVisibilityFeature, createColumnHelper, tableFeatures, useTable } from '@tanstack/react-table';
import type { ReactNode } from 'react';
import { commonMessages } from '#shared/messages/common.ts';
import { roleTableMessages } from '#shared/messages/role-table.ts';
import { useMessages } from '../state/language.ts';
import { AgentCell, EffortCell, ModelCell, RoleCell, RowNotices, type RoleLine } from './role-cells.tsx';

function Heading({ of }: { of: 'role' | 'agent' | 'model' | 'effort' }): ReactNode {
  return useMessages(commonMessages)[of];
}

function NoticesHeading(): ReactNode {
  return <span className="sr-only">{useMessages(roleTableMessages).notices}</span>;
}

const features = tableFeatures({ columnVisibilityFeature });
const column = createColumnHelper<typeof features, RoleLine>();
const columns = column.columns([
  column.display({
    id: 'role',
    header: () => <Heading of="role" />,
    cell: ({ row, table }) => (
      <RoleCell role={row.original.role} index={row.index} narrow={table.getIsAllColumnsVisible()} />
    ),
  }),
  column.display({
    id: 'agent',
    header: () => <Heading of="agent" />,
    cell: ({ row }) => <AgentCell line={row.original} />,
  }),
  column.display({
    id: 'model',
    header: () => <Heading of="model" />,
    cell: ({ row }) => <ModelCell line={row.original} />,
  }),
  column.display({
    id: 'effort',
    header: () => <Heading of="effort" />,
    cell: ({ row }) => <EffortCell line={row.original} />,
  }),
  column.display({
    id: 'notices',
    header: NoticesHeading,
    cell: ({ row }) => <RowNotices notices={row.original.notices} />,
  }),
]);

/** Each row is a grid, so that its notices are a cell of that row and still get a line of their own. */
const cellClass = (id: string): string => (id === 'notices' ? 'col-span-full p-0 pl-8.5' : 'min-w-0 p-0');

/** The line that runs from each role's mark to the next one's. */
const TRACK =
  'relative before:absolute before:-inset-y-px before:left-[25.5px] before:w-px before:bg-line-strong first:before:top-7 last:before:h-7 only:before:hidden';

interface RoleTableProps {
  label: string;
  lines: RoleLine[];
  showAgent: boolean;
}

export function RoleTable({ label, lines, showAgent }: RoleTableProps): ReactNode {
  const table = useTable({
    features,
    columns,
    data: lines,
    getRowId: (line) => line.role.id,
    state: { columnVisibility: { agent: showAgent } },
  });
  const widths = showAgent ? 'grid-cols-[180fr_218fr_232fr_130fr]' : 'grid-cols-[9fr_7fr_4fr]';
  const grid = `grid items-center gap-x-2 px-3.5 text-left ${widths}`;
  return (
    <table aria-label={label} className="block overflow-hidden rounded-lg border">
      <thead className="block bg-hover/70 text-xs text-muted">
        {table.getHeaderGroups().map((group) => (
          <tr key={group.id} className={`${grid} py-2`}>
            {group.headers.map((header) => (
              <th key={header.id} scope="col" className={`font-medium ${cellClass(header.column.id)}`}>
                <table.FlexRender header={header} />
              </th>
            ))}
          </tr>
        ))}
      </thead>
      <tbody className="block">
        {table.getRowModel().rows.map((row) => (
          <tr key={row.id} className={`${grid} border-t py-3 ${TRACK}`}>
            {row.getVisibleCells().map((cell) => (
              <td key={cell.id} className={cellClass(cell.column.id)}>
                <table.FlexRender cell={cell} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
