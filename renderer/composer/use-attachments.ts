import { useRef, useState } from 'react';
import { noticeOfCall } from '#shared/contract/call-error.ts';
import { LIMITS } from '#shared/limits.ts';
import { composerMessages } from '#shared/messages/composer.ts';
import { api } from '../connection/api.ts';
import { focusComposer, joinDrafts, useChat, useChatStore } from '../state/chat-store.ts';
import { useMessages, useNoticeText } from '../state/language.ts';

export interface Attachments {
  add: (files: readonly File[]) => void;
  /** The names of the files that are still on their way to the core. */
  arriving: string[];
  /** Resolves once none is, with whether all of them arrived. */
  settled: () => Promise<boolean>;
  /** Why files were left out. */
  problems: string[];
  clearProblems: () => void;
}

export function useAttachments(): Attachments {
  const t = useMessages(composerMessages);
  const textOf = useNoticeText();
  const store = useChatStore();
  const chatId = useChat((chat) => chat.id);
  const uploads = useRef(new Map<File, Promise<boolean>>());
  const [arriving, setArriving] = useState<string[]>([]);
  const [problems, setProblems] = useState<string[]>([]);
  const report = (problem: string): void => setProblems((known) => [...new Set([...known, problem])]);
  const showUploads = (): void => setArriving([...uploads.current.keys()].map((file) => file.name));

  const upload = async (file: File): Promise<boolean> => {
    try {
      const base64 = await readBase64(file);
      const mediaType = file.type || 'application/octet-stream';
      const attachment = await api.composer.attach({ chatId, name: file.name, mediaType, base64 });
      store.setState(({ draft }) => ({ draft: joinDrafts(draft, { text: '', attachments: [attachment] }) }));
      return true;
    } catch (error) {
      report(error instanceof DOMException ? t.unreadable(file.name) : textOf(noticeOfCall(error)));
      return false;
    } finally {
      uploads.current.delete(file);
      showUploads();
    }
  };

  const add = (files: readonly File[]): void => {
    const limit = LIMITS.attachmentsPerMessage;
    setProblems([]);
    for (const file of files) {
      const count = store.getState().draft.attachments.length + uploads.current.size;
      if (file.size > LIMITS.attachmentBytes) report(t.tooLarge(file.name, LIMITS.attachmentBytes / 2 ** 20));
      else if (count >= limit) report(textOf({ code: 'tooManyAttachments', limit }));
      else uploads.current.set(file, upload(file));
    }
    showUploads();
    focusComposer(store);
  };

  return {
    add,
    arriving,
    settled: async () => (await Promise.all(uploads.current.values())).every(Boolean),
    problems,
    clearProblems: () => setProblems((known) => (known.length > 0 ? [] : known)),
  };
}

function readBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve((reader.result as string).split(',').at(-1) ?? ''));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(file);
  });
}
