import { useLayoutEffect } from 'react';
import type { ChangedTurn, Scope } from '#shared/changes.ts';
import { changeMessages } from '#shared/messages/changes.ts';
import { momentText } from '../chat/format.ts';
import { useChat } from '../state/chat-store.ts';
import { useLanguage, useMessages } from '../state/language.ts';
import { useNavigation } from '../state/navigation-store.ts';
import type { Option } from '../ui/select.tsx';
import { remember, useRemembered } from './changes-store.ts';

/** An older turn opens from its line in the chat. */
const LISTED_TURNS = 30;

export interface ScopeOption extends Option {
  scope: Scope;
  /** The role whose work it is, if it is one role's. */
  author?: string;
  turn?: ChangedTurn;
}

export function undoneAs({ kept, ignored }: ChangedTurn): 'undone' | 'partlyUndone' {
  return kept.length + ignored.length > 0 ? 'partlyUndone' : 'undone';
}

/** What the panel can show, and what it shows: the user's choice, else the latest sprint that changed anything. */
export function useScopes(turns: readonly ChangedTurn[]): { options: ScopeOption[]; current: ScopeOption } {
  const t = useMessages(changeMessages);
  const language = useLanguage();
  const chatId = useChat((chat) => chat.id);
  const thisSprint = useChat((chat) => chat.flow.sprint);
  const subject = useNavigation((navigation) => navigation.panelSubject);
  const remembered = useRemembered('scope');
  useLayoutEffect(() => {
    if (!subject) return;
    remember(chatId, { scope: { kind: 'turn', turnId: subject } });
    // With a subject the panel widens for reading, which a list of files has no use for.
    useNavigation.setState({ panelSubject: undefined });
  }, [chatId, subject]);

  const wanted: Scope | undefined = subject ? { kind: 'turn', turnId: subject } : remembered;
  const option = (scope: Scope, rest: Omit<ScopeOption, 'scope' | 'value'>): ScopeOption => ({
    scope,
    value: JSON.stringify(scope),
    ...rest,
  });
  const sprintName = (sprint: number): string => (sprint === thisSprint ? t.thisSprint : t.sprint(sprint));
  const sprintOption = (sprint: number): ScopeOption =>
    option({ kind: 'sprint', sprint }, { label: sprintName(sprint) });

  const latest = turns.at(-1)?.sprint ?? thisSprint;
  const inView = wanted?.kind === 'sprint' ? wanted.sprint : latest;
  const sprints = [...new Set([latest, ...turns.map(({ sprint }) => sprint).toReversed()])];
  const roles = new Map(turns.filter(({ sprint }) => sprint === inView).map(({ role }) => [role.id, role.name]));
  const roleOptions = [...roles].map(([role, name]) =>
    option({ kind: 'sprint', sprint: inView, role }, { label: t.role(name), hint: sprintName(inView), author: role }),
  );
  const turnOptions = turns.flatMap((turn, index) => {
    const { turnId, role, startedAt, files, undone } = turn;
    if (index < turns.length - LISTED_TURNS && !(wanted?.kind === 'turn' && wanted.turnId === turnId)) return [];
    const hint = [momentText(startedAt, language), t.files(files), ...(undone ? [t[undoneAs(turn)]] : [])].join(' · ');
    return [option({ kind: 'turn', turnId }, { label: t.turn(index + 1, role.name), hint, author: role.id, turn })];
  });
  const options = [
    option({ kind: 'uncommitted' }, { label: t.uncommitted, hint: t.uncommittedHint }),
    ...sprints.map(sprintOption),
    ...roleOptions,
    ...turnOptions.toReversed(),
  ];
  return { options, current: options.find(({ value }) => value === JSON.stringify(wanted)) ?? sprintOption(latest) };
}
