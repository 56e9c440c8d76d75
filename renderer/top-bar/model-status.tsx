import type { ReactNode } from 'react';
import type { Capability } from '#shared/agents.ts';
import { formatWindow } from '#shared/context-window.ts';
import { topBarMessages } from '#shared/messages/top-bar.ts';
import { findModel } from '#shared/routing/models.ts';
import { useAgent } from '../state/app-store.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';

/** `E:auto · Ctx:500k · think · visión` */
export function ModelStatus(): ReactNode {
  const t = useMessages(topBarMessages);
  const { agent, model, effort } = useChat((chat) => chat.active);
  const window = useChat((chat) => chat.context.window && formatWindow(chat.context.window));
  const capabilities = findModel(useAgent(agent)?.models ?? [], model ?? '')?.capabilities;
  const parts = [
    `E:${effort}`,
    `Ctx:${window ?? '?'}`,
    knownTrue(capabilities?.thinking) && 'think',
    knownTrue(capabilities?.vision) && t.vision,
  ];
  return (
    <span
      role="group"
      aria-label={t.status}
      title={t.statusHint}
      className="shrink-0 px-2 text-xs text-muted tabular-nums"
    >
      {parts.filter(Boolean).join(' · ')}
    </span>
  );
}

function knownTrue(capability: Capability<boolean> | undefined): boolean {
  return capability !== undefined && capability.source !== 'unknown' && capability.value;
}
