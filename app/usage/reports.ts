import type { TextFile } from '#shared/contract/procedure.ts';
import type { UsageGroup, UsageRow } from '#shared/views.ts';
import type { Database } from '../storage/database.ts';

const ROWS = 200;

interface Scope {
  projectId: string;
  chatId?: string;
}

const FROM = `FROM turns LEFT JOIN chats ON chats.id = turns.chat_id
  LEFT JOIN sprint_folders AS folders ON folders.chat_id = turns.chat_id AND folders.sprint = turns.sprint
  WHERE turns.project_id = ? AND coalesce(? = turns.chat_id, ? IS NULL)`;

const SPRINT_LABEL = `CASE WHEN turns.sprint IS NULL THEN '—'
  ELSE printf('%02d', coalesce(folders.number, turns.sprint)) || coalesce(' · ' || nullif(title, ''), '') END`;
const BY_SIZE = 'sum(input + output + cache_write) DESC';

const GROUPS: Record<UsageGroup, { key: string; label: string; role: string; order: string }> = {
  role: { key: 'role', label: 'role_name', role: 'role', order: BY_SIZE },
  model: { key: "agent || '/' || model", label: 'model', role: 'NULL', order: BY_SIZE },
  sprint: {
    key: "coalesce(turns.chat_id || '/' || turns.sprint, '')",
    label: SPRINT_LABEL,
    role: 'NULL',
    order: 'startedAt DESC',
  },
  turn: { key: 'turns.id', label: "role_name || ' · ' || model", role: 'role', order: 'startedAt DESC' },
};

export function usageReport(database: Database, { projectId, chatId }: Scope, groupBy: UsageGroup): UsageRow[] {
  const { key, label, role, order } = GROUPS[groupBy];
  type Row = Omit<UsageRow, 'role' | 'cost'> & { role: string | null; cost: number | null };
  const rows = database.all<Row>(
    `SELECT ${key} AS key, ${label} AS label, ${role} AS role, min(started_at) AS startedAt, count(*) AS turns,
       sum(milliseconds) AS milliseconds, sum(input) AS input, sum(output) AS output, sum(cache_read) AS cacheRead,
       sum(cache_write) AS cacheWrite, sum(cost) AS cost, max(subscription AND cost IS NOT NULL) AS costIsEquivalent,
       max(cost IS NULL AND input + output > 0) AS costIsPartial
     ${FROM} GROUP BY 1 ORDER BY ${order} LIMIT ${ROWS}`,
    projectId,
    chatId ?? null,
    chatId ?? null,
  );
  return rows.map((row) => ({
    ...row,
    role: row.role ?? undefined,
    cost: row.cost ?? undefined,
    costIsEquivalent: Boolean(row.costIsEquivalent),
    costIsPartial: Boolean(row.costIsPartial),
  }));
}

const COLUMNS = {
  started_at: "strftime('%Y-%m-%dT%H:%M:%SZ', started_at / 1000, 'unixepoch')",
  chat: 'title',
  sprint: 'coalesce(folders.number, turns.sprint)',
  role: 'role_name',
  agent: 'agent',
  model: 'model',
  effort: 'effort',
  seconds: 'milliseconds / 1000.0',
  input_tokens: 'input',
  output_tokens: 'output',
  cache_read_tokens: 'cache_read',
  cache_write_tokens: 'cache_write',
  cost_usd: 'round(cost, 6)',
  cost_kind: "CASE WHEN cost IS NULL THEN NULL WHEN subscription THEN 'api-equivalent' ELSE 'reported' END",
};

export function usageCsv(database: Database, { projectId, chatId }: Scope): TextFile {
  const selected = Object.entries(COLUMNS).map(([name, value]) => `${value} AS "${name}"`);
  type Row = Record<string, string | number | null>;
  const rows = database.all<Row>(
    `SELECT ${selected.join(', ')} ${FROM} ORDER BY turns.started_at`,
    projectId,
    chatId ?? null,
    chatId ?? null,
  );
  const lines = [Object.keys(COLUMNS), ...rows.map((row) => Object.values(row))].map((cells) =>
    cells.map(csvCell).join(','),
  );
  // Without the byte order mark, Excel reads accents as another encoding.
  return { name: 'relevo-usage.csv', text: `\uFEFF${lines.join('\r\n')}\r\n` };
}

/** A spreadsheet would run a title that starts like a formula. */
function csvCell(value: string | number | null): string {
  if (typeof value !== 'string') return String(value ?? '');
  const text = /^[\s=+\-@]/.test(value) ? `'${value}` : value;
  return /[",;\r\n\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
