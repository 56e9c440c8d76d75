import { useId, useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { composerMessages } from '#shared/messages/composer.ts';
import { useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';
import { completingAt, type Suggestion } from './completion.ts';
import { isComposing, isPlainEnter } from './keys.ts';
import { useFocusRequests } from './use-focus-requests.ts';
import { useSuggestions } from './use-suggestions.ts';

interface MessageFieldProps {
  label: string;
  placeholder: string;
  text: string;
  onChange: (text: string) => void;
  onSend: () => void;
  onFiles: (files: File[]) => void;
}

/** The text area, with the list that completes `@` and `/`. */
export function MessageField({ label, placeholder, text, onChange, onSend, onFiles }: MessageFieldProps): ReactNode {
  const t = useMessages(composerMessages);
  const listId = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  /** Where the user last typed. Text that came from elsewhere, a moved caret or Escape leaves nothing to complete. */
  const [typing, setTyping] = useState<{ text: string; caret: number; placed?: boolean }>();
  const [highlighted, setHighlighted] = useState<number>();
  const completing = typing?.text === text ? completingAt(text, typing.caret) : undefined;
  const { suggestions, refresh } = useSuggestions(completing);
  const index = Math.min(highlighted ?? 0, suggestions.length - 1);
  const suggestion = suggestions[index];

  useFocusRequests(field);
  useLayoutEffect(() => {
    if (typing?.placed) field.current?.setSelectionRange(typing.caret, typing.caret);
  }, [typing]);

  const type = (next: string, caret: number, placed?: boolean): void => {
    onChange(next);
    setTyping({ text: next, caret, placed });
    setHighlighted(undefined);
  };
  const accept = ({ insert }: Suggestion): void => {
    if (!completing || !typing) return;
    const head = text.slice(0, completing.start) + insert;
    type(head + text.slice(typing.caret), head.length, true);
  };

  // A key pressed before the paths have caught up with the typing takes the first of the right ones.
  const acceptLate = ([first]: Suggestion[]): void => {
    if (first && field.current?.value === text) accept(first);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    // A command that is already whole is sent: Enter would otherwise only add a space, or an argument nobody chose.
    const whole =
      completing?.kind !== 'path' &&
      (suggestion?.insert.trim() === text.slice(completing?.start).trim() ||
        (completing?.kind === 'argument' && completing.query === '' && highlighted === undefined));
    const accepts = (event.key === 'Tab' && !event.shiftKey) || (isPlainEnter(event) && !whole);
    if (suggestion && step) setHighlighted((index + step + suggestions.length) % suggestions.length);
    else if (suggestion && event.key === 'Escape') setTyping(undefined);
    else if (suggestion && accepts) {
      if (refresh) attempt(refresh().then(acceptLate));
      else accept(suggestion);
    } else if (isPlainEnter(event)) onSend();
    else return;
    event.preventDefault();
  };

  return (
    <>
      {suggestion && (
        <div
          id={listId}
          role="listbox"
          aria-label={t.suggestions}
          tabIndex={0}
          className="popup absolute inset-x-0 bottom-full z-10 mb-1.5 max-h-64!"
          onMouseDown={(event) => event.preventDefault()}
        >
          {suggestions.map((each, at) => (
            <div
              key={at}
              id={`${listId}-${at}`}
              ref={at === index ? reveal : undefined}
              role="option"
              aria-selected={at === index}
              className="popup-item hover:bg-hover aria-selected:bg-selected"
              onClick={() => accept(each)}
            >
              <span className="max-w-2/3 shrink-0 truncate font-medium">{each.label}</span>{' '}
              <span className="truncate text-soft">{each.hint}</span>
            </div>
          ))}
        </div>
      )}
      <textarea
        ref={field}
        aria-label={label}
        aria-autocomplete="list"
        aria-controls={suggestion && listId}
        aria-activedescendant={suggestion && `${listId}-${index}`}
        placeholder={placeholder}
        value={text}
        className="block field-sizing-content max-h-[40vh] min-h-12 w-full resize-none px-3.5 pt-3 pb-1 text-base outline-none"
        onChange={({ target }) => type(target.value, target.selectionStart)}
        onSelect={({ currentTarget }) =>
          completing && currentTarget.selectionStart !== typing?.caret && setTyping(undefined)
        }
        onBlur={() => setTyping(undefined)}
        onKeyDown={onKeyDown}
        onPaste={(event) => {
          const { files, types } = event.clipboardData;
          // Office programs put a picture of the copied text beside the text itself.
          if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
          event.preventDefault();
          onFiles([...files]);
        }}
      />
    </>
  );
}

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: 'nearest' });
}
