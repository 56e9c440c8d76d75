import { join } from 'node:path';
import { now, type AgentName, type Lab } from '../lab.ts';
import { startProgram } from './product.ts';

/** An agent with no product in between. */
export interface BareAgent {
  /** Runs a turn to its end, and tells when the agent printed the marker. */
  turn(message: string, marker: string): Promise<number>;
  switchModel?(name: string): Promise<unknown>;
  stop(): Promise<void>;
}

/** Resolves once the agent has answered its handshake. */
export function startBare(lab: Lab, agent: AgentName): Promise<BareAgent> {
  return { claude: startClaudeCode, codex: startCodex, local: startLocal }[agent](lab);
}

interface Message {
  type?: string;
  id?: number;
  method?: string;
  result?: { thread?: { id: string } };
}

/** A program that speaks JSON, one message a line. */
function startJsonLines(
  lab: Lab,
  [program = '', ...args]: string[],
): {
  ask(message: object, isLast: (answer: Message) => boolean, marker?: string): Promise<Message & { markedAt: number }>;
  stop(): Promise<void>;
} {
  const { child, stop } = startProgram(lab, join(lab.sandbox.bin, program), args);
  const lines = child[Symbol.asyncIterator]();
  return {
    async ask(message, isLast, marker = '') {
      child.stdin.write(`${JSON.stringify(message)}\n`);
      let markedAt = Number.NaN;
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        if (line.value.includes(marker)) markedAt ||= now();
        const answer = JSON.parse(line.value) as Message;
        if (isLast(answer)) return { ...answer, markedAt };
      }
      throw new Error(`${program} ended without an answer`);
    },
    stop,
  };
}

async function startClaudeCode(lab: Lab): Promise<BareAgent> {
  const command =
    'claude -p --input-format stream-json --output-format stream-json --verbose --include-partial-messages';
  const { ask, stop } = startJsonLines(lab, command.split(' '));
  const control = (request: { subtype: string; model?: string }): Promise<unknown> =>
    ask({ type: 'control_request', request_id: request.subtype, request }, ({ type }) => type === 'control_response');
  await control({ subtype: 'initialize' });
  return {
    async turn(content, marker) {
      const message = { type: 'user', message: { role: 'user', content } };
      return (await ask(message, ({ type }) => type === 'result', marker)).markedAt;
    },
    switchModel: (name) => control({ subtype: 'set_model', model: name.toLowerCase() }),
    stop,
  };
}

async function startCodex(lab: Lab): Promise<BareAgent> {
  const { ask, stop } = startJsonLines(lab, ['codex', 'app-server']);
  let id = 0;
  const call = (method: string, params: object): Promise<Message> =>
    ask({ id: ++id, method, params }, (answer) => answer.id === id);
  await call('initialize', { clientInfo: { name: 'bench', version: '1' } });
  const threadId = (await call('thread/start', { cwd: lab.sandbox.project })).result?.thread?.id;
  return {
    async turn(text, marker) {
      const message = { id: ++id, method: 'turn/start', params: { threadId, input: [{ type: 'text', text }] } };
      return (await ask(message, ({ method }) => method === 'turn/completed', marker)).markedAt;
    },
    stop,
  };
}

async function startLocal({ servers }: Lab): Promise<BareAgent> {
  const { url } = servers.local;
  await (await fetch(`${url}/v1/models`)).text();
  return {
    async turn(content, marker) {
      const { body } = await fetch(`${url}/v1/chat/completions`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ model: 'local-large', stream: true, messages: [{ role: 'user', content }] }),
      });
      let markedAt = Number.NaN;
      for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
        if (text.includes(marker)) markedAt ||= now();
      }
      return markedAt;
    },
    stop: () => Promise.resolve(),
  };
}
