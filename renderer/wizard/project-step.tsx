import { ShieldCheck, ShieldOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { wizardMessages } from '#shared/messages/wizard.ts';
import type { FolderReport } from '#shared/views.ts';
import { useMessages } from '../state/language.ts';
import { attempt } from '../state/toast-store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { ChoiceCards } from '../ui/choice-cards.tsx';
import { CheckField, TextField } from '../ui/field.tsx';
import { Segmented } from '../ui/segmented.tsx';
import { FolderField } from './folder-field.tsx';
import { openProject } from './open-project.ts';
import { pathInside } from './paths.ts';
import { folderName, type Plan } from './use-plan.ts';

export function ProjectStep({ plan }: { plan: Plan }): ReactNode {
  const t = useMessages(wizardMessages);
  const { mode, report, obstacle, answer } = plan;
  const adopting = mode === 'adopt';
  const name = (
    <TextField
      label={t.name}
      value={plan.name}
      placeholder={t.namePlaceholder}
      autoFocus={!adopting}
      onChange={(next) => answer({ name: next })}
    />
  );
  const folder = <FolderField label={t.folder} value={plan.folder} onChange={(next) => answer({ folder: next })} />;
  return (
    <>
      <Segmented
        label={t.mode}
        value={mode}
        options={(['create', 'adopt'] as const).map((value) => ({ value, label: t.modes[value] }))}
        className="self-start"
        onChange={(next) => answer({ mode: next })}
      />
      <div key={mode} className={`grid gap-3 ${adopting ? 'grid-cols-[2fr_1fr]' : 'grid-cols-[1fr_2fr]'}`}>
        {adopting ? folder : name}
        {adopting ? name : folder}
      </div>
      <FolderNews plan={plan} />
      <TextField
        label={t.description}
        value={plan.description}
        rows={adopting ? 2 : 5}
        placeholder={t.descriptionPlaceholder}
        hint={t.descriptionHint}
        onChange={(description) => answer({ description })}
      />
      {adopting && report && !obstacle && <TrustQuestion plan={plan} report={report} />}
      {!report?.isRepository && (
        <CheckField label={t.gitInit} checked={plan.gitInit} onChange={(gitInit) => answer({ gitInit })} />
      )}
    </>
  );
}

function FolderNews({ plan }: { plan: Plan }): ReactNode {
  const t = useMessages(wizardMessages);
  const { report, obstacle, folderProblem, answer } = plan;
  const projectId = report?.projectId;
  const inside = folderName(plan.name);
  if (folderProblem) return <Callout tone="problem" notice={folderProblem} />;
  if (obstacle === 'not-found') return <Callout tone="warning">{t.notFound}</Callout>;
  if (projectId) {
    return (
      <Obstacle text={t.alreadyListed}>
        <Button small onClick={() => attempt(openProject(projectId))}>
          {t.openIt}
        </Button>
      </Obstacle>
    );
  }
  if (report && obstacle === 'not-empty') {
    return (
      <Obstacle text={t.notEmpty}>
        {inside && (
          <Button small onClick={() => answer({ folder: pathInside(report.folder, inside) })}>
            {t.createInside(inside)}
          </Button>
        )}
        <Button
          small
          onClick={() => answer({ mode: 'adopt', folder: plan.folder, ...(report.existing && { name: undefined }) })}
        >
          {t.adoptIt}
        </Button>
      </Obstacle>
    );
  }
  return (
    plan.mode === 'adopt' && (
      <Callout>
        <p>{t.overwritesNothing}</p>
        {report?.existing && <p>{t.hasSettings}</p>}
      </Callout>
    )
  );
}

function Obstacle({ text, children }: { text: string; children: ReactNode }): ReactNode {
  return (
    <Callout tone="warning">
      <div className="flex flex-wrap items-start gap-2">
        <p className="flex-1">{text}</p>
        <div className="-my-1 flex gap-2">{children}</div>
      </div>
    </Callout>
  );
}

function TrustQuestion({ plan, report }: { plan: Plan; report: FolderReport }): ReactNode {
  const t = useMessages(wizardMessages);
  const files = report.agentConfiguration;
  return (
    <div className="flex flex-col gap-1.5">
      <div>
        <p className="font-medium">{t.trustQuestion}</p>
        <p className="text-muted">{files.length > 0 ? t.configurationFound : t.noConfiguration}</p>
      </div>
      {files.length > 0 && (
        <ul className="mb-0.5 flex flex-wrap gap-1.5">
          {files.map((file) => (
            <li key={file} className="rounded bg-hover px-1.5 py-0.5 font-mono text-xs">
              {file}
            </li>
          ))}
        </ul>
      )}
      <ChoiceCards
        label={t.trustQuestion}
        value={plan.trusted ? 'yes' : 'no'}
        cards={[
          { value: 'no', label: t.distrust, icon: <ShieldOff />, detail: t.distrustHint },
          { value: 'yes', label: t.trust, icon: <ShieldCheck />, detail: t.trustHint },
        ]}
        className="grid-cols-2"
        onChange={(value) => plan.answer({ trustedFolder: value === 'yes' ? report.folder : undefined })}
      />
    </div>
  );
}
