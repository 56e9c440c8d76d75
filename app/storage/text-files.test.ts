import { lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { useSandbox } from '#e2e/support/core-client.ts';
import { noticeOf, noticeText } from '#shared/notices/notice.ts';
import { withoutKeys } from './log.ts';
import { validate, writeText } from './text-files.ts';

const schema = z.strictObject({
  name: z.string().min(1).max(5),
  kind: z.enum(['a', 'b']).optional(),
  size: z.int().positive().optional(),
});

test.each([
  [{}, 'el campo «name» no es válido (falta o está vacío)'],
  [{ name: 1 }, '(debe ser un texto)'],
  [{ name: 'too long' }, '(su longitud debe ser como máximo 5)'],
  [{ name: 'a', kind: 'c' }, '(debe ser uno de estos: a, b)'],
  [{ name: 'a', size: 0 }, '(debe ser como mínimo 1)'],
  [{ name: 'a', colour: 'red' }, 'el campo «colour» no es válido (Relevo no conoce ese campo)'],
  [[], 'a.json no es válido (debe ser un conjunto de campos)'],
])('what is wrong with %j is said in the user’s language', async (content, words) => {
  const notice = await Promise.try(() => validate('a.json', content, schema)).catch(noticeOf);
  expect(noticeText(notice, 'es')).toContain(words);
});

test('a settings file that is a link stays one', () => {
  const sandbox = useSandbox();
  const [kept, link] = [sandbox.write(join(sandbox.home, 'dotfiles/a.json'), 'old'), join(sandbox.data, 'a.json')];
  symlinkSync(kept, link);
  writeText(link, 'new');
  expect([lstatSync(link).isSymbolicLink(), readFileSync(kept, 'utf8')]).toEqual([true, 'new']);
});

test('the log takes out keys by their variable and by their shape', () => {
  const line = 'abcd-1234-efgh sk-ant-0123456789 Bearer xyz http://ana:secret@localhost/v1';
  expect(withoutKeys(line, { MY_TOKEN: 'abcd-1234-efgh' })).toBe('[key] [key] [key] http://[key]@localhost/v1');
});
