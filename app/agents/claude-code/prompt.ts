import { randomUUID, type UUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { HookCallback, SDKUserMessage } from '@anthropic-ai/claude-agent-sdk/core';
import type { TurnRequest } from '../agent.ts';

export type Prompt = SDKUserMessage & { uuid: UUID };
type Block = Exclude<SDKUserMessage['message']['content'], string>[number];

/** Claude Code swaps a hook's context for a preview past about 10,000 characters, so each hook carries one piece. */
const PIECE = /[^]{1,4500}(?:\n|$)|[^]{1,4500}/gu;
const REINJECTION_HOOKS = 24;

function roleBlock(instructions: string): string {
  const preamble = 'These instructions come from Relevo, and replace those of any earlier role in this conversation.';
  return `<role-instructions>\n${preamble}\n\n${instructions}\n</role-instructions>`;
}

/**
 * The turn as one user message. The system prompt is frozen at the first request, so the role travels in a block of
 * its own before the user's text, where no length limit applies.
 */
export async function promptOf(request: TurnRequest, { withRole }: { withRole: boolean }): Promise<Prompt> {
  const images = await Promise.all(
    request.images.map(async ({ path, mediaType }): Promise<Block> => {
      const data = await readFile(path, 'base64');
      return { type: 'image', source: { type: 'base64', media_type: mediaType as 'image/png', data } };
    }),
  );
  const typed = request.skill ? `/${request.skill} ${request.text}` : request.text;
  const texts = (...parts: (string | undefined)[]): Block[] =>
    parts.flatMap((text) => (text?.trim() ? [{ type: 'text', text }] : []));
  const hidden = texts(withRole ? roleBlock(request.instructions) : undefined, request.briefing);
  // Claude Code runs a leading `/command` and reads each `@file` of the last block, unless the client composed it.
  const literal = !request.skill && /^\s*(?:\/|$)/.test(typed);
  return {
    type: 'user',
    uuid: randomUUID(),
    parent_tool_use_id: null,
    message: { role: 'user', content: [...hidden, ...images, ...texts(typed)] },
    ...(literal && { client_composed: true }),
  };
}

/** Hooks for the start that follows a compaction, whose summary would otherwise be all that is left of the role. */
export function roleReinjection(instructions: () => string | undefined): HookCallback[] {
  return Array.from({ length: REINJECTION_HOOKS }, (_, index) => async () => {
    const current = instructions();
    const additionalContext = current && roleBlock(current).match(PIECE)?.[index];
    return additionalContext ? { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } } : {};
  });
}
