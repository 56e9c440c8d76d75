import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { noticeText } from '../notices/notice.ts';
import { alternativeTo } from './models.ts';
import { resolveRoute } from './route.ts';
import { propose, withAgent, withChoice } from './rows.ts';
import { sameModelReviews } from './same-model.ts';

const LEVELS = ['low', 'medium', 'high'];
const model = (id, more = {}) => ({ id, name: id[0].toUpperCase() + id.slice(1), efforts: LEVELS, ...more });
const claudeModels = (...unavailable) =>
  [
    model('fable'),
    model('opus', { resolvedId: 'claude-opus-9' }),
    model('sonnet', { isDefault: true }),
    model('haiku', { efforts: [] }),
  ].map((each) => ({
    ...each,
    unavailable: unavailable.includes(each.id),
  }));
const codexModels = [model('large', { isDefault: true }), model('small')];
const agents = ({ unavailable = [], codex = 'ready' } = {}) => [
  { id: 'claude', state: 'ready', models: claudeModels(...unavailable), notices: [] },
  { id: 'codex', state: codex, models: codexModels, notices: [] },
];

function routeFor({ row, profiled, suggests, bar = {}, chatAgent = 'claude', forced, ...installation }) {
  const inputs = {
    agents: agents(installation),
    rows: row ? { lead: { choices: {}, ...row } } : {},
    profile: profiled && { name: 'p', roles: { lead: profiled } },
    chat: { agent: chatAgent, topBar: bar },
  };
  return resolveRoute({ id: 'lead', name: 'Tech Lead', model: suggests }, inputs, forced);
}

const onClaude = (choice) => ({ choices: { claude: choice } });
const bar = { claude: { model: 'fable', effort: 'low' }, codex: { model: 'small' } };

describe('the order of the layers', () => {
  test.each([
    ['the app’s default is Sonnet', {}, 'claude sonnet auto', 'chat default default'],
    ['on Codex it is the account’s default', { chatAgent: 'codex' }, 'codex large auto', 'chat default default'],
    [
      'an agent in any case is that agent',
      { row: { agent: 'Codex', choices: { CODEX: { model: 'small' } } } },
      'codex small auto',
      'row row default',
    ],
    ['the top bar beats the default', { bar }, 'claude fable low', 'chat chat chat'],
    [
      'the team beats the top bar, and takes no effort from it',
      { bar, suggests: 'opus' },
      'claude opus auto',
      'chat team default',
    ],
    [
      'the team suggests only for Claude Code',
      { chatAgent: 'codex', suggests: 'opus' },
      'codex large auto',
      'chat default default',
    ],
    [
      'the profile beats the team',
      { suggests: 'opus', profiled: { agent: 'claude', model: 'sonnet', effort: 'high' } },
      'claude sonnet high',
      'profile profile profile',
    ],
    [
      'the row beats the profile',
      { row: onClaude({ model: 'opus' }), profiled: { agent: 'claude', model: 'sonnet', effort: 'high' } },
      'claude opus auto',
      'profile row default',
    ],
    [
      'a row’s effort goes with an inherited model',
      { bar, row: onClaude({ effort: 'high' }) },
      'claude fable high',
      'chat chat row',
    ],
    [
      'a row’s auto beats an inherited effort',
      { bar, row: onClaude({ effort: 'auto' }) },
      'claude fable auto',
      'chat chat row',
    ],
    [
      'the top bar is for the chat’s agent only',
      { bar, row: { agent: 'codex' } },
      'codex large auto',
      'row default default',
    ],
    [
      'a profile moves a «Proyecto» row to its agent',
      { profiled: { agent: 'codex', model: 'small' } },
      'codex small auto',
      'profile profile default',
    ],
    [
      'a profile’s model is not for another agent',
      { row: { agent: 'claude' }, profiled: { agent: 'codex', model: 'small', effort: 'low' } },
      'claude sonnet auto',
      'row default default',
    ],
    [
      'a full id in any case is its model',
      { row: onClaude({ model: 'Claude-Opus-9' }) },
      'claude opus auto',
      'chat row default',
    ],
    [
      '«Aparte» takes the role’s model for its own agent',
      { forced: 'claude', row: { agent: 'codex', ...onClaude({ model: 'opus' }) } },
      'claude opus auto',
      'chat row default',
    ],
  ])('%s', (_name, given, expected, layers) => {
    const route = routeFor(given);
    expect([
      `${route.agent} ${route.model} ${route.effort}`,
      Object.values(route.layers).join(' '),
      route.notices,
    ]).toEqual([expected, layers, []]);
  });
});

