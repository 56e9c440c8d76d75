import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '#e2e/support/sandbox.ts';

/** A folder as its user handles it, outside the app. */
export interface TestFolder {
  path(this: void, file: string): string;
  /** Runs the user's own Git there. */
  git(this: void, ...args: string[]): string;
  /** `null` deletes a file. */
  write(this: void, files: Record<string, string | null>): void;
  read(this: void, file: string): string | undefined;
  commitAll(this: void): void;
}

export function testFolder(sandbox: Sandbox, folder: string = sandbox.project): TestFolder {
  const path = (file: string): string => join(folder, file);
  const git = (...args: string[]): string =>
    execFileSync('git', args, { cwd: folder, env: sandbox.env, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  return {
    path,
    git,
    write(files) {
      for (const [file, content] of Object.entries(files)) {
        if (content === null) rmSync(path(file), { recursive: true });
        else sandbox.write(path(file), content);
      }
    },
    read: (file) => (existsSync(path(file)) ? readFileSync(path(file), 'utf8') : undefined),
    commitAll() {
      git('add', '--all');
      git('commit', '-m', 'Work');
    },
  };
}

/** Makes `sandbox.project` a repository whose first commit holds `files`. */
export function testRepository(sandbox: Sandbox, files: Record<string, string>): TestFolder {
  const folder = testFolder(sandbox);
  folder.git('init', '--initial-branch=main');
  folder.write(files);
  folder.commitAll();
  return folder;
}

export function numberedLines(count: number): string {
  return Array.from({ length: count }, (_, index) => `const line${index + 1} = ${index + 1};\n`).join('');
}
