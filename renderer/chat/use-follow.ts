import { useLayoutEffect, useState, type RefObject } from 'react';

/** Pixels from the end that still count as being there. */
const NEAR = 32;

interface Follower {
  isFollowing: () => boolean;
  setFollowing: (following: boolean) => void;
  /** Call when the content may have changed size. */
  keepAtEnd: () => void;
  onScroll: () => void;
}

/** Keeps a scroller at its end, until the user scrolls up and again once they come back down. */
export function useFollow(scroller: RefObject<HTMLElement | null>): [following: boolean, Follower] {
  const [following, showFollowing] = useState(true);
  const [follower] = useState(() => createFollower(scroller, showFollowing));
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(follower.keepAtEnd);
    for (const each of [element, ...element.children]) observer.observe(each);
    return () => observer.disconnect();
  }, [scroller, follower]);
  return [following, follower];
}

function createFollower(scroller: RefObject<HTMLElement | null>, onChange: (following: boolean) => void): Follower {
  let following = true;
  let lastTop = 0;
  let lastEnd = 0;

  const setFollowing = (next: boolean): void => {
    following = next;
    onChange(next);
  };

  const onScroll = (): void => {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    const end = scrollHeight - clientHeight;
    // Content that shrinks pulls the position up with it, which is not the user leaving.
    const movedUp = lastTop - scrollTop > Math.max(0, lastEnd - end) + 0.5;
    if (movedUp && end - scrollTop > 1) setFollowing(false);
    else if ((scrollTop > lastTop || end < lastEnd) && Math.min(end, lastEnd) - scrollTop < NEAR) setFollowing(true);
    [lastTop, lastEnd] = [scrollTop, end];
  };

  const keepAtEnd = (): void => {
    const element = scroller.current;
    if (!element) return;
    // Content that has shrunk, as when a note is closed, can bring the end into view with no scrolling.
    const end = element.scrollHeight - element.clientHeight;
    if (!following && (end <= 0 || (end < lastEnd && end - element.scrollTop < NEAR))) setFollowing(true);
    if (following) {
      element.scrollTop = element.scrollHeight;
      lastTop = element.scrollTop;
    }
    lastEnd = end;
  };

  return { isFollowing: () => following, setFollowing, keepAtEnd, onScroll };
}
