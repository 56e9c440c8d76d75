import { catalog } from './catalog.ts';

export const projectSettingsMessages = catalog({
  en: {
    title: 'Project settings',
    name: 'Name',
    description: 'Description',
    descriptionHint: 'What the project is and who it is for. Every role reads it.',
    trust: 'I trust this folder',
    trustHint:
      'Switches on the folder’s own agent configuration (hooks, MCP servers, base URLs), which can run programs on your computer.',
    check: 'Check command',
    checkHint:
      'Relevo runs it when the developer hands off, and sends a failure back as rework. A command that you type here is approved.',
    checkNeedsTrust: 'Only a folder that you trust can have a check command.',
    checkUnapproved: 'This command comes from the repository. Relevo will ask you before it first runs it.',
    remove: 'Remove the project…',
    removeTitle: (name: string) => `Remove “${name}” from Relevo?`,
    removeConsequence: 'Its chats are deleted for good. Nothing in its folder is touched.',
    removeAction: 'Remove',
  },
  es: {
    title: 'Ajustes del proyecto',
    name: 'Nombre',
    description: 'Descripción',
    descriptionHint: 'Qué es el proyecto y para quién. Lo leen todos los roles.',
    trust: 'Confío en esta carpeta',
    trustHint:
      'Activa la configuración de agentes de la propia carpeta (hooks, servidores MCP, URL base), que puede ejecutar programas en tu ordenador.',
    check: 'Comando de comprobación',
    checkHint:
      'Relevo lo ejecuta cuando el desarrollador entrega y, si falla, le devuelve el trabajo. El comando que escribas aquí queda aprobado.',
    checkNeedsTrust: 'Solo una carpeta en la que confías puede tener un comando de comprobación.',
    checkUnapproved: 'Este comando viene del repositorio. Relevo te preguntará antes de ejecutarlo por primera vez.',
    remove: 'Quitar el proyecto…',
    removeTitle: (name) => `¿Quitar «${name}» de Relevo?`,
    removeConsequence: 'Sus chats se eliminan para siempre. No se toca nada de su carpeta.',
    removeAction: 'Quitar',
  },
});
