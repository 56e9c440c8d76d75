import { createORPCClient } from '@orpc/client';
import type { Api } from '#shared/contract/contract.ts';
import { desktopLink, inDesktopWindow } from './desktop.ts';
import { socketLink } from './socket-link.ts';

export const api: Api = createORPCClient(inDesktopWindow ? desktopLink() : socketLink());
