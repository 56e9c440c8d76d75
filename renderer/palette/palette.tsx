import { Autocomplete } from '@base-ui/react/autocomplete';
import { Dialog } from '@base-ui/react/dialog';
import { Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { actionMessages, paletteMessages } from '#shared/messages/actions.ts';
import { useMessages } from '../state/language.ts';
import { closeDialog } from '../state/navigation-store.ts';
import { Callout } from '../ui/callout.tsx';
import { ShortcutHint } from './shortcut-hint.tsx';
import { useResults, type Result, type ResultGroup } from './use-results.tsx';

export function Palette(): ReactNode {
  const t = useMessages(paletteMessages);
  const { palette: title } = useMessages(actionMessages);
  const [query, setQuery] = useState('');
  const { groups, searching, problem } = useResults(query);
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 bg-backdrop" />
        <Dialog.Popup
          aria-label={title}
          className="fixed top-[14vh] left-1/2 w-150 max-w-[calc(100vw-3rem)] -translate-x-1/2 overflow-hidden rounded-xl bg-raised shadow-popup outline-none"
        >
          <Autocomplete.Root
            open
            inline
            keepHighlight
            autoHighlight="always"
            mode="none"
            items={groups}
            itemToStringValue={(result: Result) => result.label}
            value={query}
            onValueChange={(value, { reason }) => reason !== 'item-press' && setQuery(value)}
          >
            <div className="flex items-center gap-2 border-b px-3.5">
              <Search className="text-muted" />
              <Autocomplete.Input
                aria-label={t.placeholder}
                placeholder={t.placeholder}
                maxLength={500}
                className="h-12 flex-1 text-base outline-none"
              />
            </div>
            <Autocomplete.List
              aria-label={title}
              className="max-h-[min(26rem,60vh)] scroll-py-8 overflow-y-auto p-1.5 empty:p-0"
            >
              {(group: ResultGroup) => (
                <Autocomplete.Group key={group.value} items={group.items}>
                  <Autocomplete.GroupLabel className="section-title px-2 pt-2 pb-1">
                    {group.value}
                  </Autocomplete.GroupLabel>
                  <Autocomplete.Collection>
                    {(result: Result) => <Row key={result.key} result={result} />}
                  </Autocomplete.Collection>
                </Autocomplete.Group>
              )}
            </Autocomplete.List>
            {problem && <Callout tone="problem" notice={problem} className="m-1.5" />}
            {groups.length === 0 && !problem && (
              <p role="status" className="min-h-17 px-4 py-6 text-center text-muted">
                {!searching && t.nothing}
              </p>
            )}
          </Autocomplete.Root>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Row({ result }: { result: Result }): ReactNode {
  const { Icon, label, detail, shortcut, run } = result;
  const choose = (): void => {
    closeDialog();
    run();
  };
  return (
    <Autocomplete.Item value={result} className="popup-item min-h-8" onClick={choose}>
      <Icon className="text-muted" />
      <div className="min-w-0 flex-1">
        <div className="truncate">{label}</div>
        {detail && <div className="truncate text-xs text-muted">{detail}</div>}
      </div>
      {shortcut && <ShortcutHint shortcut={shortcut} />}
    </Autocomplete.Item>
  );
}
