import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useSandbox } from '#e2e/support/core-client.ts';
import { openLog } from './log.ts';

test('the log keeps its latest lines in two files of about a megabyte', () => {
  const { data } = useSandbox();
  const log = openLog(data, {});
  for (let line = 1; line <= 1000; line++) log(`line ${line} ${'x'.repeat(3000)}`);

  const files = ['relevo.log.1', 'relevo.log'].map((name) => join(data, name));
  for (const file of files) expect(statSync(file).size).toBeLessThan(2 ** 20 + 4000);
  const kept = files.flatMap((file) => readFileSync(file, 'utf8').match(/(?<=line )\d+/g)).map(Number);
  expect(kept.length).toBeLessThan(700);
  expect(kept).toEqual(Array.from(kept, (_, index) => 1001 - kept.length + index));
});
