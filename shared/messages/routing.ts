import type { Layer } from '../routing/route.ts';
import { catalog } from './catalog.ts';

export const routingMessages = catalog({
  en: {
    title: 'Effective routing',
    description: 'What each role’s next turn will run on, and what chose it.',
    lastAnswered: 'Last answered by',
    notYet: 'No answer yet',
    layers: {
      row: 'Role’s row',
      profile: 'Profile',
      team: 'Team’s suggestion',
      chat: 'Top bar',
      default: 'App default',
    } satisfies Record<Layer, string>,
    chatAgent: 'Chat’s agent',
    standsInFor: (agent: string) => `Stands in for ${agent}`,
    sameModel: (role: string, checked: string) =>
      `“${role}” runs on the same model as “${checked}”, whose work it checks. Another model is less likely to share its mistakes.`,
    use: (model: string) => `Use ${model}`,
    useOn: (model: string, agent: string) => `Use ${model} (${agent})`,
    order: 'The first of these to name a model wins: the role’s row, the profile, the team, the top bar, the app.',
    openTable: 'Models per role…',
    openProfiles: 'Profiles…',
  },
  es: {
    title: 'Enrutamiento efectivo',
    description: 'Con qué trabajará cada rol en su próximo turno, y de dónde sale cada elección.',
    lastAnswered: 'Última respuesta',
    notYet: 'Aún no ha respondido',
    layers: {
      row: 'Fila del rol',
      profile: 'Perfil',
      team: 'Sugerencia del equipo',
      chat: 'Barra superior',
      default: 'Por defecto de la app',
    },
    chatAgent: 'Agente del chat',
    standsInFor: (agent) => `Sustituye a ${agent}`,
    sameModel: (role, checked) =>
      `«${role}» usa el mismo modelo que «${checked}», cuyo trabajo revisa. Con otro modelo es más difícil que comparta sus errores.`,
    use: (model) => `Usar ${model}`,
    useOn: (model, agent) => `Usar ${model} (${agent})`,
    order: 'Manda el primero que indique un modelo: la fila del rol, el perfil, el equipo, la barra superior, la app.',
    openTable: 'Modelos por rol…',
    openProfiles: 'Perfiles…',
  },
});
