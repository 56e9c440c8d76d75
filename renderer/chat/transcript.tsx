import { ArrowDown } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { Virtualizer, type VirtualizerHandle } from 'virtua';
import { useShallow } from 'zustand/shallow';
import { chatMessages } from '#shared/messages/chat.ts';
import { useChat, useChatState, useChatStore } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { useNavigation } from '../state/navigation-store.ts';
import { attempt } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { ChatFooter } from './chat-footer.tsx';
import { EntryRow } from './entry-row.tsx';
import { loadMore, showEntry, showLatest, trimAround } from './paging.ts';
import { useFollow } from './use-follow.ts';

/** Pixels from either end of the list at which the next page is asked for. */
const PAGE_AHEAD = 800;

export function Transcript({ label }: { label: string }): ReactNode {
  const t = useMessages(chatMessages);
  const store = useChatStore();
  const seqs = useChatState(useShallow(({ shown }) => shown.entries.map((entry) => entry.seq)));
  // A card that is waiting for an answer keeps what was typed in it, also off screen.
  const waiting = useChatState(
    useShallow(({ shown }) =>
      shown.entries.flatMap((entry, index) => ('status' in entry && entry.status === 'pending' ? index : [])),
    ),
  );
  const hasLater = useChatState(({ shown }) => shown.hasLater);
  const generation = useChatState((state) => state.generation);
  const destination = useChatState((state) => state.destination);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const [following, follower] = useFollow(scroller);
  const shift = useChangedAtStart(seqs);
  useJumpRequests();

  useLayoutEffect(() => {
    const { seq } = destination;
    follower.setFollowing(seq === undefined);
    if (seq === undefined) return follower.keepAtEnd();
    const index = store.getState().shown.entries.findIndex((entry) => entry.seq >= seq);
    list.current?.scrollToIndex(Math.max(index, 0), { offset: -80 });
  }, [destination, follower, store]);

  // The list moves the position itself when entries go, and that must not pass for the user scrolling up.
  useLayoutEffect(() => follower.keepAtEnd(), [seqs, follower]);

  useEffect(() => {
    const reading = follower.isFollowing() ? seqs.length : list.current?.findItemIndex(list.current.scrollOffset);
    trimAround(store, reading ?? 0);
  }, [seqs, follower, store]);

  const onMove = (): void => {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    // The end of a page is not the end of the chat.
    if (store.getState().shown.hasLater) follower.setFollowing(false);
    if (scrollTop < PAGE_AHEAD) attempt(loadMore(store, 'before'));
    if (scrollHeight - scrollTop - clientHeight < PAGE_AHEAD) attempt(loadMore(store, 'after'));
  };

  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={scroller}
        role="log"
        aria-label={label}
        aria-live="off"
        tabIndex={0}
        className="h-full [scrollbar-gutter:stable_both-edges] overflow-x-hidden overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
        onScroll={() => {
          follower.onScroll();
          onMove();
        }}
      >
        <div>
          <Virtualizer
            key={generation}
            ref={list}
            scrollRef={scroller}
            data={seqs}
            shift={shift}
            itemSize={100}
            keepMounted={waiting}
            onResize={() => {
              follower.keepAtEnd();
              onMove();
            }}
          >
            {(seq) => <EntryRow key={seq} seq={seq} />}
          </Virtualizer>
          {!hasLater && <ChatFooter />}
        </div>
      </div>
      {(hasLater || !following) && (
        <Button
          small
          className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full! px-3! shadow-popup hover:bg-sunken!"
          onClick={() => showLatest(store)}
        >
          <ArrowDown />
          {t.goToLatest}
        </Button>
      )}
    </div>
  );
}

/** Whether entries came or went above, where the list must hold its position from the end. */
function useChangedAtStart(seqs: readonly number[]): boolean {
  const [last, setLast] = useState({ seqs, changed: false });
  if (last.seqs === seqs) return last.changed;
  const changed = last.seqs[0] !== seqs[0];
  setLast({ seqs, changed });
  return changed;
}

function useJumpRequests(): void {
  const store = useChatStore();
  const chatId = useChat((chat) => chat.id);
  const seq = useNavigation((navigation) => (navigation.chatId === chatId ? navigation.jumpTo : undefined));
  useEffect(() => {
    if (seq === undefined) return;
    useNavigation.setState({ jumpTo: undefined });
    attempt(showEntry(store, seq));
  }, [seq, store]);
}
