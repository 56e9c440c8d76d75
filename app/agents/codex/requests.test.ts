import { expect, test } from 'vitest';
import { createRecordingHost } from '#e2e/support/recording-host.ts';
import { answerRequest } from './requests.ts';

test('a request of an unknown kind is refused, and the user is told', async () => {
  const host = createRecordingHost();
  expect(await answerRequest({ id: 0, method: 'item/future/requestApproval', params: {} }, { host })).toBeUndefined();
  expect(host.notices).toEqual([{ code: 'unknownRequest', agent: 'Codex', kind: 'item/future/requestApproval' }]);
});
