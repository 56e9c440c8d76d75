import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { AgentStatus, ModelInfo } from '#shared/agents.ts';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import { parsePin, profileText } from './profile-format.ts';
import { readProfiles } from './profile-import.ts';
import { Profiles } from './profiles.ts';
import { starterProfiles } from './starters.ts';

const model = (id: string, more: Partial<ModelInfo> = {}) =>
  ({ id, name: id, efforts: ['low', 'medium', 'high'], ...more }) as ModelInfo;
const agent = (id: string, models: ModelInfo[]): AgentStatus => ({
  id,
  state: models.length > 0 ? 'ready' : 'unreachable',
  models,
  notices: [],
});
const AGENTS = [
  agent('claude', [model('opus'), model('sonnet', { isDefault: true }), model('haiku', { efforts: [] })]),
  agent('codex', [model('gpt')]),
  agent('Router', [model('maker/big')]),
  agent('down', []),
];

const read = (content: unknown, name?: string) =>
  readProfiles({ fileName: '/home/me/team.json', text: JSON.stringify(content), name }, AGENTS);

function openProfiles() {
  const home = mkdtempSync(join(tmpdir(), 'relevo-profiles-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return new Profiles(home, { list: () => AGENTS, inspect: async () => {} } as unknown as AgentRegistry);
}

const CONFIG = {
  orchestrator: { model: 'anthropic/opus', thinking: 'high' },
  'gentle-ai-explore': 'anthropic/haiku',
  'gentle-ai-worker': { model: 'openai-codex/gpt', effort: 'low' },
  'gentle-ai-verify': { model: 'router/maker/big' },
};
const ROUTES = {
  orchestrator: { agent: 'claude', model: 'opus', effort: 'high' },
  roles: {
    explorer: { agent: 'claude', model: 'haiku' },
    worker: { agent: 'codex', model: 'gpt', effort: 'low' },
    verifier: { agent: 'Router', model: 'maker/big' },
  },
};

describe('importing', () => {
  test.each([
    ['subagents.json', { model_profiles: CONFIG, max_depth: 2 }, 'team'],
    ['models.json', CONFIG, 'team'],
    ['an exported profile', { kind: 'gentle-pi.agent_model_profile', version: 1, name: 'Día', config: CONFIG }, 'Día'],
    ['the store', { kind: 'gentle-pi.agent_model_profiles', active: 'Día', profiles: { Día: CONFIG } }, 'Día'],
    ['Relevo’s export', JSON.parse(profileText({ name: 'Día', ...ROUTES })), 'Día'],
  ])('%s gives every route, under its own name or the one given', (_, content, name) => {
    expect(read(content)).toEqual({ profiles: [{ name, ...ROUTES }], skipped: [] });
    expect(read(content, 'Mine').profiles).toEqual([{ name: 'Mine', ...ROUTES }]);
  });

  test('of a store, the active profile takes the given name, and a broken one is named', () => {
    const profiles = { a: CONFIG, Día: CONFIG, broken: null };
    const found = read({ kind: 'gentle-pi.agent_model_profiles', active: 'Día'.normalize('NFD'), profiles }, 'Mine');
    expect(found.profiles.map(({ name }) => name)).toEqual(['a', 'Mine']);
    expect(found.skipped).toEqual([{ code: 'profileEmpty', name: 'broken' }]);
  });

  test('a byte order mark and another letter case change nothing', () => {
    const text = '\uFEFF{"Model_Profiles":\r\n{"Gentle-AI-Worker": {"Model": " OpenAI-Codex/gpt", "THINKING": "Low"}}}';
    const { profiles } = readProfiles({ fileName: 'a.json', text }, AGENTS);
    expect(profiles).toEqual([{ name: 'a', roles: { worker: ROUTES.roles.worker } }]);
  });

  test.each([
    ['high', 'high'],
    ['very', 'low'],
    [null, 'low'],
  ])('thinking %s beside effort low gives %s', (thinking, effort) => {
    expect(read({ qa: { model: 'anthropic/opus', thinking, effort: 'low' } }).profiles[0]?.roles.qa?.effort).toBe(
      effort,
    );
  });

  test.each([
    ['sonnet', 'routeWithoutProvider'],
    ['anthropic/', 'routeWithoutProvider'],
    ['openai/gpt', 'routeBareOpenAi'],
    ['openai-codex/<model>', 'routePlaceholder'],
    ['anthropic/gpt', 'routeModelAbsent'],
    ['elsewhere/gpt', 'routeProviderUnknown'],
    ['down/any', 'routeAgentAbsent'],
    [{ thinking: 'very' }, 'routeUnreadable'],
    [7, 'routeUnreadable'],
  ])('the route %j is left out as %s, and the others are kept', (route, code) => {
    const { profiles, skipped } = read({ ...CONFIG, qa: route });
    expect(profiles).toEqual([{ name: 'team', ...ROUTES }]);
    expect(skipped).toMatchObject([{ code, entry: 'qa' }]);
  });

  test.each(['max', true])('the effort %s, which the model lacks, is named and the model kept', (thinking) => {
    expect(read({ qa: { model: 'anthropic/opus', thinking } })).toEqual({
      profiles: [{ name: 'team', roles: { qa: { agent: 'claude', model: 'opus' } } }],
      skipped: [expect.objectContaining({ code: 'routeEffortAbsent', effort: String(thinking) })],
    });
  });

  test('a file of another kind is refused', () => {
    expect(() => read({ kind: 'Deployment' })).toThrow('is not a profile');
  });

  test('no credential reaches the stored profile, its export or a notice', async () => {
    const profiles = openProfiles();
    const content = {
      apiKey: 'hunter2',
      openai: 'sk-hunter2',
      proxy: 'https://me:hunter2@proxy.invalid/v1',
      google: 'AIzaHunter2Hunter2Hunter2Hunter2',
      explorer: { effort: 'hunter2' },
      qa: { model: 'anthropic/opus', token: 'hunter2', headers: { authorization: 'hunter2' } },
    };
    const { skipped } = await profiles.import({ fileName: 'a.json', text: JSON.stringify(content) });
    expect(skipped).toHaveLength(5);
    expect(profiles.find('a').roles).toEqual({ qa: { agent: 'claude', model: 'opus' } });
    const seen = [JSON.stringify(skipped), readFileSync(profiles.file.path, 'utf8'), profileText(profiles.find('a'))];
    expect(seen.join()).not.toMatch(/hunter2/i);
  });
});

describe('the saved profiles', () => {
  test('an import replaces nothing, whatever the case or the encoding of the name', async () => {
    const profiles = openProfiles();
    profiles.save({ name: 'Económico', roles: {} });
    const name = 'ECONÓMICO'.normalize('NFD');
    const { imported } = await profiles.import({ fileName: 'a.json', text: JSON.stringify(CONFIG), name });
    expect(imported).toEqual([`${name} 2`]);
    expect(profiles.find('económico').roles).toEqual({});
  });

  test('the active one stays active when renamed, and none is once it is removed', async () => {
    const profiles = openProfiles();
    profiles.save({ name: 'a', ...ROUTES });
    await profiles.activate('A');
    profiles.save({ name: 'b', ...ROUTES }, 'a');
    expect(profiles.active).toMatchObject({ name: 'b', ...ROUTES });
    profiles.remove('b');
    profiles.save({ name: 'b', roles: {} });
    expect(profiles.active).toBeUndefined();
  });

  test('one with a route that cannot run is not activated, and a starter is not removed', async () => {
    const profiles = openProfiles();
    profiles.save({ name: 'a', roles: { qa: { agent: 'codex', model: 'gone' } } });
    await expect(profiles.activate('a')).rejects.toThrow('does not have openai-codex/gone');
    expect(() => profiles.remove('best')).toThrow('comes with Relevo');
  });

  test('a file that is cut short is never replaced', () => {
    const profiles = openProfiles();
    writeFileSync(profiles.file.path, '{"profiles": [');
    expect(() => profiles.save({ name: 'a', roles: {} })).toThrow('profiles.json');
    expect(readFileSync(profiles.file.path, 'utf8')).toBe('{"profiles": [');
  });
});

test('a pin is followed whole or refused, and never read as empty', () => {
  const pin = (content: object) => parsePin('profile.json', JSON.stringify({ name: 'a', ...content }));
  expect(pin({ roles: { QA: { model: 'anthropic/opus' } } }).roles).toEqual({ qa: { agent: 'claude', model: 'opus' } });
  expect(() => pin({ roles: { qa: { model: 'opus' } } })).toThrow('which provider');
  expect(() => pin({ roles: { qa: { modle: 'anthropic/opus' } } })).toThrow('modle');
  expect(() => pin({ config: CONFIG })).toThrow('config');
});

describe('the starters', () => {
  const summary = (agents: AgentStatus[]) =>
    starterProfiles(agents).map(({ name, roles }) => [name, roles.developer?.model, roles.qa?.model, roles.qa?.effort]);

  test('go from weaker to stronger, with only the efforts that a model offers', () => {
    expect(summary(AGENTS)).toEqual([
      ['economical', 'sonnet', 'haiku', undefined],
      ['balanced', 'opus', 'sonnet', 'medium'],
      ['best', 'opus', 'opus', 'high'],
    ]);
  });

  test('use only what the user has', () => {
    const plan = agent('codex', [model('top', { unavailable: true }), model('gpt')]);
    expect(summary([agent('claude', []), plan]).flatMap((row) => row.slice(1, 3))).toEqual(Array(6).fill('gpt'));
    expect(summary([agent('claude', [])])).toEqual([]);
  });
});

test('of two entries for one role the first is taken, and the second is named', () => {
  const { profiles, skipped } = read({ worker: 'anthropic/opus', 'gentle-ai-worker': 'anthropic/haiku' });
  expect(profiles[0].roles).toEqual({ worker: { agent: 'claude', model: 'opus' } });
  expect(skipped).toEqual([{ code: 'routeRepeated', entry: 'gentle-ai-worker', role: 'worker' }]);
});
