import { z } from 'zod';
import { type AgentEnvironment, HANDOFF_TOOL, type SessionOptions } from '../agent.ts';
import type { Connection } from './connection.ts';
import { CodexError } from './failures.ts';
import type { Json } from './protocol.ts';
import { threadSettings } from './settings.ts';
import { OPENAI, type ProviderChoice, readUserConfig } from './user-config.ts';

/** A conversation that is loaded in a running Codex, with what its turns hand on to each other. */
export interface Thread {
  readonly id: string;
  readonly connection: Connection;
  readonly options: SessionOptions;
  readonly log: AgentEnvironment['log'];
  /** See `hasStandingRules`. */
  readonly standingRules: boolean;
}

/** Starts or resumes the conversation, and gives its id. */
export async function loadThread(
  connection: Connection,
  { cwd, selection, resume, ephemeral = false }: SessionOptions,
  choice: ProviderChoice,
): Promise<string> {
  await connection.ready;
  // Read afresh, and before any thread exists: starting one already sends a warm-up to its provider.
  const { ownProvider } = await readUserConfig(connection);
  if (ownProvider && !choice) {
    throw CodexError.fromNotice('other', { code: 'codexChooseProvider', name: ownProvider.name });
  }
  const settings = threadSettings(selection, ownProvider && choice === 'own' ? ownProvider.id : OPENAI, cwd);
  const { name, description, input } = HANDOFF_TOOL;
  const handoff = { type: 'function', name, description, inputSchema: z.toJSONSchema(input) as Json } as const;
  const { thread } = resume
    ? await connection.call('thread/resume', { ...settings, threadId: resume, excludeTurns: true })
    : await connection.call('thread/start', { ...settings, ephemeral, dynamicTools: [handoff] });
  return thread.id;
}
