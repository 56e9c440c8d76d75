import type { ContractRouterClient } from '@orpc/contract';
import { app, providers } from './app.ts';
import { chats, composer, documents, flow } from './chats.ts';
import { projects, teams, usage } from './projects.ts';
import { review } from './review.ts';
import { profiles, routing } from './routing.ts';

/** All that a client can ask of the core. A call that fails carries a `Notice`: see `noticeOfCall`. */
export const contract = {
  app,
  providers,
  projects,
  teams,
  usage,
  routing,
  profiles,
  chats,
  composer,
  flow,
  documents,
  review,
};

export type Api = ContractRouterClient<typeof contract>;
