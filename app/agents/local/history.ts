import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { FailureError } from '../failure-error.ts';
import { hideKey } from './connection.ts';
import { fail, parseJson } from './failure.ts';

const VERSION = 1;

/** A call holds its own result, so a history can have neither without the other. */
const toolCall = z.object({
  id: z.string(),
  name: z.string(),
  input: z.record(z.string(), z.unknown()),
  /** Gemini refuses a call that comes back without it. */
  signature: z.string().optional(),
  result: z.string(),
});

const userEntry = z.object({
  role: z.literal('user'),
  text: z.string(),
  images: z.array(z.object({ path: z.string(), mediaType: z.string() })),
});

const assistantEntry = z.object({
  role: z.literal('assistant'),
  model: z.string(),
  text: z.string(),
  /** The fields that the thinking came in. Ollama reads only `reasoning`; llama.cpp, only `reasoning_content`. */
  thinking: z.object({
    reasoning: z.string().optional(),
    reasoning_content: z.string().optional(),
    reasoning_details: z.array(z.record(z.string(), z.unknown())).optional(),
  }),
  calls: z.array(toolCall),
});

const historySchema = z.object({
  /** Stands for everything before `entries`. */
  summary: z.string().optional(),
  entries: z.array(z.discriminatedUnion('role', [userEntry, assistantEntry])),
  /** The text of a message whose turn failed or was killed, by which to know it when it is sent again. */
  unfinished: z.string().optional(),
  /** The latest request's size, as we weigh it and as the server counted it. */
  measured: z.object({ bytes: z.number(), tokens: z.number() }).optional(),
});

export type ToolCall = z.infer<typeof toolCall>;
export type UserEntry = z.infer<typeof userEntry>;
export type AssistantEntry = z.infer<typeof assistantEntry>;
export type Entry = UserEntry | AssistantEntry;
export type History = z.infer<typeof historySchema>;

function pathOf(home: string, token: string): string {
  return join(home, 'local-sessions', `${encodeURIComponent(token)}.json`);
}

export async function loadHistory(home: string, token: string): Promise<History> {
  const text = await readFile(pathOf(home, token), 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return '';
    throw error;
  });
  const stored = parseJson(text);
  if (z.object({ version: z.number().gt(VERSION) }).safeParse(stored).success) {
    throw fail('other', { code: 'localHistoryTooNew' });
  }
  const history = historySchema.safeParse(stored).data;
  if (history) return history;
  throw new FailureError({ kind: 'session-lost', detail: `The history ${token} is missing or damaged.` });
}

/** Replaces the file in one step, so that a kill or a full disk leaves the previous one whole. */
export async function saveHistory(
  home: string,
  token: string,
  history: History,
  key: string | undefined,
): Promise<void> {
  const path = pathOf(home, token);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(`${path}.new`, hideKey(JSON.stringify({ version: VERSION, ...history }), key), { mode: 0o600 });
  await rename(`${path}.new`, path);
}

/** Deletes a conversation's history. A token that is not one of ours names no file, so nothing happens. */
export async function forgetLocalSession(home: string, resumeToken: string): Promise<void> {
  const path = pathOf(home, resumeToken);
  await Promise.all([path, `${path}.new`].map((file) => rm(file, { force: true })));
}
