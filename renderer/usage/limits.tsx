import { useState, type ReactNode } from 'react';
import { agentName, type UsageWindow } from '#shared/agents.ts';
import { commonMessages } from '#shared/messages/common.ts';
import { usageMessages } from '#shared/messages/usage.ts';
import { countText, momentText } from '../chat/format.ts';
import { api } from '../connection/api.ts';
import { useApp } from '../state/app-store.ts';
import { useChat } from '../state/chat-store.ts';
import { useLanguage, useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/field.tsx';
import { tokensOf } from '../ui/typed-tokens.ts';
import { Meter } from './meter.tsx';

const MINUTES_A_DAY = 24 * 60;

export function PlanLimits(): ReactNode {
  const t = useMessages(usageMessages);
  const language = useLanguage();
  const agents = useApp((app) => app.agents).filter(({ usageWindows }) => usageWindows?.length);
  const spanOf = ({ id, minutes }: UsageWindow): string => {
    if (!minutes) return id;
    return minutes % MINUTES_A_DAY === 0 ? t.days(minutes / MINUTES_A_DAY) : t.hours(Math.ceil(minutes / 60));
  };
  // A plan may have two limits of one length, such as a week for all models and a week for one.
  const labelOf = (limit: UsageWindow, all: UsageWindow[]): string =>
    all.find(({ minutes }) => minutes === limit.minutes) === limit || !limit.minutes
      ? spanOf(limit)
      : `${spanOf(limit)} (${limit.id})`;
  return agents.map(({ id, usageWindows = [] }) => (
    <section key={id} aria-label={t.limitsOf(agentName(id))} className="flex flex-col gap-2 border-t p-4">
      <h2 className="font-medium">{t.limitsOf(agentName(id))}</h2>
      {usageWindows.map((limit) => (
        <div key={limit.id} className="text-soft">
          <Meter
            label={labelOf(limit, usageWindows)}
            figure={limit.used?.toLocaleString(language, { style: 'percent' })}
            share={limit.used}
          />
          {limit.resetsAt && <p className="text-xs text-muted">{t.resets(momentText(limit.resetsAt, language))}</p>}
        </div>
      ))}
    </section>
  ));
}

export function Budget(): ReactNode {
  const t = useMessages(usageMessages);
  const { save } = useMessages(commonMessages);
  const language = useLanguage();
  const chatId = useChat((chat) => chat.id);
  const budget = useChat((chat) => chat.budget);
  const spent = useChat((chat) => chat.sprintTokens);
  const [typed, setTyped] = useState<string>();
  const wanted = tokensOf(typed ?? '') ?? null;
  const invalid = Number.isNaN(wanted);
  const button = typed !== undefined && (
    <Button type="submit" variant="primary" disabled={invalid}>
      {save}
    </Button>
  );
  return (
    <form
      className="flex flex-col gap-2 border-t p-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (typed !== undefined) attempt(api.chats.update({ chatId, budget: wanted }).then(() => setTyped(undefined)));
      }}
    >
      <TextField
        label={t.budget}
        value={typed ?? (budget ? countText(budget, language) : '')}
        placeholder={t.noBudget}
        hint={invalid ? t.budgetInvalid : t.budgetHint}
        action={button}
        onChange={setTyped}
      />
      {budget && (
        <div className="text-soft">
          <Meter
            label={t.thisSprint}
            figure={t.spentOf(countText(spent, language), countText(budget, language))}
            share={spent / budget}
          />
        </div>
      )}
    </form>
  );
}
