import { LIMITS } from '#shared/limits.ts';
import { languageOf } from '#shared/messages/catalog.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { DocumentInfo } from '#shared/views.ts';
import { attachmentsFolder, readAttachment, saveAttachment } from '../chat/attachments.ts';
import { addressedRole, routeOf } from '../chat/chat-routes.ts';
import { changeSettings } from '../chat/chat-settings.ts';
import { watchChat } from '../chat/chat-watch.ts';
import type { Chat } from '../chat/chat.ts';
import { exportChat } from '../chat/export.ts';
import { decide, finishSprint, moveFlow, pass, retry } from '../chat/flow-actions.ts';
import { createChat, openAside, removeChat } from '../chat/lifecycle.ts';
import { editQueued, sendMessage, warmChat } from '../chat/messages.ts';
import { stopRun } from '../chat/run.ts';
import { searchChats } from '../chat/search.ts';
import {
  DOCUMENTATION_FOLDER,
  HANDOVERS_FOLDER,
  SPRINTS_FOLDER,
  listDocuments,
  readDocument,
} from '../projects/documents.ts';
import { openInEditor } from '../projects/editor.ts';
import { watchWithin } from '../projects/watch-folder.ts';
import type { Services } from '../services.ts';
import { viewsOf } from '../signal.ts';
import { api, untilEither } from './implement.ts';
import type { Handlers } from './router.ts';

const PATH_COMPLETIONS = 30;

export function chatHandlers(services: Services): Handlers<'chats' | 'composer' | 'flow' | 'documents'> {
  const { chats, projects, database, home, preferences, workspaces } = services;
  const chatOf = ({ chatId }: { chatId: string }): Chat => chats.get(chatId);
  const attachmentsOf = (input: { chatId: string }): string => attachmentsFolder(home, chatOf(input).id);

  async function* watchDocuments(chat: Chat, until: AbortSignal): AsyncGenerator<DocumentInfo[]> {
    const left = new AbortController();
    const ended = AbortSignal.any([until, left.signal]);
    const onDisk = watchWithin(
      chat.workspace.cwd,
      [SPRINTS_FOLDER, DOCUMENTATION_FOLDER, HANDOVERS_FOLDER],
      ended,
      services.log,
    );
    try {
      yield* viewsOf([onDisk, chat.project.changed], () => listDocuments(chat.workspace.cwd), ended);
    } finally {
      left.abort();
    }
  }

  return {
    chats: {
      watch: api.chats.watch.handler(({ input, signal }) => {
        chats.recoverAbandoned();
        return watchChat(services, chatOf(input), untilEither(services, signal));
      }),
      page: api.chats.page.handler(({ input }) => chatOf(input).transcript.page(input.from, input.seq)),
      create: api.chats.create.handler(async ({ input }) => ({
        chatId: (await createChat(services, projects.get(input.projectId), input)).id,
      })),
      openAside: api.chats.openAside.handler(async ({ input }) => ({
        chatId: (await openAside(services, chatOf(input), input.restart ?? false)).id,
      })),
      update: api.chats.update.handler(({ input }) => changeSettings(services, chatOf(input), input)),
      remove: api.chats.remove.handler(({ input }) => removeChat(services, chatOf(input))),
      export: api.chats.export.handler(({ input }) =>
        exportChat(chatOf(input), input.language ?? preferences.value.language ?? languageOf(services.env.LANG)),
      ),
      search: api.chats.search.handler(({ input }) => searchChats(database, input.query)),
    },
    composer: {
      warm: api.composer.warm.handler(({ input }) => services.background(warmChat(services, chatOf(input)))),
      saveDraft: api.composer.saveDraft.handler(({ input }) => {
        if (input.text.length > LIMITS.messageCharacters * 4)
          throw new NoticeError({ code: 'messageTooLong', limit: LIMITS.messageCharacters });
        const chat = chatOf(input);
        [chat.draft, chat.attached] = [input.text, input.attachments ?? []];
      }),
      send: api.composer.send.handler(({ input }) => sendMessage(services, chatOf(input), input)),
      editQueued: api.composer.editQueued.handler(({ input }) => editQueued(chatOf(input), input.id, input.text)),
      stop: api.composer.stop.handler(({ input }) => stopRun(chatOf(input))),
      attach: api.composer.attach.handler(({ input }) => saveAttachment(attachmentsOf(input), input)),
      readAttachment: api.composer.readAttachment.handler(async ({ input }) => ({
        base64: await readAttachment(attachmentsOf(input), input.id),
      })),
      completePath: api.composer.completePath.handler(async ({ input }) =>
        (await workspaces.files(chatOf(input).workspace)).search(input.query, PATH_COMPLETIONS),
      ),
      skills: api.composer.skills.handler(({ input }) => {
        const chat = chatOf(input);
        return services.skills.list(routeOf(services, chat, addressedRole(chat)).agent, chat.workspace);
      }),
      answerPermission: api.composer.answerPermission.handler(({ input }) =>
        chatOf(input).cards.answerPermission(input.seq, input),
      ),
      answerQuestion: api.composer.answerQuestion.handler(({ input }) =>
        chatOf(input).cards.answerQuestions(input.seq, input.answers ?? undefined),
      ),
    },
    flow: {
      decide: api.flow.decide.handler(({ input }) => decide(services, chatOf(input), input.revision, input.decision)),
      pass: api.flow.pass.handler(({ input }) => pass(services, chatOf(input), input.revision)),
      moveTo: api.flow.moveTo.handler(({ input }) => moveFlow(services, chatOf(input), input.step)),
      setGoal: api.flow.setGoal.handler(({ input }) => {
        const chat = chatOf(input);
        chat.update({ flow: { ...chat.flow, goal: input.goal || undefined }, goalEdited: input.goal !== '' });
      }),
      finish: api.flow.finish.handler(({ input }) => finishSprint(services, chatOf(input))),
      retry: api.flow.retry.handler(({ input }) => retry(services, chatOf(input), input.agent)),
    },
    documents: {
      watch: api.documents.watch.handler(({ input, signal }) =>
        watchDocuments(chatOf(input), untilEither(services, signal)),
      ),
      read: api.documents.read.handler(({ input }) => readDocument(chatOf(input).workspace.cwd, input.path)),
      openInEditor: api.documents.openInEditor.handler(({ input }) =>
        openInEditor(services, chatOf(input).workspace.cwd, input.path),
      ),
    },
  };
}
