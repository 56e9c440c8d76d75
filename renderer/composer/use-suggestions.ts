import { agentName, AUTO } from '#shared/agents.ts';
import { COMMANDS } from '#shared/commands.ts';
import { composerMessages } from '#shared/messages/composer.ts';
import { findModel } from '#shared/routing/models.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { useApp } from '../state/app-store.ts';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { matching, pathSuggestion, type Completing, type Suggestion } from './completion.ts';

const MOST = 50;

interface Suggestions {
  suggestions: Suggestion[];
  /** Set while the paths answer an earlier query, and stay on screen only so that the list does not blink. */
  refresh?: () => Promise<Suggestion[]>;
}

export function useSuggestions(completing: Completing | undefined): Suggestions {
  const t = useMessages(composerMessages);
  const chatId = useChat((chat) => chat.id);
  const active = useChat((chat) => chat.active);
  const agents = useApp((app) => app.agents);
  const query = completing?.kind === 'path' ? completing.query : undefined;
  const findPaths = async (): Promise<Suggestion[]> =>
    query === undefined ? [] : (await api.composer.completePath({ chatId, query })).slice(0, MOST).map(pathSuggestion);
  const paths = useAnswer(findPaths, [chatId, query]);
  const wantsSkills = completing?.kind === 'command';
  const skills = useAnswer(
    async () => (wantsSkills ? api.composer.skills({ chatId }) : []),
    [chatId, active.agent, wantsSkills],
  );

  const argumentsOf = (command: string): Suggestion[] => {
    const models = agents.find((agent) => agent.id === active.agent)?.models ?? [];
    const word = (label: string, hint?: string): Suggestion => ({ insert: label, label, hint });
    if (command === 'model') return models.filter((model) => !model.unavailable).map(({ id, name }) => word(id, name));
    if (command === 'effort')
      return [AUTO, ...(findModel(models, active.model ?? '')?.efforts ?? [])].map((level) => word(level));
    if (command === 'provider')
      return agents.filter(({ state }) => state !== 'missing').map(({ id }) => word(id, agentName(id)));
    return command === 'capabilities' ? [word('refresh', t.refresh)] : [];
  };

  if (!completing) return { suggestions: [] };
  if (completing.kind === 'path') {
    return { suggestions: paths.value ?? [], refresh: paths.current ? undefined : findPaths };
  }
  const commands = [...COMMANDS.map((name) => ({ name, description: t.commands[name] })), ...(skills.value ?? [])];
  const all =
    completing.kind === 'argument'
      ? argumentsOf(completing.command)
      : commands.map(({ name, description }) => ({ insert: `/${name} `, label: `/${name}`, hint: description }));
  return { suggestions: matching(all, completing.query).slice(0, MOST) };
}
