import { resolve } from 'node:path';
import { CLAUDE, CODEX, agentName } from '#shared/agents.ts';
import { own } from '#shared/routing/route.ts';
import type { RoleLabel } from '#shared/transcript.ts';
import type { PermissionMode } from '#shared/turns.ts';
import type { ChatView } from '#shared/views.ts';
import { normalizeBaseUrl } from '../../agents/local/base-url.ts';
import type { Host } from '../../host.ts';
import { shellWord, t } from '../output.ts';

export interface RunOptions {
  continue?: boolean;
  chat?: string;
  role?: string;
  yes?: boolean;
  permissions?: PermissionMode;
  json?: boolean;
  name?: string;
  provider?: string;
  model?: string;
  effort?: string;
  baseUrl?: string;
  providersConfig?: string;
  contextWindow?: number;
  thinking?: 'on' | 'off';
}

/** The flags that hold for this process alone. A server given by its URL goes by its host, which no saved name can be. */
export function overridesOf(options: RunOptions): NonNullable<Host['overrides']> {
  const { model, providersConfig, contextWindow, thinking, permissions } = options;
  const baseUrl = options.baseUrl === undefined ? undefined : normalizeBaseUrl(options.baseUrl);
  return {
    provider: baseUrl === undefined ? undefined : { name: `@${new URL(baseUrl).host}`, baseUrl, model },
    providersFile: providersConfig && resolve(providersConfig),
    contextLimit: contextWindow,
    thinking: thinking && thinking === 'on',
    mode: permissions,
  };
}

/** The command that goes on with this chat, with the flags that the chat does not keep. */
export function continuation(folder: string, options: RunOptions): string {
  const flags = Object.entries({
    '-C': folder === '.' ? undefined : folder,
    '--chat': options.chat,
    '--base-url': options.baseUrl,
    '--providers-config': options.providersConfig,
    '--context-window': options.contextWindow,
    '--thinking': options.thinking,
  }).flatMap(([flag, value]) => (value === undefined ? [] : [flag, shellWord(String(value))]));
  return ['relevo run', ...(options.chat ? [] : ['--continue']), ...flags].join(' ');
}

/** The flags set the chat's top bar, which a row, a profile and the team outrank. */
export function overriddenFlags(options: RunOptions, chat: ChatView, role: RoleLabel): string[] {
  const route = chat.routes.find((candidate) => candidate.role === role.id);
  if (!route) return [];
  const { layers } = route;
  const agent = agentName(route.agent);
  const onChatAgent = route.agent === chat.agent;
  const asked = own(chat.topBar, chat.agent);
  const isProvider = route.agent !== CLAUDE && route.agent !== CODEX;
  const agentFlag = (options.baseUrl && '--base-url') ?? (options.provider && '--provider');
  return [
    agentFlag && !onChatAgent && t.overridden(agentFlag, role.name, agent, layers.agent),
    options.model &&
      route.model !== asked?.model &&
      t.overridden('--model', role.name, route.model ?? agent, onChatAgent ? layers.model : layers.agent),
    options.effort &&
      route.effort !== asked?.effort &&
      t.overridden('--effort', role.name, route.effort, layers.effort),
    options.contextWindow && !isProvider && t.providersOnly('--context-window', role.name, agent),
    options.thinking && !isProvider && t.providersOnly('--thinking', role.name, agent),
  ].flatMap((sentence) => sentence || []);
}
