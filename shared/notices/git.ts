import { catalog } from '../messages/catalog.ts';

export const gitNotices = catalog({
  en: {
    gitMissing: () => 'Git 2.32 or later was not found. Install it to review, undo and commit changes.',
    gitTooOldToMerge: (p: { branch: string }) =>
      `Merging from Relevo needs Git 2.38 or later. Update Git, or merge the branch ${p.branch} yourself.`,
    gitFailed: (p: { detail: string }) => `Git failed: ${p.detail}`,
    gitSnapshotGone: () => 'This checkpoint is no longer in the repository.',
    checkpointFailed: () =>
      'Not all of this turn could be recorded. Look for its changes under “Uncommitted”, in Changes.',
    ignoredFilesWritten: (p: { paths: string }) =>
      `This turn wrote files that Git ignores, so undo cannot recover what they held: ${p.paths}`,
    gitNoWorktree: () => 'This chat has no worktree of its own.',
    gitWorktreeMissing: (p: { folder: string }) =>
      `This chat's worktree is no longer in ${p.folder}. Merge its branch or remove the worktree to go on in the project's folder.`,
    gitWorktreeLacksIgnored: (p: { paths: string }) =>
      `This worktree has none of the files that Git ignores in the project (${p.paths}). Tests and the check command may fail until you or a role install or copy what they need.`,
    noComments: () => 'There are no comments to send. Press the number of a line to write one.',
    gitUndoFailed: (p: { path: string; detail: string }) =>
      `Nothing was undone, because ${p.path} could not be written: ${p.detail}`,
    gitNoIdentity: () =>
      'Git does not know who you are. Run git config --global user.name "Your Name" and git config --global user.email "you@example.com", then try again.',
    gitEmptyMessage: () => 'Write a commit message.',
    gitFileUnreadable: (p: { path: string }) => `${p.path} cannot be read. Check its permissions.`,
    gitNothingToCommit: () => 'There is nothing to commit in those files.',
    gitHookFailed: (p: { output: string }) => `A Git hook refused the commit.\n${p.output}`.trim(),
    gitOperationInProgress: (p: { operation: string }) =>
      `A Git ${p.operation} is in progress. Finish it or abort it, then try again.`,
    gitIndexLocked: (p: { path: string }) =>
      `Another Git program is using the repository. Try again; if none is running, delete ${p.path}.`,
    gitFilterNeedsTrust: (p: { path: string }) =>
      `${p.path} goes through a Git filter, such as LFS or encryption. Trust this folder to commit it.`,
    gitNoCommit: () => 'A worktree starts from a commit, and this repository has none yet. Make the first commit.',
    gitNoBranch: () => 'The project is not on a branch. Switch to one, then try again.',
    gitBadBranchName: (p: { branch: string }) => `“${p.branch}” is not a valid name for a Git branch.`,
    gitBranchExists: (p: { branch: string }) => `The branch ${p.branch} already exists. Choose another name.`,
    gitNotOnBase: (p: { base: string }) => `This work merges into ${p.base}. Switch the project to that branch first.`,
    gitWorktreeHasWork: (p: { branch: string; files: number; commits: number }) =>
      `The worktree of ${p.branch} was kept because it holds work (uncommitted files: ${p.files}; unmerged commits: ${p.commits}). Merge it or discard it first, in its chat's Changes panel.`,
  },
  es: {
    gitMissing: () => 'No se encontró Git 2.32 o posterior. Instálalo para revisar, deshacer y confirmar cambios.',
    gitTooOldToMerge: (p) =>
      `Para fusionar desde Relevo hace falta Git 2.38 o posterior. Actualiza Git o fusiona tú la rama ${p.branch}.`,
    gitFailed: (p) => `Git falló: ${p.detail}`,
    gitSnapshotGone: () => 'Este punto de control ya no está en el repositorio.',
    checkpointFailed: () => 'No se pudo registrar todo este turno. Busca sus cambios en «Sin confirmar», en Cambios.',
    ignoredFilesWritten: (p) =>
      `Este turno escribió archivos que Git ignora, así que deshacer no puede recuperar lo que contenían: ${p.paths}`,
    gitNoWorktree: () => 'Este chat no tiene un worktree propio.',
    gitWorktreeMissing: (p) =>
      `El worktree de este chat ya no está en ${p.folder}. Fusiona su rama o elimina el worktree para seguir en la carpeta del proyecto.`,
    gitWorktreeLacksIgnored: (p) =>
      `Este worktree no tiene los archivos que Git ignora en el proyecto (${p.paths}). Las pruebas y la comprobación pueden fallar hasta que instales o copies lo que necesitan, o se lo pidas a un rol.`,
    noComments: () => 'No hay comentarios que enviar. Pulsa el número de una línea para escribir uno.',
    gitUndoFailed: (p) => `No se deshizo nada, porque no se pudo escribir ${p.path}: ${p.detail}`,
    gitNoIdentity: () =>
      'Git no sabe quién eres. Ejecuta git config --global user.name "Tu Nombre" y git config --global user.email "tu@example.com", y vuelve a intentarlo.',
    gitEmptyMessage: () => 'Escribe un mensaje para el commit.',
    gitFileUnreadable: (p) => `No se puede leer ${p.path}. Revisa sus permisos.`,
    gitNothingToCommit: () => 'No hay nada que confirmar en esos archivos.',
    gitHookFailed: (p) => `Un hook de Git rechazó el commit.\n${p.output}`.trim(),
    gitOperationInProgress: (p) =>
      `Hay un ${p.operation} de Git en curso. Termínalo o cancélalo y vuelve a intentarlo.`,
    gitIndexLocked: (p) =>
      `Otro programa de Git está usando el repositorio. Vuelve a intentarlo; si no hay ninguno abierto, borra ${p.path}.`,
    gitFilterNeedsTrust: (p) =>
      `${p.path} pasa por un filtro de Git, como LFS o un cifrado. Confía en esta carpeta para incluirlo en un commit.`,
    gitNoCommit: () => 'Un worktree parte de un commit, y este repositorio aún no tiene ninguno. Haz el primer commit.',
    gitNoBranch: () => 'El proyecto no está en ninguna rama. Cambia a una y vuelve a intentarlo.',
    gitBadBranchName: (p) => `«${p.branch}» no es un nombre válido para una rama de Git.`,
    gitBranchExists: (p) => `La rama ${p.branch} ya existe. Elige otro nombre.`,
    gitNotOnBase: (p) => `Este trabajo se fusiona en ${p.base}. Cambia antes el proyecto a esa rama.`,
    gitWorktreeHasWork: (p) =>
      `Se conservó el worktree de ${p.branch} porque contiene trabajo (archivos sin confirmar: ${p.files}; commits sin fusionar: ${p.commits}). Antes, fusiónalo o descártalo en el panel Cambios de su chat.`,
  },
});
