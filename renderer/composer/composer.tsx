import { ArrowUp, Paperclip, Square } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { noticeOfCall } from '#shared/contract/call-error.ts';
import { LIMITS } from '#shared/limits.ts';
import { composerMessages } from '#shared/messages/composer.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { showLatest } from '../chat/paging.ts';
import { api } from '../connection/api.ts';
import { useAgent } from '../state/app-store.ts';
import { EMPTY_DRAFT, focusComposer, joinDrafts, useChat, useChatState, useChatStore } from '../state/chat-store.ts';
import { useMessages, useNoticeText } from '../state/language.ts';
import { useRoleName } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';
import { IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { AttachmentList } from './attachment-list.tsx';
import { MessageField } from './message-field.tsx';
import type { Attachments } from './use-attachments.ts';
import { useSavedDraft } from './use-saved-draft.ts';

/** After a pause this long, the core may have let the agent's process go. */
const WARM_AGAIN_MS = 30_000;

export function Composer({ attachments, controls }: { attachments: Attachments; controls?: ReactNode }): ReactNode {
  const t = useMessages(composerMessages);
  const textOf = useNoticeText();
  const store = useChatStore();
  const chatId = useChat((chat) => chat.id);
  const active = useChat((chat) => chat.active);
  const ownProvider = useAgent(active.agent)?.ownProvider;
  const isAside = useChat((chat) => chat.aside !== undefined);
  const running = useChat((chat) => chat.running !== undefined);
  const elsewhere = useChat((chat) => chat.runningElsewhere);
  const draft = useChatState((state) => state.draft);
  const placeholder = usePlaceholder();
  const [problem, setProblem] = useState<Notice>();
  const picker = useRef<HTMLInputElement>(null);
  const warmed = useRef<{ route: unknown; at: number }>(undefined);
  useSavedDraft();

  const type = (text: string): void => {
    store.setState((state) => ({ draft: { ...state.draft, text } }));
    setProblem(undefined);
    if (warmed.current?.route === active && Date.now() - warmed.current.at < WARM_AGAIN_MS) return;
    warmed.current = { route: active, at: Date.now() };
    // Whatever keeps the agent from starting is reported when the message is sent.
    api.composer.warm({ chatId }).catch(() => undefined);
  };

  const send = async (): Promise<void> => {
    if (elsewhere) return;
    if (attachments.arriving.length > 0 && !(await attachments.settled())) return;
    const message = store.getState().draft;
    if (!message.text.trim() && message.attachments.length === 0) return;
    if (message.text.length > LIMITS.messageCharacters) {
      return setProblem({ code: 'messageTooLong', limit: LIMITS.messageCharacters });
    }
    const sending = api.composer.send({ chatId, ...message });
    store.setState({ draft: EMPTY_DRAFT });
    warmed.current = undefined;
    setProblem(undefined);
    attachments.clearProblems();
    try {
      await sending;
      showLatest(store);
    } catch (error) {
      store.setState((state) => ({ draft: joinDrafts(message, state.draft) }));
      setProblem(noticeOfCall(error));
    }
  };

  const detach = (id: string): void => {
    store.setState({ draft: { ...draft, attachments: draft.attachments.filter((each) => each.id !== id) } });
    focusComposer(store);
  };

  const problemText = (): string | undefined => {
    if (problem?.code !== 'ownProviderUndecided' || !ownProvider) return problem && textOf(problem);
    // The question itself is just above.
    return ownProvider.choice ? undefined : t.chooseProviderFirst;
  };

  const hasContent = draft.text.trim() !== '' || draft.attachments.length > 0;
  const problems = [problemText(), ...attachments.problems].filter(Boolean).join('\n');
  return (
    <>
      {problems && (
        <Callout tone="problem" className="whitespace-pre-line">
          {problems}
        </Callout>
      )}
      <div className="relative rounded-xl border border-line-strong bg-raised transition-colors has-[textarea:focus]:border-accent/70">
        <AttachmentList
          attachments={draft.attachments}
          arriving={attachments.arriving}
          className="max-h-32 overflow-y-auto px-2.5 pt-2.5"
          onRemove={detach}
        />
        <MessageField
          label={isAside ? t.asideField : t.message}
          placeholder={placeholder}
          text={draft.text}
          onChange={type}
          onSend={() => void send()}
          onFiles={attachments.add}
        />
        <div className="flex items-center gap-0.5 p-1.5">
          <IconButton label={t.attach} onClick={() => picker.current?.click()}>
            <Paperclip />
          </IconButton>
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              attachments.add([...(target.files ?? [])]);
              target.value = '';
            }}
          />
          <div className="flex min-w-0 flex-1 items-center gap-0.5">{controls}</div>
          {running && (
            <IconButton
              label={t.stop}
              variant="secondary"
              aria-keyshortcuts="Escape"
              onClick={() => {
                attempt(api.composer.stop({ chatId }));
                focusComposer(store);
              }}
            >
              <Square className="size-2.5! fill-current" />
            </IconButton>
          )}
          {(hasContent || !running) && (
            <IconButton
              label={running ? t.enqueue : t.send}
              variant="primary"
              className="ml-1"
              disabled={!hasContent || elsewhere}
              onClick={() => {
                void send();
                focusComposer(store);
              }}
            >
              <ArrowUp />
            </IconButton>
          )}
        </div>
      </div>
    </>
  );
}

function usePlaceholder(): string {
  const t = useMessages(composerMessages);
  const nameOf = useRoleName();
  return useChat(({ running, aside, prompt, active }) => {
    if (running) return t.whileRunning;
    if (aside) return t.askAside;
    const atGate = prompt?.kind === 'gate' && prompt.role === active.role;
    return atGate ? t.atGate(nameOf(active.role)) : t.writeTo(nameOf(active.role));
  });
}
