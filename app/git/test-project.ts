import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createSandbox, type Sandbox } from '#e2e/support/sandbox.ts';
import { initRepository, openRepository, type Repository } from './repository.ts';
import { testFolder, type TestFolder } from './test-folder.ts';

export interface TestProject extends TestFolder {
  sandbox: Sandbox;
  repository: Repository;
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
    ...testFolder(sandbox, folder),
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
