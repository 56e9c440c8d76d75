import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '#shared/limits.ts';
import { NoticeError } from '#shared/notices/notice.ts';
import type { DocumentInfo } from '#shared/views.ts';
import { readText } from '../storage/text-files.ts';
import { confined, pathWithin } from './paths.ts';
import { isFolder } from './project.ts';

export const SPRINTS_FOLDER = 'docs/sprints';
export const DOCUMENTATION_FOLDER = 'docs/project';
export const HANDOVERS_FOLDER = 'docs/handovers';

/** The newest sprint first, then the project's own documents. */
export function listDocuments(cwd: string): DocumentInfo[] {
  const sprints = sprintFolders(cwd).flatMap((folder) =>
    documentsIn(cwd, folder).map((document) => ({ ...document, folder })),
  );
  return [...sprints, ...documentsIn(cwd, DOCUMENTATION_FOLDER), ...documentsIn(cwd, HANDOVERS_FOLDER)];
}

export function sprintFolders(cwd: string): string[] {
  const numbers = namesIn(cwd, SPRINTS_FOLDER).filter((name) => /^\d+$/.test(name));
  return numbers.toSorted((a, b) => Number(b) - Number(a)).map((name) => `${SPRINTS_FOLDER}/${name}`);
}

/** In the order in which they were first written. */
export function documentsIn(cwd: string, folder: string): DocumentInfo[] {
  const files = namesIn(cwd, folder).flatMap((name) => {
    const path = `${folder}/${name}`;
    const stats = /\.md$/i.test(name) ? statSync(join(cwd, path), { throwIfNoEntry: false }) : undefined;
    return stats?.isFile() ? [{ path, stats }] : [];
  });
  return files
    .toSorted((a, b) => a.stats.birthtimeMs - b.stats.birthtimeMs)
    .map(({ path, stats }) => ({ path, modifiedAt: stats.mtimeMs }));
}

export function readDocument(cwd: string, path: string): string {
  const text = readText(confined(cwd, path), LIMITS.documentBytes);
  if (text === undefined) throw new NoticeError({ code: 'fileMissing', file: path });
  return text;
}

/** Throws unless a step's document exists and says something. */
export function requireDocument(cwd: string, path: string): void {
  if (!readText(confined(cwd, path), LIMITS.documentBytes)?.trim())
    throw new NoticeError({ code: 'documentMissing', file: path });
}

function namesIn(cwd: string, folder: string): string[] {
  const path = join(cwd, folder);
  return isFolder(path) && pathWithin(cwd, folder) !== undefined ? readdirSync(path) : [];
}
