import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder } from '../data-folder.ts';

// When each agent's login files last changed, and which of its variables are set. No file and no value is read.

export function claudeCodeLogin(env: NodeJS.ProcessEnv): string {
  const folder = env.CLAUDE_CONFIG_DIR ?? join(homeFolder(env), '.claude');
  const variables = Object.keys(env).filter((name) => /^(ANTHROPIC_|CLAUDE_CODE_(USE|OAUTH)_)/.test(name));
  return JSON.stringify([
    changedAt(folder, '.credentials.json'),
    changedAt(folder, 'settings.json'),
    variables.toSorted(),
  ]);
}

export function codexLogin(env: NodeJS.ProcessEnv): string {
  const folder = env.CODEX_HOME ?? join(homeFolder(env), '.codex');
  return JSON.stringify([changedAt(folder, 'auth.json'), changedAt(folder, 'config.toml')]);
}

function changedAt(folder: string, name: string): number | undefined {
  const path = join(folder, name);
  return existsSync(path) ? statSync(path).mtimeMs : undefined;
}
