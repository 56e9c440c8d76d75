import { CLAUDE, CODEX, type AgentState, type AgentStatus } from '#shared/agents.ts';

type Remedy = 'install' | 'update' | 'signIn';

const COMMANDS = new Map<string, Record<Remedy, string>>([
  [
    CLAUDE,
    { install: 'npm install -g @anthropic-ai/claude-code', update: 'claude update', signIn: 'claude auth login' },
  ],
  [
    CODEX,
    { install: 'npm install -g @openai/codex', update: 'npm install -g @openai/codex@latest', signIn: 'codex login' },
  ],
]);

const REMEDIES: Partial<Record<AgentState, Remedy>> = {
  missing: 'install',
  outdated: 'update',
  'signed-out': 'signIn',
};

export function isProgram({ id }: AgentStatus): boolean {
  return COMMANDS.has(id);
}

/** What to run in a terminal for an agent that cannot answer. */
export function remedyFor({ id, state, location = '' }: AgentStatus): { kind: Remedy; command: string } | undefined {
  const kind = REMEDIES[state];
  const command = kind && COMMANDS.get(id)?.[kind];
  if (!kind || !command) return undefined;
  // A checkout's own copy is on nobody's PATH.
  if (kind !== 'signIn' || !/node_modules[/\\]\.bin[/\\]/.test(location)) return { kind, command };
  const isPlain = /^(?:[\w./-]+|[A-Z]:[\w.\\-]+)$/.test(location);
  const program = isPlain ? location : `'${location.replaceAll("'", String.raw`'\''`)}'`;
  return { kind, command: program + command.slice(command.indexOf(' ')) };
}
