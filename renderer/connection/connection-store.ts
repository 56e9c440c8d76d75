import { create } from 'zustand';

/** `refused`: the server does not take this page's token, so trying again is no use. */
type Connection = 'connected' | 'reconnecting' | 'refused';

/** It starts as `connected`: calls made while the first connection opens wait for it. */
export const useConnection = create<Connection>(() => 'connected');
