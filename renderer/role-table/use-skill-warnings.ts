import type { Notice } from '#shared/notices/notice.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { useChat } from '../state/chat-store.ts';
import { useProject } from '../state/project-store.ts';

/** By role, the warning for skills that its agent lacks. */
export function useSkillWarnings(): Record<string, Notice> | undefined {
  const chatId = useChat((chat) => chat.id);
  const agents = useChat((chat) => chat.routes).map((route) => [route.role, route.agent]);
  const skills = useProject((project) => project.roles).map((role) => [role.name, role.skills]);
  const { value, current } = useAnswer(() => api.routing.skillWarnings({ chatId }), [chatId, agents, skills]);
  return current ? value : undefined;
}
