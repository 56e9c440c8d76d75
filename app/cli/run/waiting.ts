import { cardMessages } from '#shared/messages/chat-cards.ts';
import type { Role } from '#shared/teams.ts';
import type { Prompt } from '#shared/views.ts';
import { language } from '../language.ts';
import { columns, lines, t } from '../output.ts';
import { choose } from './terminal.ts';

type Decision = 'proceed' | 'decline';

const cards = cardMessages[language];

/** What the flow waits for, and the commands that answer it. */
export function waitingText(prompt: Prompt, roles: Role[], command: string): string {
  const ways: Partial<Record<Prompt['kind'], string[][]>> = {
    gate: [
      [`${t.toApprove}:`, `${command} --yes`],
      [`${t.toChange}:`, `${command} "…"`],
    ],
    held: [[`${t.toStart}:`, `${command} --yes`]],
  };
  return lines(describe(prompt, roles).text, ...columns(ways[prompt.kind] ?? [[`${t.toDecide}:`, command]]));
}

export function askDecision(prompt: Prompt, roles: Role[], signal: AbortSignal): Promise<Decision | undefined> {
  const { text, proceed, decline } = describe(prompt, roles);
  const options: [Decision | undefined, string][] = [['proceed', proceed]];
  if (decline) options.push(['decline', decline]);
  return choose(text, [...options, [undefined, t.later]], signal);
}

function describe(prompt: Prompt, roles: Role[]): { text: string; proceed: string; decline?: string } {
  const nameOf = (id: string): string => roles.find((role) => role.id === id)?.name ?? id;
  switch (prompt.kind) {
    case 'gate': {
      const heading = [cards.gate(nameOf(prompt.role)), prompt.document].filter(Boolean).join(': ');
      const next = prompt.next ? cards.gateNext(nameOf(prompt.next)) : cards.gateLast;
      return { text: lines(heading, next), proceed: cards.approve };
    }
    case 'held':
      return { text: cards.held(nameOf(prompt.role)), proceed: cards.goOn };
    case 'capped': {
      const { byCheck, role, rounds } = prompt;
      const text = lines(byCheck ? cards.cappedByCheck(rounds) : cards.capped(nameOf(role), rounds), cards.cappedHint);
      return { text, proceed: cards.acceptAsIs, decline: cards.oneMoreRound };
    }
    case 'budget': {
      const [spent, budget] = [prompt.spent.toLocaleString(language), prompt.budget.toLocaleString(language)];
      return {
        text: lines(cards.budget, cards.budgetHint(spent, budget, nameOf(prompt.role))),
        proceed: cards.pastBudget,
      };
    }
    case 'check':
      return {
        text: lines(cards.check, prompt.command, cards.checkHint),
        proceed: cards.runCheck,
        decline: cards.skipCheck,
      };
  }
}
