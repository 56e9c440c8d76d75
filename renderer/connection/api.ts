import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/message-port';
import type { Api } from '#shared/contract/contract.ts';

const { port1, port2 } = new MessageChannel();
window.postMessage('relevo:connect', '*', [port2]);
port1.start();

export const api: Api = createORPCClient(new RPCLink({ port: port1 }));
