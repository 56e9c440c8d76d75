import { catalog } from './catalog.ts';

/** An action has one name, in the palette and on every button or menu item that runs it. */
export const actionMessages = catalog({
  en: {
    palette: 'Search',
    newChat: 'New chat',
    newWorktreeChat: 'New chat in its own worktree',
    roleTable: 'Models per role…',
    routing: 'Effective routing…',
    profiles: 'Profiles…',
    teamEditor: 'Edit roles and teams…',
    changeTeam: 'Change team…',
    documentation: 'Generate documentation…',
    aside: 'Aside',
    toggleSidebar: 'Sidebar',
    togglePanel: 'Right panel',
    exportChat: 'Export as Markdown',
    projectSettings: 'Project settings…',
    createProject: 'Create a project',
    adoptFolder: 'Adopt a folder',
    settings: 'Settings',
  },
  es: {
    palette: 'Buscar',
    newChat: 'Nuevo chat',
    newWorktreeChat: 'Nuevo chat en su propio worktree',
    roleTable: 'Modelos por rol…',
    routing: 'Enrutamiento efectivo…',
    profiles: 'Perfiles…',
    teamEditor: 'Editar roles y equipos…',
    changeTeam: 'Cambiar de equipo…',
    documentation: 'Generar documentación…',
    aside: 'Aparte',
    toggleSidebar: 'Barra lateral',
    togglePanel: 'Panel derecho',
    exportChat: 'Exportar como Markdown',
    projectSettings: 'Ajustes del proyecto…',
    createProject: 'Crear un proyecto',
    adoptFolder: 'Adoptar una carpeta',
    settings: 'Ajustes',
  },
});

export const paletteMessages = catalog({
  en: {
    placeholder: 'Search for an action, a chat or a message',
    actions: 'Actions',
    chats: 'Chats',
    projects: 'Projects',
    messages: 'Messages',
    openPanel: (panel: string) => `Show ${panel}`,
    nothing: 'Nothing matches. Try other words: case and accents do not matter.',
  },
  es: {
    placeholder: 'Busca una acción, un chat o un mensaje',
    actions: 'Acciones',
    chats: 'Chats',
    projects: 'Proyectos',
    messages: 'Mensajes',
    openPanel: (panel) => `Ver ${panel}`,
    nothing: 'No hay coincidencias. Prueba con otras palabras: las mayúsculas y los acentos dan igual.',
  },
});
