import type { Role } from '#shared/teams.ts';
import type { Action, PermissionMode } from '#shared/turns.ts';
import type { Ruling, Workspace } from '../agents/agent.ts';
import { pathWithin } from '../projects/paths.ts';
import { isReadOnlyCommand } from '../agents/read-only-command.ts';

export interface Limits extends Pick<Role, 'writes' | 'commands'> {
  workspace: Workspace;
  mode: PermissionMode;
  /** The step's own document, relative to the project. */
  document?: string;
  /** «Aparte» and one-off jobs: what could write is refused, not asked. */
  sealed?: boolean;
}

/** Editing one of these makes something run later, which «accept edits» must not be enough for. */
const RUNS_LATER = /(^|\/)(\.git|\.claude|\.codex|\.agents|\.husky|\.vscode|\.idea|\.mcp\.json)(\/|$)/i;

/** @param path Relative to the project, with links already followed. Undefined is outside it. */
export function mayWrite(limits: Pick<Limits, 'workspace' | 'writes' | 'document'>, path: string | undefined): boolean {
  if (limits.writes === 'all') return true;
  const document = asDocument(limits.workspace, path);
  return document !== undefined && (limits.writes === 'documents' || document === limits.document);
}

/** A Markdown file's path from `docs/`, which may itself be a link to another folder of the project. */
function asDocument({ cwd }: Workspace, path: string | undefined): string | undefined {
  const docs = pathWithin(cwd, 'docs');
  if (!docs || !path?.startsWith(`${docs}/`) || !/\.md$/i.test(path) || RUNS_LATER.test(path)) return undefined;
  return `docs${path.slice(docs.length)}`;
}

/** A role's limits hold in every mode. The mode only decides what, within them, is asked. */
export function rule(action: Action, limits: Limits): Ruling {
  const unrestricted: Ruling = { verdict: limits.mode === 'all' ? 'allow' : 'default' };
  switch (action.kind) {
    case 'internal':
      return { verdict: 'allow' };
    case 'read':
    case 'search':
    case 'web':
      return unrestricted;
    case 'edit':
      return ruleOnEdit(
        action.files.map(({ path }) => pathWithin(limits.workspace.cwd, path)),
        limits,
      );
    default: {
      if (action.kind === 'command' && isReadOnlyCommand(action.command)) return unrestricted;
      if (limits.sealed)
        return { verdict: 'deny', reason: 'You can only read here. Use your tools for reading and searching.' };
      if (limits.mode === 'all' && (limits.writes === 'all' || limits.commands)) return { verdict: 'allow' };
      return { verdict: limits.writes === 'all' ? 'default' : 'ask' };
    }
  }
}

function ruleOnEdit(paths: (string | undefined)[], limits: Limits): Ruling {
  const { document, writes, mode } = limits;
  const known = paths.length > 0;
  if (known && document && paths.every((path) => asDocument(limits.workspace, path) === document))
    return { verdict: 'allow' };
  if (writes !== 'all' && !(known && paths.every((path) => mayWrite(limits, path)))) {
    const allowed = [writes === 'documents' && 'Markdown files under docs/', document].filter(Boolean).join(' and ');
    return {
      verdict: 'deny',
      reason: `Your role may write ${allowed ? `only ${allowed}` : 'no files'}. Do not try another way.`,
    };
  }
  if (mode === 'all') return { verdict: 'allow' };
  if (mode === 'ask') return { verdict: 'default' };
  return { verdict: known && paths.every((path) => path !== undefined && !RUNS_LATER.test(path)) ? 'allow' : 'ask' };
}
