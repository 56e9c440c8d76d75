import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const CHECKOUT = join(import.meta.dirname, '../..');

/** A computer of its own for one test: nothing in it comes from the real HOME or environment. */
export interface Sandbox {
  root: string;
  /** The user's home folder. */
  home: string;
  /** Relevo's data folder. */
  data: string;
  /** An empty folder for a project. */
  project: string;
  /** First on the PATH. An agent is installed by linking it here. */
  bin: string;
  env: Record<string, string>;
  /** Writes a file, with its folders, and returns its path. Anything but text is written as JSON. */
  write(path: string, content: unknown): string;
  install(program: 'claude' | 'codex'): void;
  remove(): void;
}

export function createSandbox(): Sandbox {
  // Agents read configuration from every parent folder, which rules out the checkout and the real home. /tmp is out
  // too: Codex refuses to create its helper programs there, and its sandbox may always write there.
  const root = realpathSync(mkdtempSync('/var/tmp/relevo-'));
  const folder = (name: string): string => {
    mkdirSync(join(root, name));
    return join(root, name);
  };
  const [home, data, project, bin] = [folder('home'), folder('data'), folder('project'), folder('bin')];
  symlinkSync(process.execPath, join(bin, 'node'));

  const sandbox: Sandbox = {
    root,
    home,
    data,
    project,
    bin,
    env: {
      HOME: home,
      RELEVO_HOME: data,
      PATH: `${bin}:/usr/bin:/bin`,
      LANG: 'C.UTF-8',
      TMPDIR: folder('tmp'),
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CEILING_DIRECTORIES: root,
    },
    write(path, content) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
      return path;
    },
    install: (program) => symlinkSync(realpathSync(join(CHECKOUT, 'node_modules/.bin', program)), join(bin, program)),
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
  sandbox.write(join(home, '.gitconfig'), '[user]\nname = Test\nemail = test@example.invalid\n');
  return sandbox;
}
