import { createHash } from 'node:crypto';
import { NoticeError } from '#shared/notices/notice.ts';
import { privateGit } from './private-git.ts';
import type { Repository } from './repository.ts';
import { fields, type Git } from './run.ts';
import { resolveName } from './user-git.ts';

export const MODE = { absent: '000000', file: '100644', executable: '100755', link: '120000', submodule: '160000' };

/** What a snapshot holds in place of a file that is too large or unreadable, so that undo knows that it was there. */
export const PLACEHOLDER = '\0Relevo did not capture this file.\n';

export interface Entry {
  mode: string;
  id: string;
}

export interface RawChange {
  /** Git's letter: A, D, M, R or T. */
  status: string;
  path: string;
  oldPath: string;
  before: Entry;
  after: Entry;
}

export function objectId({ objectFormat }: Repository, type: 'blob' | 'tree', content: string): string {
  return createHash(objectFormat)
    .update(`${type} ${Buffer.byteLength(content)}\0${content}`)
    .digest('hex');
}

export async function writeBlob(git: Git, content: string | Buffer): Promise<string> {
  return (await git(['hash-object', '-w', '--stdin'], { input: content })).text;
}

/** The project's part of a tree or commit of the whole checkout. */
export async function projectTree(repository: Repository, tree: string): Promise<string> {
  if (!repository.prefix) return tree;
  const subtree = await resolveName(privateGit(repository), `${tree}:${repository.prefix}`);
  return subtree ?? objectId(repository, 'tree', '');
}

/** The `-z` fields of a comparison of two trees. */
export async function diffTrees(git: Git, from: string, to: string, args: readonly string[] = []): Promise<string[]> {
  if (![from, to].every((id) => /^[0-9a-f]{40,64}$/.test(id))) throw new NoticeError({ code: 'gitSnapshotGone' });
  const output = await git(['diff-tree', '-r', '-z', '--raw', from, to, ...args], { accept: [128] });
  if (output.code === 0) return fields(output);
  const gone = /bad object|unable to read/.test(output.errors);
  throw new NoticeError(gone ? { code: 'gitSnapshotGone' } : { code: 'gitFailed', detail: output.errors });
}

/** Reads the `--raw` records at the start of `values`, and returns the fields that follow them. */
export function parseRaw(values: readonly string[]): { changes: RawChange[]; rest: string[] } {
  const changes: RawChange[] = [];
  let at = 0;
  while (values[at]?.startsWith(':')) {
    const [oldMode = '', mode = '', oldId = '', id = '', score = ''] = (values[at++] ?? '').slice(1).split(' ');
    const status = score.charAt(0);
    const oldPath = values[at++] ?? '';
    const path = status === 'R' ? (values[at++] ?? '') : oldPath;
    changes.push({ status, path, oldPath, before: { mode: oldMode, id: oldId }, after: { mode, id } });
  }
  return { changes, rest: values.slice(at) };
}

export async function readBlobs(git: Git, ids: readonly string[]): Promise<Map<string, Buffer>> {
  const wanted = [...new Set(ids)];
  const { bytes } = await git(['cat-file', '--batch'], { input: wanted.map((id) => `${id}\n`).join('') });
  const blobs = new Map<string, Buffer>();
  let at = 0;
  for (const id of wanted) {
    const start = bytes.indexOf('\n', at) + 1;
    const [, type, size] = bytes.toString('latin1', at, start - 1).split(' ');
    if (type !== 'blob') throw new NoticeError({ code: 'gitSnapshotGone' });
    blobs.set(id, bytes.subarray(start, start + Number(size)));
    at = start + Number(size) + 1;
  }
  return blobs;
}
