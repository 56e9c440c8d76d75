import type { Router as RouterOf } from '@orpc/server';
import type { contract } from '#shared/contract/contract.ts';
import type { Services } from '../services.ts';
import { appHandlers } from './app.ts';
import { chatHandlers } from './chats.ts';
import { projectHandlers } from './projects.ts';
import { reviewHandlers } from './review.ts';
import { routingHandlers } from './routing.ts';

export type Router = RouterOf<typeof contract, Record<never, never>>;
export type Handlers<Part extends keyof Router> = Pick<Router, Part>;

export function createRouter(services: Services): Router {
  return {
    ...appHandlers(services),
    ...projectHandlers(services),
    ...routingHandlers(services),
    ...chatHandlers(services),
    ...reviewHandlers(services),
  };
}
