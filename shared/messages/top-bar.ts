import { catalog } from './catalog.ts';

export const topBarMessages = catalog({
  en: {
    agentOf: (role: string, agent: string) => `Agent of ${role}: ${agent}`,
    chatAgent: 'The chat’s agent',
    session: (agent: string) => `${agent} session`,
    working: 'working',
    waiting: 'waiting for you',
    idle: 'idle',
    elsewhere: 'running in another process',
    projectModel: 'Project model',
    projectEffort: 'Project reasoning',
    modelScope: (agent: string) => `For the roles that run on ${agent} and have no model of their own`,
    appDefault: 'App default',
    status: 'Model status',
    statusHint:
      'E is the reasoning effort, and Ctx the context window: ~ marks a limit of yours, and ? an unknown one.',
    vision: 'vision',
  },
  es: {
    agentOf: (role, agent) => `Agente de ${role}: ${agent}`,
    chatAgent: 'Agente del chat',
    session: (agent) => `Sesión de ${agent}`,
    working: 'trabajando',
    waiting: 'te espera',
    idle: 'en reposo',
    elsewhere: 'en marcha en otro proceso',
    projectModel: 'Modelo del proyecto',
    projectEffort: 'Razonamiento del proyecto',
    modelScope: (agent) => `Para los roles que trabajan con ${agent} y no tienen modelo propio`,
    appDefault: 'Por defecto de la app',
    status: 'Estado del modelo',
    statusHint: 'E es el razonamiento y Ctx, la ventana de contexto: ~ señala un límite tuyo y ?, que no se conoce.',
    vision: 'visión',
  },
});
