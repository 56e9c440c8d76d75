import { LIMITS } from './limits.ts';
import type { Step, Team } from './teams.ts';

export interface Handoff {
  role: string;
  summary: string;
  outcome: 'done' | 'rework';
  /** What the role said as it handed off. */
  report?: string;
}

/** Where one chat's sprint stands. Only the functions in this file move it. */
export interface Flow {
  team: string;
  /** Counts the chat's sprints from 1. The folder has its own number, which is the project's. */
  sprint: number;
  /** Such as `docs/sprints/01`. Kept once the folder exists. */
  folder?: string;
  goal?: string;
  step: number;
  /** The role of each step in the team that `step` counts in, which the user may edit. */
  order?: string[];
  /** How many times the user has moved the flow by hand. */
  moves?: number;
  /**
   * - `working`: the step's role has the work.
   * - `gate`: it has handed off, and the user must approve.
   * - `ready`: the step was just reached, and its role has not been started.
   * - `capped`: it asks for more rework than the cap allows, and the user must decide.
   * - `finished`: the last step is done. The core sums the sprint up and starts the next.
   */
  phase: 'working' | 'gate' | 'ready' | 'capped' | 'finished';
  reworks: number;
  handoffs: Handoff[];
  /** Grows with every move. A decision names the revision that it answers, so a second press does nothing. */
  revision: number;
}

export function startFlow(team: Team, previous?: Flow): Flow {
  return {
    team: team.id,
    sprint: (previous?.sprint ?? 0) + 1,
    step: 0,
    order: team.steps.map(({ role }) => role),
    phase: 'working',
    reworks: 0,
    handoffs: [],
    revision: (previous?.revision ?? 0) + 1,
  };
}

/** The flow as it stands under the project's team, which may have been changed or edited since. */
export function fitToTeam(flow: Flow, team: Team): Flow {
  if (flow.team !== team.id) return startFlow(team, flow);
  const order = team.steps.map(({ role }) => role);
  const before = flow.order ?? order;
  /** Where a step is now. Of a role's several steps, the second stays the second. */
  const find = (step: number): number | undefined => {
    const places = order.flatMap((role, index) => (role === before[step] ? index : []));
    return places[before.slice(0, step).filter((role) => role === before[step]).length];
  };
  const isUntouched = flow.step === 0 && flow.phase === 'working' && flow.handoffs.length === 0 && !flow.folder;
  const step = isUntouched ? 0 : find(flow.step);
  if (step !== undefined) return { ...flow, order, step };
  // Its step is gone, and a gate that was waiting for that role's work is no other role's.
  const next = before
    .map((_role, index) => (index > flow.step ? find(index) : undefined))
    .find((at) => at !== undefined);
  return moveTo({ ...flow, order }, next ?? order.length - 1);
}

export function currentStep(flow: Flow, team: Team): Step {
  const step = team.steps[flow.step];
  if (!step) throw new RangeError(`The team "${team.id}" has no step ${flow.step}`);
  return step;
}

/** The nearest earlier step with the role that this one sends rework to. */
export function reworkStep(team: Team, from: number): number | undefined {
  const role = team.steps[from]?.reworkTo;
  const index = team.steps.slice(0, from).findLastIndex((step) => step.role === role);
  return index === -1 ? undefined : index;
}

export function moveTo(flow: Flow, step: number): Flow {
  return { ...enter(flow, 'ready'), step };
}

/** The step's role has been started. */
export function begin(flow: Flow): Flow {
  return flow.phase === 'ready' ? enter(flow, 'working') : flow;
}

export function handOff(flow: Flow, team: Team, handoff: Handoff): Flow {
  const noted = { ...flow, handoffs: [...flow.handoffs, handoff] };
  if (handoff.outcome === 'rework') {
    return flow.reworks < LIMITS.reworkRounds ? rework(noted, team) : enter(noted, 'capped');
  }
  return currentStep(flow, team).gate ? enter(noted, 'gate') : advance(noted, team);
}

/** Past a gate, or past the cap with the work as it is. */
export function advance(flow: Flow, team: Team): Flow {
  return flow.step + 1 < team.steps.length ? moveTo(flow, flow.step + 1) : enter(flow, 'finished');
}

/** One more round. A step with no rework target, whose check command failed, does its own work again. */
export function rework(flow: Flow, team: Team): Flow {
  const byCheck = flow.handoffs.at(-1)?.role !== currentStep(flow, team).role;
  const target = byCheck ? flow.step : (reworkStep(team, flow.step) ?? flow.step);
  return { ...moveTo(flow, target), reworks: flow.reworks + 1 };
}

/** The flow has not moved, but what it was asking is settled, so that answer must not fit its next question. */
export function settle(flow: Flow): Flow {
  return enter(flow, flow.phase);
}

/** Stands in for a role's id when the rework comes from the project's check command. No role can have this id. */
export const CHECK_ROLE = '(check)';

function enter(flow: Flow, phase: Flow['phase']): Flow {
  return { ...flow, phase, revision: flow.revision + 1 };
}
