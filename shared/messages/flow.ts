import { catalog } from './catalog.ts';

export const flowMessages = catalog({
  en: {
    sprint: (number: string) => `Sprint ${number}`,
    newSprint: 'This sprint',
    steps: 'Steps',
    goal: 'Sprint goal',
    goalPlaceholder: 'Write the goal here, or let your first message set it.',
    done: 'Done',
    phases: {
      working: 'In progress',
      gate: 'Waiting for your approval',
      ready: 'Ready to start',
      capped: 'Waiting for your decision',
      finished: 'Done',
    },
    gate: 'You approve this step',
    talkingTo: (role: string) => `Talking to ${role}`,
    reworks: (round: number, cap: number) =>
      round > cap ? `Rework: round ${round}` : `Rework: round ${round} of ${cap}`,
    passTo: (role: string) => `Pass to ${role}`,
    passLast: 'Mark as done',
    moveTo: (role: string) => `Move the flow to ${role}`,
    unattended: 'Unattended',
    unattendedHint:
      'Approves the steps for you. It still stops for permissions, questions, the rework cap and the budget.',
    finish: 'Finish the sprint…',
    finishTitle: 'Finish this sprint?',
    finishConsequence: (role: string) =>
      `It closes where it stands and its documents are kept. The next one starts with ${role}.`,
    finishAction: 'Finish and start the next',
  },
  es: {
    sprint: (number) => `Sprint ${number}`,
    newSprint: 'Este sprint',
    steps: 'Pasos',
    goal: 'Objetivo del sprint',
    goalPlaceholder: 'Escribe aquí el objetivo, o deja que salga de tu primer mensaje.',
    done: 'Hecho',
    phases: {
      working: 'En curso',
      gate: 'Espera tu aprobación',
      ready: 'Listo para empezar',
      capped: 'Espera tu decisión',
      finished: 'Hecho',
    },
    gate: 'Tú apruebas este paso',
    talkingTo: (role) => `Hablando con ${role}`,
    reworks: (round, cap) => (round > cap ? `Correcciones: ronda ${round}` : `Correcciones: ronda ${round} de ${cap}`),
    passTo: (role) => `Pasar a ${role}`,
    passLast: 'Dar por hecho',
    moveTo: (role) => `Mover el flujo a ${role}`,
    unattended: 'Sin supervisión',
    unattendedHint:
      'Aprueba los pasos por ti. Se sigue parando ante permisos, preguntas, el tope de correcciones y el presupuesto.',
    finish: 'Terminar el sprint…',
    finishTitle: '¿Terminar este sprint?',
    finishConsequence: (role) =>
      `Se cierra tal como está y sus documentos se conservan. El siguiente empieza con ${role}.`,
    finishAction: 'Terminar y empezar el siguiente',
  },
});

export const rolesPanelMessages = catalog({
  en: {
    team: (name: string) => `Team: ${name}`,
    active: 'Active',
    talkTo: (role: string) => `Talk to ${role}`,
    edit: (role: string) => `Edit ${role}`,
  },
  es: {
    team: (name) => `Equipo: ${name}`,
    active: 'Activo',
    talkTo: (role) => `Hablar con ${role}`,
    edit: (role) => `Editar ${role}`,
  },
});

export const documentMessages = catalog({
  en: {
    project: 'Project',
    emptyTitle: 'No documents yet',
    emptyHint: 'The roles leave them here as they work. Tell the chat what you want to build.',
    back: 'All documents',
    openInEditor: 'Open in the editor',
    blank: 'This document is empty so far.',
  },
  es: {
    project: 'Proyecto',
    emptyTitle: 'Aún no hay documentos',
    emptyHint: 'Los roles los dejan aquí según trabajan. Cuenta en el chat qué quieres construir.',
    back: 'Todos los documentos',
    openInEditor: 'Abrir en el editor',
    blank: 'Este documento todavía está vacío.',
  },
});