describe('every substitution is said aloud', () => {
  test.each([
    [
      { row: onClaude({ model: 'opus' }), unavailable: ['opus'] },
      'claude sonnet auto',
      'Opus no está disponible en tu plan; «Tech Lead» usará Sonnet.',
    ],
    [
      { suggests: 'fable', unavailable: ['fable'] },
      'claude opus auto',
      'Fable no está disponible en tu plan; «Tech Lead» usará Opus.',
    ],
    [
      { row: onClaude({ model: 'gone' }) },
      'claude sonnet auto',
      'Claude Code no ofrece gone; «Tech Lead» usará Sonnet.',
    ],
    [
      { row: onClaude({ model: 'haiku', effort: 'high' }) },
      'claude haiku auto',
      'Haiku no ofrece el razonamiento «high»; «Tech Lead» usará auto.',
    ],
    [
      { bar, row: { agent: 'codex' }, codex: 'signed-out' },
      'claude fable low',
      'Codex no tiene la sesión iniciada. Este turno de Tech Lead lo responde Claude Code.',
    ],
    [
      { row: { agent: 'codex' }, codex: 'missing' },
      'claude sonnet auto',
      'Codex no está instalado. Este turno de Tech Lead lo responde Claude Code.',
    ],
    [
      { row: { agent: 'codex' }, codex: 'unlicensed' },
      'claude sonnet auto',
      'Codex no está incluido en tu licencia. Este turno de Tech Lead lo responde Claude Code.',
    ],
  ])('%#: %j', (given, expected, notice) => {
    const route = routeFor(given);
    expect(`${route.agent} ${route.model} ${route.effort}`).toBe(expected);
    expect(route.notices.map((each) => noticeText(each, 'es'))).toEqual([notice]);
  });
});

test('an agent that is only down keeps its role, so that code does not go to another company', () => {
  expect(routeFor({ row: { agent: 'codex' }, codex: 'unreachable' })).toMatchObject({ agent: 'codex', notices: [] });
});

test.each([
  ['fable', ['fable'], 'opus'],
  ['opus', ['opus', 'sonnet'], 'haiku'],
  ['haiku', ['haiku'], 'sonnet'],
  ['sonnet', ['sonnet', 'haiku'], 'opus'],
  ['opus', ['fable', 'opus', 'sonnet', 'haiku'], undefined],
])('the alternative to %s without %j is %s: the nearest, a weaker one first', (id, unavailable, expected) => {
  expect(alternativeTo(claudeModels(...unavailable), id)?.id).toBe(expected);
});

test('Proponer gives Opus to design and code and Sonnet to the rest, within the plan, and keeps Codex’s choices', () => {
  const roles = ['planning', 'design', 'code'].map((focus) => ({ id: focus, name: focus, focus }));
  const before = { code: { choices: { codex: { model: 'small' } } } };
  expect(propose(before, roles, claudeModels())).toEqual({
    rows: {
      planning: onClaude({ model: 'sonnet' }),
      design: onClaude({ model: 'opus' }),
      code: { choices: { codex: { model: 'small' }, claude: { model: 'opus' } } },
    },
    notices: [],
  });
  const limited = propose({}, roles, claudeModels('opus'));
  expect(limited.rows.design).toEqual(onClaude({ model: 'sonnet' }));
  expect(limited.notices).toMatchObject([{ role: 'design', alternative: 'Sonnet' }, { role: 'code' }]);
});

