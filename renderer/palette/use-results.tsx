import { Autocomplete } from '@base-ui/react/autocomplete';
import { Folder, MessageSquare, PanelRight, TextSearch, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { actionMessages, paletteMessages } from '#shared/messages/actions.ts';
import { panelMessages, shellMessages } from '#shared/messages/shell.ts';
import type { Notice } from '#shared/notices/notice.ts';
import { api } from '../connection/api.ts';
import { useAnswer } from '../connection/use-answer.ts';
import { enterProject, useOpenChat } from '../shell/open-chat.ts';
import { PANELS } from '../shell/side-panel.tsx';
import { useApp } from '../state/app-store.ts';
import { useMessages } from '../state/language.ts';
import { openChat, openPanel } from '../state/navigation-store.ts';
import { useProjectChats } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';
import { ACTIONS, type ActionName, type Shortcut } from './actions.ts';

export interface Result {
  key: string;
  Icon: LucideIcon;
  label: string;
  detail?: ReactNode;
  shortcut?: Shortcut;
  run: () => void;
}

export interface ResultGroup {
  value: string;
  items: Result[];
}

const CHATS_SHOWN = 6;

export function useResults(query: string): { groups: ResultGroup[]; searching: boolean; problem?: Notice } {
  const t = useMessages(paletteMessages);
  const { untitled } = useMessages(shellMessages);
  const { contains } = Autocomplete.useFilter({ sensitivity: 'base' });
  const open = useOpenChat((state) => state.open);
  const words = query.trim();
  const matches = ({ label }: Result): boolean => words.split(/\s+/).every((word) => contains(label, word));
  const hits = useAnswer(async () => (words ? api.chats.search({ query: words }) : []), [words]);

  const chats = (useProjectChats(open?.projectId) ?? [])
    .filter((chat) => chat.id !== open?.chatId && (words || !chat.archived))
    .map(({ id, title }) => ({ key: id, Icon: MessageSquare, label: title || untitled, run: () => openChat(id) }));
  const projects = useApp((app) => app.projects)
    .filter(({ id }) => id !== open?.projectId)
    .map(({ id, name }) => ({ key: id, Icon: Folder, label: name, run: () => attempt(enterProject(id)) }));
  const messages = (hits.value ?? []).map(({ chatId, seq, title, snippet }) => ({
    key: `${chatId}:${seq}`,
    Icon: TextSearch,
    label: title || untitled,
    detail: snippet.map((piece, index) =>
      index % 2 === 0 ? (
        piece
      ) : (
        <mark key={index} className="bg-transparent font-semibold text-ink">
          {piece}
        </mark>
      ),
    ),
    run: () => openChat(chatId, seq),
  }));
  const groups = [
    { value: t.actions, items: useActions(open !== undefined).filter(matches) },
    { value: t.chats, items: chats.filter(matches).slice(0, CHATS_SHOWN) },
    { value: t.projects, items: projects.filter(matches) },
    { value: t.messages, items: messages },
  ];
  return { groups: groups.filter(({ items }) => items.length > 0), searching: !hits.current, problem: hits.problem };
}

function useActions(chatIsOpen: boolean): Result[] {
  const t = useMessages(paletteMessages);
  const labels = useMessages(actionMessages);
  const panels = useMessages(panelMessages);
  const actions = (Object.keys(ACTIONS) as ActionName[])
    .filter((name) => name !== 'palette' && (chatIsOpen || !ACTIONS[name].needsChat))
    .map((name) => ({ ...ACTIONS[name], key: name, label: labels[name] }));
  const tabs = PANELS.map(({ name }) => ({
    key: name,
    Icon: PanelRight,
    label: t.openPanel(panels[name]),
    run: () => openPanel(name),
  }));
  return chatIsOpen ? [...actions, ...tabs] : actions;
}
