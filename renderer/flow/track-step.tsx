import { ArrowRight, Check, FileText, LocateFixed, RotateCcw, UserCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIMITS } from '#shared/limits.ts';
import { flowMessages } from '#shared/messages/flow.ts';
import type { Step } from '#shared/teams.ts';
import { api } from '../connection/api.ts';
import { RouteLine } from '../roles/route-line.tsx';
import { useChat } from '../state/chat-store.ts';
import { useMessages } from '../state/language.ts';
import { openPanel } from '../state/navigation-store.ts';
import { useRoleColor, useRoleName } from '../state/project-store.ts';
import { attempt } from '../state/toast-store.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { hasBegun } from './has-begun.ts';

interface TrackStepProps {
  step: Step;
  index: number;
  next: Step | undefined;
}

/** One leg of the relay. The line to the next one is in colour once the baton has passed. */
export function TrackStep({ step, index, next }: TrackStepProps): ReactNode {
  const t = useMessages(flowMessages);
  const chatId = useChat((chat) => chat.id);
  const flow = useChat((chat) => chat.flow);
  const running = useChat((chat) => chat.running !== undefined);
  const colorOf = useRoleColor();
  const name = useRoleName()(step.role);
  const color = colorOf(step.role);
  const current = index === flow.step;
  const passed = index < flow.step;
  const handedOff = flow.handoffs.some((handoff) => handoff.role === step.role);
  const document = handedOff && flow.folder && step.document && `${flow.folder}/${step.document}`;
  return (
    <li aria-label={name} aria-current={current && 'step'} className="group flex gap-3">
      <div className="flex flex-col items-center pt-1.25" style={{ color }}>
        <Marker current={current} done={passed && handedOff} running={running} />
        {next && (
          <span
            className="mt-1.25 w-0.5 flex-1 rounded-full bg-line"
            style={passed ? { background: `linear-gradient(${color}, ${colorOf(next.role)})` } : undefined}
          />
        )}
      </div>
      <div className={`min-w-0 flex-1 ${next ? 'pb-4' : ''}`}>
        <div className="flex h-7 items-center justify-between">
          <span
            className={`truncate font-medium ${current || passed ? '' : 'text-soft'}`}
            style={current ? { color } : undefined}
          >
            {name}
          </span>
          {!current && !running && (
            <IconButton
              label={t.moveTo(name)}
              className="row-action"
              onClick={() => attempt(api.flow.moveTo({ chatId, step: index }))}
            >
              <LocateFixed />
            </IconButton>
          )}
        </div>
        <div className="flex flex-wrap items-center gap-x-3 text-xs text-muted *:flex *:items-center *:gap-1 [&_svg]:size-3">
          {document ? (
            <button
              type="button"
              className="text-accent hover:underline"
              onClick={() => openPanel('documents', document)}
            >
              <FileText />
              {step.document}
            </button>
          ) : (
            step.document && (
              <span>
                <FileText />
                {step.document}
              </span>
            )
          )}
          {step.gate && !passed && (
            <span>
              <UserCheck />
              {t.gate}
            </span>
          )}
        </div>
        {current && <CurrentStep step={step} next={next} />}
      </div>
    </li>
  );
}

function Marker({ current, done, running }: { current: boolean; done: boolean; running: boolean }): ReactNode {
  const t = useMessages(flowMessages);
  const shape = 'grid size-4.5 shrink-0 place-items-center rounded-full';
  if (done) {
    return (
      <span role="img" aria-label={t.done} className={`${shape} bg-current`}>
        <Check className="size-3 stroke-3 text-canvas" />
      </span>
    );
  }
  return (
    <span className={`${shape} border-2 border-current ${current ? '' : 'opacity-35'}`}>
      {current && <span className={`size-2 rounded-full bg-current ${running ? 'animate-pulse' : ''}`} />}
    </span>
  );
}

function CurrentStep({ step, next }: Omit<TrackStepProps, 'index'>): ReactNode {
  const t = useMessages(flowMessages);
  const chatId = useChat((chat) => chat.id);
  const { reworks, revision } = useChat((chat) => chat.flow);
  const phase = useChat((chat) => (hasBegun(chat) ? chat.flow.phase : 'ready'));
  const active = useChat((chat) => chat.active);
  const running = useChat((chat) => chat.running !== undefined);
  const nameOf = useRoleName();
  const waitsForUser = phase === 'gate' || phase === 'capped';
  return (
    <div className="mt-2 flex flex-col gap-1 rounded-lg bg-hover px-3 py-2.5">
      <p className={`text-xs font-medium ${waitsForUser ? 'text-warning' : 'text-muted'}`}>
        {active.role === step.role ? t.phases[phase] : t.talkingTo(nameOf(active.role))}
      </p>
      <RouteLine route={active} />
      {reworks > 0 && (
        <p className="flex items-center gap-1.5 text-soft">
          <RotateCcw />
          {t.reworks(reworks, LIMITS.reworkRounds)}
        </p>
      )}
      {phase === 'working' && !running && (
        <Button
          small
          className="mt-1.5 max-w-full self-start"
          onClick={() => attempt(api.flow.pass({ chatId, revision }))}
        >
          <span className="truncate">{next ? t.passTo(nameOf(next.role)) : t.passLast}</span>
          <ArrowRight />
        </Button>
      )}
    </div>
  );
}
