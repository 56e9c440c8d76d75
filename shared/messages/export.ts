import { catalog } from './catalog.ts';

export const exportMessages = catalog({
  en: {
    you: 'You',
    attached: (name: string) => `Attached: ${name}`,
    handoff: (role: string) => `${role} hands off`,
    sprintClosed: 'Sprint finished',
  },
  es: {
    you: 'Tú',
    attached: (name) => `Adjunto: ${name}`,
    handoff: (role) => `${role} pasa el relevo`,
    sprintClosed: 'Sprint terminado',
  },
});
