import { access, constants, readFile, readdir, stat } from 'node:fs/promises';
import { delimiter, dirname, isAbsolute, join } from 'node:path';

type Env = NodeJS.ProcessEnv;

interface Search {
  env: Env;
  /** The path that the settings name. When it is set, nothing else is tried. */
  configuredPath?: string;
  /** Relevo's own checkout, whose development copies are the last resort. */
  checkout?: string;
}

const WINDOWS = process.platform === 'win32';

/** Where installers and package managers put programs, under the home folder. */
const HOME_FOLDERS = [
  '.local/bin',
  '.claude/local',
  '.npm-global/bin',
  '.volta/bin',
  '.bun/bin',
  '.yarn/bin',
  '.local/share/pnpm',
  '.local/share/pnpm/bin',
  'Library/pnpm',
  'Library/pnpm/bin',
  '.nix-profile/bin',
  'n/bin',
  'bin',
  'AppData/Roaming/npm',
  'AppData/Local/pnpm',
  'AppData/Local/Volta/bin',
  'AppData/Local/Microsoft/WinGet/Links',
  'scoop/shims',
];

/** Node version managers, as the folder that holds the versions and each version's folder of programs. */
const VERSION_MANAGERS = [
  ['.nvm/versions/node', 'bin'],
  ['.config/nvm/versions/node', 'bin'],
  ['.local/share/fnm/node-versions', 'installation/bin'],
  ['.fnm/node-versions', 'installation/bin'],
  ['Library/Application Support/fnm/node-versions', 'installation/bin'],
  ['.local/share/mise/installs/node', 'bin'],
  ['.asdf/installs/nodejs', 'bin'],
  ['.nodenv/versions', 'bin'],
  ['AppData/Roaming/fnm/node-versions', 'installation'],
  ['AppData/Roaming/nvm', ''],
  ['AppData/Local/nvm', ''],
] as const;

/** These only forward to their manager, which may refuse, so they come after the real installations. */
const SHIM_FOLDERS = ['.local/share/mise/shims', '.asdf/shims'];

const SYSTEM_FOLDERS = WINDOWS
  ? ['C:\\Program Files\\nodejs']
  : ['/opt/homebrew/bin', '/usr/local/bin', '/home/linuxbrew/.linuxbrew/bin', '/usr/bin', '/snap/bin'];

/** Finds an agent's program, also when a launcher gave Relevo a bare PATH. Run it with `environmentFor`. */
export async function locateProgram(name: 'claude' | 'codex', search: Search): Promise<string | undefined> {
  const { env, configuredPath, checkout } = search;
  if (configuredPath) {
    const path = configuredPath.replace(/^~(?=[/\\])/, () => homeOf(env) ?? '~');
    return isAbsolute(path) && (await isProgram(path)) ? path : undefined;
  }
  // `npm start` puts the checkout's node_modules/.bin first on the PATH, ahead of the user's own installation.
  const onPath = pathFolders(env).filter((folder) => !/node_modules[/\\]\.bin[/\\]?$/.test(folder));
  return (
    (await findIn(onPath, name)) ??
    (await findIn(await usualFolders(env), name)) ??
    (checkout ? findIn([join(checkout, 'node_modules/.bin')], name) : undefined)
  );
}

/** `env`, with a Node on its PATH if it had none: a program installed by npm may be a `#!/usr/bin/env node` script. */
export async function environmentFor(program: string, env: Env): Promise<Env> {
  if (await findIn(pathFolders(env), 'node')) return env;
  const node = await findIn([dirname(program), ...(await usualFolders(env)), dirname(process.execPath)], 'node');
  const key = pathKey(env);
  return node ? { ...env, [key]: [env[key], dirname(node)].filter(Boolean).join(delimiter) } : env;
}

const homeOf = (env: Env): string | undefined => (WINDOWS ? env.USERPROFILE : undefined) ?? env.HOME;

/** Windows spells it `Path`, and a copy of the environment is case-sensitive. */
const pathKey = (env: Env): string => (WINDOWS && Object.keys(env).find((key) => /^path$/i.test(key))) || 'PATH';

/** A relative entry would let the open project supply the program. */
const pathFolders = (env: Env): string[] => (env[pathKey(env)] ?? '').split(delimiter).filter(isAbsolute);

async function usualFolders(env: Env): Promise<string[]> {
  const home = homeOf(env);
  if (!home) return SYSTEM_FOLDERS;
  const managed = await Promise.all(
    VERSION_MANAGERS.map(async ([root, programs]) => {
      const versions = await readdir(join(home, root)).catch((): string[] => []);
      const newestFirst = versions.toSorted((a, b) => b.localeCompare(a, 'en', { numeric: true }));
      return newestFirst.map((version) => join(root, version, programs));
    }),
  );
  const inHome = [...HOME_FOLDERS, ...managed.flat(), ...SHIM_FOLDERS];
  return [...(await npmPrefixFolders(home)), ...inHome.map((folder) => join(home, folder)), ...SYSTEM_FOLDERS];
}

/** npm's own advice for installing without sudo is a `prefix` of the user's choosing. */
async function npmPrefixFolders(home: string): Promise<string[]> {
  const settings = await readFile(join(home, '.npmrc'), 'utf8').catch(() => '');
  const prefix = /^\s*prefix\s*=\s*"?(.*?)"?\s*$/m.exec(settings)?.[1]?.replace(/^(~|\$\{HOME\})/, () => home);
  return prefix && isAbsolute(prefix) ? [WINDOWS ? prefix : join(prefix, 'bin')] : [];
}

async function findIn(folders: string[], name: string): Promise<string | undefined> {
  const files = WINDOWS ? [`${name}.exe`, `${name}.cmd`] : [name];
  const paths = folders.flatMap((folder) => files.map((file) => join(folder, file)));
  return paths[(await Promise.all(paths.map(isProgram))).indexOf(true)];
}

async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}
