import type { Provider } from '#shared/providers.ts';
import { FailureError } from '../failure-error.ts';
import { normalizeBaseUrl } from './base-url.ts';
import { connectionFailure, fail, parseJson, refusal, type Origin } from './failure.ts';

export const HIDDEN_KEY = '[hidden API key]';

/** Local servers are given placeholders such as `ollama` or `EMPTY`. Hiding those would garble ordinary text. */
const SHORTEST_SECRET = 12;
/** A server's error may quote the key, and little is lost by garbling it. */
const SHORTEST_IN_ERRORS = 4;

export function hideKey(text: string, key: string | undefined, shortest = SHORTEST_SECRET): string {
  return key && key.length >= shortest ? text.replaceAll(key, HIDDEN_KEY) : text;
}

/** A server may close a kept-alive connection just as it is used again, as llama.cpp's router does. A new one works. */
function wasHungUp(error: unknown): boolean {
  const code = (error as { cause?: { code?: string } } | undefined)?.cause?.code;
  return code === 'UND_ERR_SOCKET' || code === 'ECONNRESET' || code === 'EPIPE';
}

/** The one way to a provider's server. Whatever goes wrong is a `FailureError` that does not hold the key. */
export class Connection {
  readonly origin: Origin;
  readonly key: string | undefined;
  /** Where a server keeps its own API, beside the compatible one. */
  readonly root: string;
  readonly signal: AbortSignal;

  constructor(provider: Provider, key: string | undefined, signal: AbortSignal) {
    this.origin = { provider: provider.name, url: normalizeBaseUrl(provider.baseUrl) };
    this.root = this.origin.url.replace(/\/v1$/, '');
    this.key = key;
    this.signal = signal;
  }

  /** Resolves only with a successful reply that is not a web page. */
  async send(url: string, body?: string): Promise<Response> {
    const headers = {
      ...(body && { 'content-type': 'application/json' }),
      ...(this.key && { authorization: `Bearer ${this.key}` }),
    };
    const request = (): Promise<Response> =>
      fetch(url, { method: body ? 'POST' : 'GET', headers, body, signal: this.signal });
    const response = await this.reach(
      request().catch((error: unknown) => (wasHungUp(error) ? request() : Promise.reject(error))),
    );
    if (response.ok && !response.headers.get('content-type')?.includes('html')) return response;
    const error = this.refusal(response.status, await this.reach(response.text()));
    const wait = Number(response.headers.get('retry-after'));
    if (wait > 0) error.failure.resetsAt = Date.now() + wait * 1000;
    throw error;
  }

  async json(url: string, body?: object): Promise<unknown> {
    const response = await this.send(url, body && JSON.stringify(body));
    return parseJson(await this.reach(response.text()));
  }

  /** For a route that the server may lack, or that only adds detail. A refused key is still an error. */
  async optionalJson(url: string, body?: object): Promise<unknown> {
    try {
      return await this.json(url, body);
    } catch (error) {
      if (error instanceof FailureError && error.failure.kind === 'signed-out') throw error;
      return undefined;
    }
  }

  refusal(status: number, body: string): FailureError {
    return refusal(this.origin, status, hideKey(body, this.key, SHORTEST_IN_ERRORS), this.key !== undefined);
  }

  private async reach<Value>(attempt: Promise<Value>): Promise<Value> {
    try {
      return await attempt;
    } catch (error) {
      // `fetch` quotes a header that it cannot send.
      if (this.key && /[^ -~]/.test(this.key)) {
        throw fail('signed-out', { code: 'serverKeyRefused', provider: this.origin.provider });
      }
      throw connectionFailure(this.origin, error, { code: 'serverDown', ...this.origin });
    }
  }
}
