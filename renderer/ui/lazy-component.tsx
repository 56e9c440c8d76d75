import { useEffect, type ComponentType, type ReactNode } from 'react';
import { create } from 'zustand';
import { attempt } from '../state/toast-store.ts';

export type LazyComponent = (() => ReactNode) & { preload: () => Promise<void> };

/** Unlike `React.lazy` it never suspends: React holds back what has suspended for 300 ms, even if it loads at once. */
export function lazyComponent(load: () => Promise<ComponentType>): LazyComponent {
  const useLoaded = create<{ Loaded?: ComponentType }>(() => ({}));
  const preload = async (): Promise<void> => useLoaded.setState({ Loaded: await load() });
  function Lazy(): ReactNode {
    const Loaded = useLoaded((state) => state.Loaded);
    useEffect(() => attempt(preload()), []);
    return Loaded && <Loaded />;
  }
  return Object.assign(Lazy, { preload });
}
