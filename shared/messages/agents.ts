import type { AgentState } from '../agents.ts';
import { catalog } from './catalog.ts';

export const agentStateMessages = catalog<Record<AgentState, string>>({
  en: {
    checking: 'Checking…',
    missing: 'Not installed',
    outdated: 'Too old',
    'signed-out': 'Not signed in',
    unreachable: 'Does not answer',
    unlicensed: 'Not in your licence',
    ready: 'Ready',
  },
  es: {
    checking: 'Comprobando…',
    missing: 'No instalado',
    outdated: 'Versión antigua',
    'signed-out': 'Sin sesión iniciada',
    unreachable: 'No responde',
    unlicensed: 'Fuera de tu licencia',
    ready: 'Listo',
  },
});

export const agentMessages = catalog({
  en: {
    agents: 'Agents',
    signedIn: 'Signed in',
    subscription: (plan?: string) => (plan ? `Paid by your ${plan} subscription` : 'Paid by your subscription'),
    apiKey: (source?: string) => (source ? `Billed per use to an API key (${source})` : 'Billed per use to an API key'),
    replacesSubscription: 'This key is used instead of your subscription.',
    thirdParty: (name: string) => `Runs through ${name}`,
    install: 'Install it from a terminal:',
    update: 'Update it from a terminal:',
    signIn: 'Sign in from a terminal:',
    startServer: 'Start the server, or correct its address in the settings.',
    copyCommand: (command: string) => `Copy “${command}”`,
    checkAgain: 'Check again',
    addProvider: 'Add a local provider…',
    ownProviderQuestion: (agent: string, provider: string) =>
      `${agent} is set to your own provider, “${provider}”. Where should Relevo send your code?`,
    useOwn: (provider: string) => `Use “${provider}”`,
    useDefault: 'Use OpenAI',
  },
  es: {
    agents: 'Agentes',
    signedIn: 'Sesión iniciada',
    subscription: (plan) => (plan ? `Lo paga tu suscripción ${plan}` : 'Lo paga tu suscripción'),
    apiKey: (source) =>
      source ? `Se factura por uso a una clave de API (${source})` : 'Se factura por uso a una clave de API',
    replacesSubscription: 'Esta clave se usa en lugar de tu suscripción.',
    thirdParty: (name) => `Funciona a través de ${name}`,
    install: 'Instálalo desde una terminal:',
    update: 'Actualízalo desde una terminal:',
    signIn: 'Inicia sesión desde una terminal:',
    startServer: 'Arranca el servidor o corrige su dirección en los ajustes.',
    copyCommand: (command) => `Copiar «${command}»`,
    checkAgain: 'Comprobar de nuevo',
    addProvider: 'Añadir un proveedor local…',
    ownProviderQuestion: (agent, provider) =>
      `${agent} está configurado con tu propio proveedor, «${provider}». ¿A dónde debe enviar Relevo tu código?`,
    useOwn: (provider) => `Usar «${provider}»`,
    useDefault: 'Usar OpenAI',
  },
});
