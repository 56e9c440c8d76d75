import { createContext } from 'react';

/** Inside «Aparte», puts an answer in the main chat's composer. */
export const CarryContext = createContext<((text: string) => void) | undefined>(undefined);
