import { Asterisk, Server, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { CLAUDE, CODEX, type AgentId } from '#shared/agents.ts';

export function AgentIcon({ agent }: { agent: AgentId }): ReactNode {
  if (agent === CLAUDE) return <Asterisk className="scale-130 text-role-4" />;
  return agent === CODEX ? <SquareTerminal className="text-role-2" /> : <Server className="text-role-3" />;
}
