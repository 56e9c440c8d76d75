import { catalog } from '../messages/catalog.ts';

export const projectNotices = catalog({
  en: {
    projectGone: () => 'That project is no longer in Relevo.',
    projectBusy: () => 'A chat of this project is working. Wait for it, or stop it, and then change the team.',
    folderMissing: (p: { folder: string }) =>
      `The folder ${p.folder} is not there. Put it back, or point the project at its new place.`,
    folderNotAbsolute: (p: { folder: string }) =>
      `Give the folder’s full path, such as ~/projects/shop, not “${p.folder}”.`,
    notAFolder: (p: { folder: string }) => `${p.folder} is a file, not a folder.`,
    folderAlreadyListed: (p: { folder: string }) => `${p.folder} is already another project.`,
    changeHeld: (p: { file: string }) =>
      `${p.file} changed while an agent was working. Confirm or discard that change first.`,
    teamUnknown: (p: { team: string; known: string[] }) =>
      `There is no team “${p.team}” (the field “team” of .relevo/project.json). Choose one of: ${p.known.join(', ')}.`,
    stepRoleUnknown: (p: { file: string; field: string; role: string }) =>
      `In ${p.file}, the field “${p.field}” names the role “${p.role}”, which does not exist or cannot be read.`,
    reworkNotEarlier: (p: { file: string; field: string; role: string }) =>
      `In ${p.file}, the field “${p.field}” sends rework to “${p.role}”, which has no earlier step.`,
    roleInUse: (p: { role: string; team: string }) =>
      `The team “${p.team}” uses “${p.role}”. Take it out of that team first.`,
    teamInUse: (p: { team: string }) => `“${p.team}” is the project’s team. Change team first.`,
    documentMissing: (p: { file: string }) => `${p.file} does not exist or is empty. The step ends once it is written.`,
    jobRunning: () => 'A document is already being written. Wait for it, or cancel it.',
    emptyAnswer: (p: { model: string }) => `${p.model} answered with nothing. Try again, or choose another model.`,
    editorNotFound: (p: { tried: string[] }) =>
      `No editor was found (${p.tried.join(', ')}). Name yours in the settings.`,
    repositoryNeeded: () => 'This needs Git, and the project to be a repository.',
  },
  es: {
    projectGone: () => 'Ese proyecto ya no está en Relevo.',
    projectBusy: () => 'Un chat de este proyecto está trabajando. Espera o detenlo, y luego cambia de equipo.',
    folderMissing: (p) =>
      `La carpeta ${p.folder} no está. Devuélvela a su sitio o indica dónde está ahora el proyecto.`,
    folderNotAbsolute: (p) => `Escribe la ruta completa de la carpeta, como ~/proyectos/tienda, y no «${p.folder}».`,
    notAFolder: (p) => `${p.folder} es un archivo, no una carpeta.`,
    folderAlreadyListed: (p) => `${p.folder} ya es otro proyecto.`,
    changeHeld: (p) => `${p.file} cambió mientras trabajaba un agente. Confirma o descarta antes ese cambio.`,
    teamUnknown: (p) =>
      `No existe el equipo «${p.team}» (campo «team» de .relevo/project.json). Elige uno de estos: ${p.known.join(', ')}.`,
    stepRoleUnknown: (p) =>
      `En ${p.file}, el campo «${p.field}» nombra el rol «${p.role}», que no existe o no se puede leer.`,
    reworkNotEarlier: (p) =>
      `En ${p.file}, el campo «${p.field}» devuelve el trabajo a «${p.role}», que no tiene un paso anterior.`,
    roleInUse: (p) => `El equipo «${p.team}» usa «${p.role}». Quítalo antes de ese equipo.`,
    teamInUse: (p) => `«${p.team}» es el equipo del proyecto. Cambia antes de equipo.`,
    documentMissing: (p) => `${p.file} no existe o está vacío. El paso termina cuando esté escrito.`,
    jobRunning: () => 'Ya se está escribiendo un documento. Espera o cancélalo.',
    emptyAnswer: (p) => `${p.model} no respondió nada. Inténtalo de nuevo o elige otro modelo.`,
    editorNotFound: (p) => `No se encontró ningún editor (${p.tried.join(', ')}). Indica el tuyo en los ajustes.`,
    repositoryNeeded: () => 'Para esto hace falta Git y que el proyecto sea un repositorio.',
  },
});
