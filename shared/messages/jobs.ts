import { catalog } from './catalog.ts';

export const jobMessages = catalog({
  en: {
    headlines: {
      documentation: {
        running: 'Writing the documentation…',
        done: 'The documentation is ready.',
        failed: 'The documentation could not be finished.',
        cancelled: 'The documentation was cancelled.',
      },
      handover: {
        running: 'Writing the handover…',
        done: 'The handover is written, and the new team starts from it.',
        failed: 'The handover could not be written. The team has not changed.',
        cancelled: 'The handover was cancelled. The team has not changed.',
      },
    },
    files: 'Files',
    fileStates: { waiting: 'Waiting', writing: 'Writing', written: 'Written', kept: 'Already there' },
    progress: (done: number, all: number) => `${done} of ${all}`,
    tryAgain: 'Try again…',
    openDocuments: 'See documents',
    dismiss: 'Dismiss',
    stop: 'Cancel the job',
    documentationTitle: 'Generate the documentation',
    documentationDescription:
      'A model reads the project and writes its overview, architecture and conventions, and how to build and test it. It overwrites nothing, and the roles are pointed to it.',
    generate: 'Generate',
    changeTeamTitle: 'Change team',
    changeTeamDescription: (team: string) => `The project now works with “${team}”.`,
    newTeam: 'New team',
    handover: 'Write a handover document',
    handoverHint: 'A model sums up what is done and what is left, and the new team starts from it.',
    routesKept: 'The agents and models of the current roles are kept, and return if you go back to this team.',
    change: 'Change team',
  },
  es: {
    headlines: {
      documentation: {
        running: 'Escribiendo la documentación…',
        done: 'La documentación está lista.',
        failed: 'No se pudo terminar la documentación.',
        cancelled: 'Se canceló la documentación.',
      },
      handover: {
        running: 'Escribiendo la entrega…',
        done: 'La entrega está escrita, y el nuevo equipo parte de ella.',
        failed: 'No se pudo escribir la entrega. El equipo no ha cambiado.',
        cancelled: 'Se canceló la entrega. El equipo no ha cambiado.',
      },
    },
    files: 'Archivos',
    fileStates: { waiting: 'En espera', writing: 'Escribiendo', written: 'Escrito', kept: 'Ya existía' },
    progress: (done, all) => `${done} de ${all}`,
    tryAgain: 'Intentar de nuevo…',
    openDocuments: 'Ver los documentos',
    dismiss: 'Descartar',
    stop: 'Cancelar la tarea',
    documentationTitle: 'Generar la documentación',
    documentationDescription:
      'Un modelo lee el proyecto y escribe su visión general, su arquitectura, sus convenciones y cómo compilarlo y probarlo. No sobrescribe nada, y los roles sabrán dónde leerla.',
    generate: 'Generar',
    changeTeamTitle: 'Cambiar de equipo',
    changeTeamDescription: (team) => `Ahora el proyecto trabaja con «${team}».`,
    newTeam: 'Nuevo equipo',
    handover: 'Escribir un documento de entrega',
    handoverHint: 'Un modelo resume lo hecho y lo pendiente, y el nuevo equipo parte de ahí.',
    routesKept: 'Los agentes y modelos de los roles actuales se conservan, y vuelven si regresas a este equipo.',
    change: 'Cambiar de equipo',
  },
});
