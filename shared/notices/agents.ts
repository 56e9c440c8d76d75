import { catalog } from '../messages/catalog.ts';

/** What any adapter may have to say during a turn. */
export const agentNotices = catalog({
  en: {
    modelDiffers: (p: { requested: string; answered: string }) =>
      `Relevo asked for ${p.requested}, but ${p.answered} answered.`,
    effortDiffers: (p: { agent: string; requested: string; applied: string }) =>
      `A setting of ${p.agent} changes the effort from ${p.requested} to ${p.applied}. Relevo cannot override it.`,
    compacted: () => 'The conversation was summarised to fit the context window.',
    agentSays: (p: { agent: string; text: string }) => `${p.agent}: ${p.text}`,
    unknownRequest: (p: { agent: string; kind: string }) =>
      `${p.agent} asked for something that Relevo does not know (${p.kind}), so it was refused.`,
    modelsStale: (p: { agent: string }) => `${p.agent} did not give its list of models. Using the last known list.`,
    planUnknown: () => 'Relevo cannot tell which models your plan includes. You can choose any of them.',
  },
  es: {
    modelDiffers: (p) => `Relevo pidió ${p.requested}, pero respondió ${p.answered}.`,
    effortDiffers: (p) =>
      `Un ajuste de ${p.agent} cambia el razonamiento de ${p.requested} a ${p.applied}. Relevo no puede anularlo.`,
    compacted: () => 'La conversación se resumió para caber en la ventana de contexto.',
    agentSays: (p) => `${p.agent}: ${p.text}`,
    unknownRequest: (p) => `${p.agent} pidió algo que Relevo no conoce (${p.kind}), así que se rechazó.`,
    modelsStale: (p) => `${p.agent} no dio su lista de modelos. Se usa la última conocida.`,
    planUnknown: () => 'Relevo no puede saber qué modelos incluye tu plan. Puedes elegir cualquiera.',
  },
});
