import { dirname } from 'node:path';
import { execa } from 'execa';
import { NoticeError } from '#shared/notices/notice.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface RunOptions {
  input?: string | Uint8Array;
  env?: Environment;
  /** Exit codes besides 0 that are answers, not failures. */
  accept?: readonly number[];
}

export interface Output {
  code: number;
  bytes: Buffer;
  /** The standard output without its last line feed. */
  text: string;
  errors: string;
}

/** Git, bound to a folder and a configuration. */
export type Git = (args: readonly string[], options?: RunOptions) => Promise<Output>;

/** Any other GIT_ variable could point Git at another repository or change its output, as inside a hook. */
const INHERITED = /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$|CEILING_DIRECTORIES$|EXEC_PATH$|AUTHOR_|COMMITTER_|SSH)/;

export function gitIn(folder: string, userEnv: Environment, ownEnv: Environment = {}): Git {
  const inherited = Object.entries(userEnv).filter(([name]) => !name.startsWith('GIT_') || INHERITED.test(name));
  const env = { ...Object.fromEntries(inherited), LANGUAGE: 'en', GIT_TERMINAL_PROMPT: '0', ...ownEnv };

  return async (args, options = {}) => {
    const result = await execa('git', ['-C', folder, ...args], {
      // Not the project: Windows looks for a program in the current folder first.
      cwd: dirname(process.execPath),
      env: { ...env, ...options.env },
      extendEnv: false,
      ...(options.input === undefined ? { stdin: 'ignore' } : { input: options.input }),
      encoding: 'buffer',
      stripFinalNewline: false,
      maxBuffer: 2 ** 30,
      reject: false,
    });
    if (result.code === 'ENOENT') throw new NoticeError({ code: 'gitMissing' });
    const [bytes, errors] = [
      Buffer.from(result.stdout ?? []),
      Buffer.from(result.stderr ?? [])
        .toString()
        .trim(),
    ];
    const code = result.exitCode ?? -1;
    if (code !== 0 && !options.accept?.includes(code)) {
      throw new NoticeError({ code: 'gitFailed', detail: errors || (result.shortMessage ?? '') });
    }
    return {
      code,
      bytes,
      errors,
      get text() {
        return bytes.toString().replace(/\n$/, '');
      },
    };
  };
}

/** Settings that outrank every configuration file. Unlike `-c`, this form takes any key, even one with `=`. */
export function settingsEnv(settings: Readonly<Record<string, string>>): Environment {
  const entries = Object.entries(settings);
  return Object.fromEntries([
    ['GIT_CONFIG_COUNT', String(entries.length)],
    ...entries.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ]),
  ]);
}

/** The fields of `-z` output. `latin1` keeps a file name byte for byte, even one that is not UTF-8. */
export function fields(output: Output, encoding: 'utf8' | 'latin1' = 'utf8'): string[] {
  return output.bytes.toString(encoding).split('\0').slice(0, -1);
}

export function fieldsInput(values: readonly string[], encoding: 'utf8' | 'latin1' = 'utf8'): Buffer {
  return Buffer.from(values.map((value) => `${value}\0`).join(''), encoding);
}

/** Turns a path into a pathspec. GIT_LITERAL_PATHSPECS would also reach the user's hooks and break their globs. */
export function literal(path: string): string {
  return `:(literal)${path || '.'}`;
}
