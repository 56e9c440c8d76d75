import type { AgentState } from '../agents.ts';
import { catalog } from '../messages/catalog.ts';

export type UnusableState = Exclude<AgentState, 'ready' | 'checking'>;

const STATES = catalog<Record<UnusableState, string>>({
  en: {
    missing: 'is not installed',
    outdated: 'is too old',
    'signed-out': 'is not signed in',
    unreachable: 'does not answer',
    unlicensed: 'is not included in your licence',
  },
  es: {
    missing: 'no está instalado',
    outdated: 'tiene una versión demasiado antigua',
    'signed-out': 'no tiene la sesión iniciada',
    unreachable: 'no responde',
    unlicensed: 'no está incluido en tu licencia',
  },
});

export const routingNotices = catalog({
  en: {
    agentStandsIn: (p: { state: UnusableState; agent: string; role: string; standIn: string }) =>
      `${p.agent} ${STATES.en[p.state]}. ${p.standIn} answers this turn of ${p.role}.`,
    agentUnusable: (p: { state: UnusableState; agent: string }) =>
      `${p.agent} ${STATES.en[p.state]}. Fix that and send the message again, or choose another agent.`,
    providerAbsent: (p: { name: string }) =>
      `There is no provider called “${p.name}” here. Add it in the settings, or choose another agent.`,
    asideRouteFixed: () => 'This side chat uses the role’s model. Change it in the table, or talk to a model instead.',
    ownProviderUndecided: (p: { agent: string; provider: string }) =>
      `${p.agent} is set to your own provider, “${p.provider}”. Choose whether Relevo uses it or OpenAI, in the settings or with “relevo providers codex own|default”.`,
    modelNotInPlan: (p: { model: string; role: string; alternative: string }) =>
      `${p.model} is not available on your plan; “${p.role}” will use ${p.alternative}.`,
    modelNotListed: (p: { model: string; agent: string; role: string; alternative: string }) =>
      `${p.agent} does not offer ${p.model}; “${p.role}” will use ${p.alternative}.`,
    modelRefused: (p: { role: string; model: string }) => `“${p.role}” cannot use ${p.model} with your plan.`,
    effortNotOffered: (p: { effort: string; model: string; role: string }) =>
      `${p.model} does not offer the effort “${p.effort}”; “${p.role}” will use auto.`,
    skillsMissing: (p: { role: string; agent: string }) =>
      `The skills of “${p.role}” are not installed for ${p.agent}. You can go on; the role will work without them.`,
    unknownAgent: (p: { agent: string; known: string[] }) =>
      `There is no agent called “${p.agent}”. Choose one of: ${p.known.join(', ')}.`,
    unknownRole: (p: { role: string; known: string[] }) =>
      `The team has no role “${p.role}”. Its roles are: ${p.known.join(', ')}.`,
    unknownModel: (p: { model: string; agent: string; known: string[] }) =>
      `${p.agent} does not offer “${p.model}”. Choose one of: ${p.known.join(', ')}.`,
    unknownEffort: (p: { effort: string; model: string; known: string[] }) =>
      `${p.model} does not offer the effort “${p.effort}”. Choose one of: ${p.known.join(', ')}.`,
    modelUnavailable: (p: { model: string }) => `${p.model} is not available on your plan. Choose another model.`,
    noModels: (p: { agent: string }) => `${p.agent} offers no model that you can use.`,
    roleModelsUnlicensed: () => 'Your licence does not include Models per role, so a role’s agent cannot be changed.',
  },
  es: {
    agentStandsIn: (p) => `${p.agent} ${STATES.es[p.state]}. Este turno de ${p.role} lo responde ${p.standIn}.`,
    agentUnusable: (p) =>
      `${p.agent} ${STATES.es[p.state]}. Resuélvelo y envía el mensaje de nuevo, o elige otro agente.`,
    providerAbsent: (p) =>
      `Aquí no hay ningún proveedor llamado «${p.name}». Añádelo en los ajustes o elige otro agente.`,
    asideRouteFixed: () => 'Este chat aparte usa el modelo del rol. Cámbialo en la tabla, o habla con un modelo.',
    ownProviderUndecided: (p) =>
      `${p.agent} está configurado con tu propio proveedor, «${p.provider}». Elige si Relevo usa ese u OpenAI, en los ajustes o con «relevo providers codex own|default».`,
    modelNotInPlan: (p) => `${p.model} no está disponible en tu plan; «${p.role}» usará ${p.alternative}.`,
    modelNotListed: (p) => `${p.agent} no ofrece ${p.model}; «${p.role}» usará ${p.alternative}.`,
    modelRefused: (p) => `“${p.role}” no puede usar ${p.model} con tu plan.`,
    effortNotOffered: (p) => `${p.model} no ofrece el razonamiento «${p.effort}»; «${p.role}» usará auto.`,
    skillsMissing: (p) =>
      `Las skills de «${p.role}» no están instaladas para ${p.agent}. Puedes seguir; el rol trabajará sin ellas.`,
    unknownAgent: (p) => `No hay ningún agente llamado «${p.agent}». Elige uno de estos: ${p.known.join(', ')}.`,
    unknownRole: (p) => `El equipo no tiene el rol «${p.role}». Sus roles son: ${p.known.join(', ')}.`,
    unknownModel: (p) => `${p.agent} no ofrece «${p.model}». Elige uno de estos: ${p.known.join(', ')}.`,
    unknownEffort: (p) =>
      `${p.model} no ofrece el razonamiento «${p.effort}». Elige uno de estos: ${p.known.join(', ')}.`,
    modelUnavailable: (p) => `${p.model} no está disponible en tu plan. Elige otro modelo.`,
    noModels: (p) => `${p.agent} no ofrece ningún modelo que puedas usar.`,
    roleModelsUnlicensed: () =>
      'Tu licencia no incluye Modelos por rol, así que no se puede cambiar el agente de un rol.',
  },
});
