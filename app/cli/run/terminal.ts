import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { subjectOf } from '#shared/actions.ts';
import { cardMessages } from '#shared/messages/chat-cards.ts';
import type { EntryOf } from '#shared/transcript.ts';
import type { Answers, Question } from '#shared/turns.ts';
import { language } from '../language.ts';
import { lines, printable, t } from '../output.ts';

const cards = cardMessages[language];

/** Questions go to standard error, so that they show while the output goes to a file. */
export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** It shows the whole command or diff: the user must see all that they allow. */
export async function askPermission(
  { action, canRemember }: EntryOf<'permission'>,
  signal: AbortSignal,
): Promise<'allow' | 'always' | 'deny'> {
  const question = lines(
    'name' in action ? cards.mayUse(action.name) : cards.may[action.kind],
    action.kind === 'command' && action.reason,
    ...(action.kind === 'edit' ? action.files.map(({ path, diff }) => `${path}\n${diff}`) : [subjectOf(action)]),
  );
  const answers = [
    ['allow', cards.allow],
    ['deny', cards.deny],
    ['always', cards.allowAlways],
  ] as const;
  return (await choose(question, answers.slice(0, canRemember ? 3 : 2), signal)) ?? 'deny';
}

/** Null when the user skips one. */
export async function askQuestions(questions: Question[], signal: AbortSignal): Promise<Answers | null> {
  const answers: Answers = [];
  for (const { text, options, multiple, secret } of questions) {
    const labels = options.map(({ label, description }) => (description ? `${label}: ${description}` : label));
    show(text, labels);
    const hint = options.length === 0 ? `${cards.yourAnswer}:` : multiple ? t.chooseSeveral : t.chooseOrType;
    const typed = await readLine(hint, signal, secret);
    if (!typed) return null;
    const chosen = (multiple ? typed.split(',') : [typed]).map((number) => options[Number(number) - 1]?.label);
    answers.push(chosen.every((label) => label !== undefined) ? chosen : [typed]);
  }
  return answers;
}

/** Asks until it gets one of the numbers. Undefined when the input ends or the question is withdrawn. */
export async function choose<Value>(
  question: string,
  options: (readonly [value: Value, label: string])[],
  signal: AbortSignal,
): Promise<Value | undefined> {
  show(
    question,
    options.map(([, label]) => label),
  );
  for (;;) {
    const typed = await readLine(t.choose, signal);
    if (typed === undefined) return undefined;
    const option = options[Number(typed) - 1];
    if (option) return option[0];
  }
}

function show(question: string, labels: string[]): void {
  process.stderr.write(`\n${printable(lines(question, ...labels.map((label, index) => `${index + 1}) ${label}`)))}\n`);
}

async function readLine(hint: string, signal: AbortSignal, secret = false): Promise<string | undefined> {
  if (signal.aborted) return undefined;
  if (secret) process.stderr.write(`${hint} `);
  const output = secret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const reader = createInterface({ input: process.stdin, output, terminal: true });
  // While it reads, the terminal is raw and Ctrl+C is only a key.
  reader.on('SIGINT', () => process.emit('SIGINT', 'SIGINT'));
  const typed = await reader.question(`${hint} `, { signal }).catch(() => undefined);
  reader.close();
  if (secret || typed === undefined) process.stderr.write('\n');
  return typed?.trim();
}
