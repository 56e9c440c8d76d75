import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelRequest } from '../scripted/script.ts';
import { now, type AgentName, type Lab } from './lab.ts';
import { lastAction, watchFor } from './probe.ts';
import { turnEnded, type App } from './products/product.ts';

export interface ReplyShape {
  body: string;
  /** Milliseconds before the first delta. */
  silence?: number;
  /** Milliseconds from one delta to the next. */
  interval?: number;
  /** Characters per delta. The default is a word. */
  deltaSize?: number;
}

/** A reply between two markers. The scripted server fills in the rest as it sends it. */
export interface Reply {
  firstMarker: string;
  lastMarker: string;
  request: Promise<ModelRequest>;
  firstDeltaAt: number;
  lastDeltaAt: number;
}

/** Queues the agent's next reply. */
export function scriptReply({ servers, writer }: Lab, agent: AgentName, shape: ReplyShape): Reply {
  const { body, silence = 0, interval = 0, deltaSize } = shape;
  const request = Promise.withResolvers<ModelRequest>();
  const [firstMarker, lastMarker] = [writer.marker(), writer.marker()];
  const reply = {
    firstMarker,
    lastMarker,
    request: request.promise,
    firstDeltaAt: Number.NaN,
    lastDeltaAt: Number.NaN,
  };
  // Each delta is due at a time of its own, because timers are late and cannot be shorter than 1 ms.
  const pace = async (index: number): Promise<void> => {
    const wait = index === 0 ? silence : reply.firstDeltaAt + index * interval - now();
    if (wait > 0) await sleep(wait);
    reply.lastDeltaAt = now();
    if (index === 0) reply.firstDeltaAt = reply.lastDeltaAt;
  };
  servers[agent].script((arrived) => {
    request.resolve(arrived);
    return { moves: [{ say: `${firstMarker}\n\n${body}\n\n${lastMarker}` }], pace, deltaSize };
  });
  return reply;
}

const KEY_MILLISECONDS = 100;

/** Types in the composer for this long, at ten keys a second. */
export async function type({ writer }: Lab, { page, composer }: App, milliseconds: number): Promise<void> {
  await page.locator(composer).focus();
  const keys = Math.max(1, milliseconds / KEY_MILLISECONDS);
  await page.keyboard.type(writer.words(keys).slice(0, keys), { delay: milliseconds && KEY_MILLISECONDS });
}

export interface TurnTimes {
  request: ModelRequest;
  enterToRequest: number;
  firstTokenToDom: number;
  lastTokenToDom: number;
}

/** Sends what is in the composer, and waits for the turn's end. */
export async function send(app: App, reply: Reply): Promise<TurnTimes> {
  const { page } = app;
  const [first, last] = [await watchFor(page, reply.firstMarker), await watchFor(page, reply.lastMarker)];
  await page.keyboard.press('Enter');
  const [firstAt, lastAt] = [await first.stamp(), await last.stamp()];
  await turnEnded(app);
  const request = await reply.request;
  return {
    request,
    enterToRequest: request.at - (await lastAction(page)),
    firstTokenToDom: firstAt - reply.firstDeltaAt,
    lastTokenToDom: lastAt - reply.lastDeltaAt,
  };
}
