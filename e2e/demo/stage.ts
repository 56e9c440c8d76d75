import type { Api } from '#shared/contract/contract.ts';
import type { Language } from '#shared/messages/catalog.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { story } from './story.ts';

/** Adds the story's project, with a mixed table, and leaves its request in the composer for the viewer to send. */
export async function setStage(api: Api, sandbox: Sandbox, language: Language): Promise<void> {
  const { project: name, request } = story[language];
  const rows = {
    'tech-lead': { choices: { claude: { model: 'opus', effort: 'high' } } },
    developer: { agent: 'codex', choices: { codex: { effort: 'medium' } } },
    qa: { choices: { claude: { model: 'haiku', effort: 'low' } } },
  };
  const { projectId } = await api.projects.add({
    folder: sandbox.project,
    name,
    agent: 'claude',
    rows,
    trusted: true,
    gitInit: true,
  });
  const { chatId } = await api.chats.create({ projectId });
  await api.composer.saveDraft({ chatId, text: request });
  await api.app.setPreferences({ lastChat: chatId, language });
}
