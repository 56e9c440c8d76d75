import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

export const CHECKOUT = join(import.meta.dirname, '..');

const SOURCES = ['app', 'electron', 'renderer', 'shared', 'scripts'];

/** True in the `prepare` script that npm starts during `installIfStale`. */
export const isInstalling = process.env.RELEVO_INSTALLING === '1';

type Packages = Record<string, { version?: string; optional?: boolean } | undefined>;

export function installIfStale(): void {
  const installed = packagesIn('node_modules/.package-lock.json');
  const isMissing = ([path, wanted]: [string, Packages[string]]): boolean =>
    path !== '' && !wanted?.optional && installed[path]?.version !== wanted?.version;
  if (!Object.entries(packagesIn('package-lock.json')).some(isMissing)) return;
  console.error('Installing dependencies…');
  // `npm install -g` and `npm pack --dry-run` hand their own settings down to the scripts that they start.
  const args = [
    'install',
    '--no-save',
    '--include=dev',
    '--global=false',
    '--dry-run=false',
    '--no-audit',
    '--no-fund',
  ];
  run('npm', args, { RELEVO_INSTALLING: '1' });
}

export function buildIfStale(): void {
  const changedAt = (path: string): number => statSync(join(CHECKOUT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const inside = (folder: string): string[] =>
    readdirSync(join(CHECKOUT, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  const builtAt = changedAt('dist/package.json');
  const inputs = ['package.json', 'package-lock.json', ...SOURCES, ...SOURCES.flatMap(inside)];
  if (inputs.every((path) => changedAt(path) < builtAt)) return;
  console.error('Building…');
  run('node', ['scripts/build.ts']);
}

/** Runs a program in the checkout, with its tools and this Node first on the PATH. If it fails, so does this process. */
export function run(program: string, args: string[] = [], env?: Record<string, string>): void {
  const PATH = [dirname(process.execPath), join(CHECKOUT, 'node_modules/.bin'), process.env.PATH].join(delimiter);
  const options = { cwd: CHECKOUT, env: { ...process.env, PATH, ...env }, stdio: 'inherit' } as const;
  // On Windows, npm and the tools are batch files, which only a shell can start.
  const { status, error } =
    process.platform === 'win32'
      ? spawnSync([program, ...args.map((arg) => `"${arg}"`)].join(' '), { ...options, shell: true })
      : spawnSync(program, args, options);
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

function packagesIn(lockfile: string): Packages {
  const file = join(CHECKOUT, lockfile);
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as { packages: Packages }).packages : {};
}