test('changing a role’s agent keeps the model that it had with the other', () => {
  const chosen = withChoice({}, 'lead', agents()[0], { model: 'opus', effort: 'high' });
  expect(withAgent(withAgent(chosen, 'lead', 'codex'), 'lead', undefined)).toEqual(chosen);
  expect(withChoice(chosen, 'lead', agents()[0], { model: 'haiku' })).toEqual({ lead: onClaude({ model: 'haiku' }) });
  expect(withChoice(chosen, 'lead', agents()[0], { model: null, effort: null })).toEqual({});
});

test('a reviewer on the model of the role that it checks is pointed out, with a stronger one on offer', () => {
  const team = { steps: [{ role: 'dev' }, { role: 'qa', reworkTo: 'dev' }] };
  const roles = [
    { id: 'dev', focus: 'code' },
    { id: 'qa', focus: 'review' },
  ];
  const routes = (reviewer) => [
    { role: 'dev', agent: 'claude', model: 'sonnet' },
    { role: 'qa', agent: 'claude', model: reviewer },
  ];
  expect(sameModelReviews(team, roles, routes('sonnet'), agents())).toEqual([
    { role: 'qa', checks: 'dev', alternative: { agent: 'claude', id: 'opus', name: 'Opus' } },
  ]);
  expect(sameModelReviews(team, roles, routes('opus'), agents())).toEqual([]);
});

describe('for any table, profile, plan and top bar', () => {
  const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
  const agent = fc.constantFrom('claude', 'codex');
  const anyModel = fc.constantFrom('fable', 'opus', 'sonnet', 'haiku', 'large', 'small', 'gone');
  const choice = fc.record({ model: maybe(anyModel), effort: maybe(fc.constantFrom('auto', 'low', 'high', 'ultra')) });
  const choices = fc.record({ claude: choice, codex: choice });
  const situation = fc.record({
    row: maybe(fc.record({ agent: maybe(agent), choices })),
    profiled: maybe(fc.record({ agent, model: anyModel, effort: maybe(fc.constantFrom(...LEVELS)) })),
    suggests: maybe(anyModel),
    bar: choices,
    chatAgent: agent,
    unavailable: fc.subarray(['fable', 'opus', 'sonnet', 'haiku'], { maxLength: 3 }),
    codex: fc.constantFrom('ready', 'missing', 'signed-out'),
  });
  const holds = (predicate) =>
    fc.assert(
      fc.property(situation, (given) => void predicate(given, routeFor(given))),
      { seed: 7, numRuns: 1000 },
    );

  test('the model is available on the agent that answers, and the effort is one that it announces', () => {
    return holds((given, route) => {
      const found = agents(given)
        .find(({ id }) => id === route.agent)
        .models.find(({ id }) => id === route.model);
      expect(found.unavailable).toBeFalsy();
      expect(['auto', ...found.efforts]).toContain(route.effort);
    });
  });

  test('what the row says runs, or a notice says otherwise', () => {
    return holds(({ row }, route) => {
      const codes = route.notices.map(({ code }) => code);
      const chosen = row?.choices[route.agent];
      expect(Boolean(row?.agent) && row.agent !== route.agent).toBe(
        Boolean(row?.agent) && codes.includes('agentStandsIn'),
      );
      if (chosen?.model)
        expect(chosen.model !== route.model).toBe(codes.includes('modelNotInPlan') || codes.includes('modelNotListed'));
      if (chosen?.effort) expect(chosen.effort !== route.effort).toBe(codes.includes('effortNotOffered'));
    });
  });

  test('another agent’s choices change nothing', () => {
    return holds((given, route) => {
      const only = (all) => ({ [route.agent]: all[route.agent] });
      const row = given.row && { ...given.row, choices: only(given.row.choices) };
      expect(routeFor({ ...given, row, bar: only(given.bar) })).toEqual(route);
    });
  });
});
