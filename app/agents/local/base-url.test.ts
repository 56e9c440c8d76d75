import { expect, test } from 'vitest';
import { NoticeError } from '#shared/notices/notice.ts';
import { normalizeBaseUrl } from './base-url.ts';

test.each([
  ['http://127.0.0.1:8080', 'http://127.0.0.1:8080/v1'],
  [' HTTP://LocalHost:8080/V1/ \r\n', 'http://localhost:8080/v1'],
  ['http://[::1]:8080/v1/chat/completions', 'http://[::1]:8080/v1'],
  ['https://example.invalid/api/v1/models#top', 'https://example.invalid/api/v1'],
  ['https://example.invalid/v1beta/openai/', 'https://example.invalid/v1beta/openai'],
  ['https://example.invalid/v1beta/openai/chat/completions', 'https://example.invalid/v1beta/openai'],
])('%j is %s, and stays so', (text, base) => {
  expect([normalizeBaseUrl(text), normalizeBaseUrl(base)]).toEqual([base, base]);
});

test.each([
  ['', 'baseUrlInvalid'],
  ['localhost:8080', 'baseUrlInvalid'],
  ['file:///models', 'baseUrlInvalid'],
  ['https://me:secret@example.invalid', 'baseUrlHasCredentials'],
  ['https://example.invalid/v1?key=secret', 'baseUrlHasCredentials'],
])('%j is refused', (text, code) => {
  expect(() => normalizeBaseUrl(text)).toThrow(new NoticeError({ code }));
});
