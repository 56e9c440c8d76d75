import { LIMITS } from '#shared/limits.ts';
import type { Action } from '#shared/turns.ts';
import type { Decision, Ruling } from '../agents/agent.ts';
import type { Chat } from './chat.ts';
import { rule, type Limits } from './rules.ts';
import { forDisplay } from './turn-recorder.ts';

/** The rules, and what the user has allowed for the rest of this chat. That never covers a restricted role. */
export function ruleInChat(chat: Chat, limits: Limits, action: Action): Ruling {
  const ruling = rule(action, limits);
  const key = memoryKey(action);
  const remembered = limits.writes === 'all' && key !== undefined && chat.state.allowed.includes(key);
  return remembered && ruling.verdict !== 'deny' ? { verdict: 'allow' } : ruling;
}

export async function authorize(chat: Chat, limits: Limits, action: Action, signal: AbortSignal): Promise<Decision> {
  const ruling = ruleInChat(chat, limits, action);
  if (ruling.verdict === 'allow') return { allowed: true };
  if (ruling.verdict === 'deny') return { allowed: false, reason: ruling.reason };
  // A command that only reads is asked about when it wants out of its sandbox, and that is the way to write.
  if (limits.sealed && action.kind === 'command')
    return { allowed: false, reason: 'You can only read inside the project here.' };

  const canRemember = limits.writes === 'all' && (action.kind !== 'edit' || limits.mode === 'ask');
  const shown = forDisplay(action, limits.workspace.cwd, LIMITS.messageCharacters);
  const given = await chat.cards.askPermission(shown, canRemember, signal);
  if (!given) return { allowed: false, reason: 'The request was withdrawn.' };
  if (given.answer === 'deny')
    return { allowed: false, reason: ['The user denied this.', given.feedback].filter(Boolean).join(' ') };
  if (given.answer === 'always' && canRemember) {
    // For edits «always» is the mode that says so, where the user can see it and take it back.
    const key = memoryKey(action);
    chat.update(key ? { allowed: [...chat.state.allowed, key] } : { mode: 'edits' });
  }
  return { allowed: true };
}

function memoryKey(action: Action): string | undefined {
  switch (action.kind) {
    case 'command':
      return `command ${action.command}`;
    case 'web':
      return `web ${URL.parse(action.target)?.origin ?? ''}`;
    case 'read':
    case 'search':
      return `read ${action.path}`;
    case 'edit':
      return undefined;
    default:
      return `tool ${action.name}`;
  }
}
