import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { LIMITS } from '#shared/limits.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import { realLocation } from '../projects/paths.ts';
import { problemOf } from './field-problem.ts';

/** The version that Relevo writes in each of its settings files. */
export const FORMAT_VERSION = 1;

/** Undefined when there is no such file. */
export function readText(path: string, limit: number = LIMITS.settingsBytes): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new NoticeError({ code: 'notAFile', file: path });
    refuseIfLarger(path, stats.size, limit);
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw explain(error, 'fileUnreadable', path);
  }
}

export function refuseIfLarger(file: string, bytes: number, limit: number = LIMITS.settingsBytes): void {
  if (bytes > limit) throw new NoticeError({ code: 'fileTooLarge', file, megabytes: limit / 1024 / 1024 });
}

/** The file is whole or untouched, whenever the process dies or the disk fills. */
export function writeText(named: string, text: string, mode?: number): void {
  // People keep their settings elsewhere and link to them, and a rename would replace the link.
  const path = realLocation(named);
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, text, { mode, flush: true });
    renameSync(draft, path);
  } catch (error) {
    if (statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) rmSync(draft, { force: true });
    throw explain(error, 'fileUnwritable', named);
  }
}

export function jsonText(value: object): string {
  return `${JSON.stringify({ version: FORMAT_VERSION, ...value }, undefined, 2)}\n`;
}

export function parseJson(file: string, text: string): unknown {
  try {
    // Text that a client read for us may still start with a byte order mark, which counts as white space here.
    return JSON.parse(text.trim());
  } catch (error) {
    throw explain(error, 'fileMalformed', file);
  }
}

/** Checks a file's content, and names the field that is wrong. A file written by hand may leave its version out. */
export function validate<Value>(file: string, content: unknown, schema: z.ZodType<Value>): Value {
  let fields = content;
  if (typeof content === 'object' && content !== null && 'version' in content) {
    const { version, ...rest } = content;
    if (Number(version) > FORMAT_VERSION) throw new NoticeError({ code: 'newerFormat', file });
    fields = rest;
  }
  const { data, error } = schema.safeParse(fields);
  const issue = error?.issues[0];
  if (!issue) return data as Value;
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  if (path.length === 0) throw new NoticeError({ code: 'contentInvalid', file, problem: problemOf(issue) });
  throw new NoticeError({ code: 'fieldInvalid', file, field: path.join('.'), problem: problemOf(issue) });
}

export function explain(
  error: unknown,
  code: 'fileUnreadable' | 'fileUnwritable' | 'fileMalformed',
  file: string,
): Error {
  if (error instanceof NoticeError) return error;
  const detail = error instanceof Error ? (error.message.split('\n')[0] ?? '') : String(error);
  return new NoticeError({ code, file, detail }, { cause: error });
}
