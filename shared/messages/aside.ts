import { catalog } from './catalog.ts';

export const asideMessages = catalog({
  en: {
    title: 'Aside',
    transcript: 'Questions and answers',
    restart: 'Start afresh',
    close: 'Close Aside',
    agent: 'Aside’s agent',
    answers: 'Who answers',
    withModel: 'A model, no role',
    model: 'Aside’s model',
    effort: 'Aside’s reasoning',
    emptyTitle: 'Ask without interrupting',
    emptyHint:
      'It knows the recent chat and the documents. It changes no file, and the team never sees what you say here.',
  },
  es: {
    title: 'Aparte',
    transcript: 'Preguntas y respuestas',
    restart: 'Empezar de cero',
    close: 'Cerrar Aparte',
    agent: 'Agente de Aparte',
    answers: 'Quién responde',
    withModel: 'Un modelo, sin rol',
    model: 'Modelo de Aparte',
    effort: 'Razonamiento de Aparte',
    emptyTitle: 'Pregunta sin interrumpir',
    emptyHint:
      'Conoce lo último del chat y los documentos. No cambia ningún archivo y el equipo no ve lo que dices aquí.',
  },
});
