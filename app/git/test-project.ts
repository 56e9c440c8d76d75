import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createSandbox, type Sandbox } from '#e2e/support/sandbox.ts';
import { initRepository, openRepository, type Repository } from './repository.ts';

export interface TestProject {
  sandbox: Sandbox;
  repository: Repository;
  /** Runs the user's own Git in the project folder. */
  git(this: void, ...args: string[]): string;
  /** Writes files in the project folder; `null` deletes one. */
  write(this: void, files: Record<string, string | null>): void;
  commitAll(this: void): void;
  /** Every file on disk, with `*` before an executable's content and `->` before a link's target. */
  disk(this: void): Record<string, string>;
  script(this: void, path: string, body: string): string;
}

/** A real repository in a sandbox, removed when the test ends. `files` become its first commit. */
export async function createTestProject(
  files?: Record<string, string>,
  { subfolder = '', trusted = true }: { subfolder?: string; trusted?: boolean } = {},
): Promise<TestProject> {
  const sandbox = createSandbox();
  onTestFinished(() => sandbox.remove());
  const folder = join(sandbox.project, subfolder);
  mkdirSync(folder, { recursive: true });
  await initRepository(sandbox.project, sandbox.env);
  const repository = await openRepository(folder, { env: sandbox.env, trusted, home: sandbox.data });
  if (typeof repository === 'string') throw new Error(repository);

  const project: TestProject = {
    sandbox,
    repository,
    git: (...args) =>
      execFileSync('git', args, { cwd: folder, env: sandbox.env, encoding: 'utf8', stdio: 'pipe' }).trimEnd(),
    write(changes) {
      for (const [path, content] of Object.entries(changes)) {
        if (content === null) rmSync(join(folder, path), { recursive: true });
        else sandbox.write(join(folder, path), content);
      }
    },
    commitAll() {
      project.git('add', '--all');
      project.git('commit', '-m', 'Work');
    },
    disk: () => Object.fromEntries(filesIn(folder, '')),
    script(path, body) {
      chmodSync(sandbox.write(path, `#!/bin/sh\n${body}\n`), 0o755);
      return path;
    },
  };
  if (files) {
    project.write(files);
    project.commitAll();
  }
  return project;
}

function filesIn(folder: string, prefix: string): [string, string][] {
  return readdirSync(folder).flatMap((name): [string, string][] => {
    const file = join(folder, name);
    const stats = lstatSync(file);
    if (name === '.git') return [];
    if (stats.isDirectory()) return filesIn(file, `${prefix}${name}/`);
    if (stats.isSymbolicLink()) return [[prefix + name, `->${readlinkSync(file)}`]];
    return [[prefix + name, (stats.mode & 0o100 ? '*' : '') + readFileSync(file, 'utf8')]];
  });
}
