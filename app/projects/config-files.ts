import { readdirSync, rmSync, statSync } from 'node:fs';
import { noticeOf, type Notice } from '#shared/notices/notice.ts';
import { readText, writeText } from '../storage/text-files.ts';
import { confined } from './paths.ts';

export const CONFIG_FOLDER = '.relevo';
export const PROJECT_FILE = 'project.json';
export const ROUTES_FILE = 'routes.json';
export const PIN_FILE = 'profile.json';

/** What `.relevo/` holds at one moment, by path within it: each file's text, or why it cannot be read. */
export type ConfigFiles = Record<string, string | Notice>;

const COLLECTIONS = { roles: /^[^.].*\.md$/i, teams: /^[^.].*\.ya?ml$/i };

export function readConfigFiles(folder: string): ConfigFiles {
  const files: ConfigFiles = {};
  const attempt = (name: string, read: (path: string) => void): void => {
    try {
      read(confined(folder, `${CONFIG_FOLDER}/${name}`));
    } catch (error) {
      files[name] = noticeOf(error);
    }
  };
  const readFile = (name: string): void =>
    attempt(name, (path) => {
      const text = readText(path);
      if (text !== undefined) files[name] = text;
    });

  for (const name of [PROJECT_FILE, ROUTES_FILE, PIN_FILE]) readFile(name);
  for (const [collection, pattern] of Object.entries(COLLECTIONS)) {
    attempt(collection, (path) => {
      if (!statSync(path, { throwIfNoEntry: false })) return;
      for (const name of readdirSync(path).toSorted()) if (pattern.test(name)) readFile(`${collection}/${name}`);
    });
  }
  return files;
}

/** @param text Undefined deletes the file. */
export function writeConfigFile(folder: string, name: string, text: string | undefined): void {
  const path = confined(folder, `${CONFIG_FOLDER}/${name}`);
  if (text === undefined) rmSync(path, { force: true });
  else writeText(path, text);
}

export function differingFiles(a: ConfigFiles, b: ConfigFiles): string[] {
  return Object.keys({ ...a, ...b }).filter((name) => JSON.stringify(a[name]) !== JSON.stringify(b[name]));
}
