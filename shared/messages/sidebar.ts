import { catalog } from './catalog.ts';

export const sidebarMessages = catalog({
  en: {
    label: 'Projects and chats',
    projects: 'Projects',
    addProject: 'Add a project',
    optionsOf: (name: string) => `Options for ${name}`,
    chatTitle: 'Chat title',
    archive: 'Archive',
    unarchive: 'Unarchive',
    archived: (count: number) => `Archived (${count})`,
    showMore: (count: number) => `Show more (${count})`,
    deleteChat: 'Delete…',
    deleteTitle: (title: string) => `Delete “${title}”?`,
    deleteConsequence: 'The conversation is deleted for good. Nothing in the project’s folder changes.',
  },
  es: {
    label: 'Proyectos y chats',
    projects: 'Proyectos',
    addProject: 'Añadir un proyecto',
    optionsOf: (name) => `Opciones de ${name}`,
    chatTitle: 'Título del chat',
    archive: 'Archivar',
    unarchive: 'Desarchivar',
    archived: (count) => `Archivados (${count})`,
    showMore: (count) => `Ver más (${count})`,
    deleteChat: 'Eliminar…',
    deleteTitle: (title) => `¿Eliminar «${title}»?`,
    deleteConsequence: 'La conversación se elimina para siempre. En la carpeta del proyecto no cambia nada.',
  },
});
