import { catalog } from '../messages/catalog.ts';

export const codexNotices = catalog({
  en: {
    codexMissing: () => 'Codex is not installed. Install it with “npm install -g @openai/codex”.',
    codexPathWrong: (p: { path: string }) => `There is no Codex at ${p.path}. Correct the path in the settings.`,
    codexOutdated: (p: { version: string; minimum: string }) =>
      `Codex ${p.version} is too old: Relevo needs ${p.minimum} or later. Run “npm install -g @openai/codex”.`,
    codexSignedOut: () => 'Codex is not signed in. Run “codex login” in a terminal.',
    codexDidNotStart: (p: { detail: string }) => `Codex did not start: ${p.detail}`,
    codexConfigBroken: (p: { detail: string }) =>
      `Codex cannot read its settings (config.toml). Correct them: ${p.detail}`,
    codexOwnCatalog: (p: { path: string; model: string }) =>
      `Codex takes its models from ${p.path}, not from your account. That file makes ${p.model} the default.`,
    codexChooseProvider: (p: { name: string }) =>
      `Your Codex is set to use ${p.name}. Choose between ${p.name} and OpenAI: until then nothing is sent.`,
    codexFolderMissing: (p: { path: string }) => `Codex cannot work in ${p.path}: the folder does not exist.`,
    codexSkillMissing: (p: { name: string }) => `Codex has no skill called ${p.name}.`,
    codexMcpFailed: (p: { name: string }) => `Codex could not start the MCP server ${p.name}, and goes on without it.`,
  },
  es: {
    codexMissing: () => 'Codex no está instalado. Instálalo con «npm install -g @openai/codex».',
    codexPathWrong: (p) => `Codex no está en ${p.path}. Corrige la ruta en los ajustes.`,
    codexOutdated: (p) =>
      `Codex ${p.version} es demasiado antiguo: Relevo necesita ${p.minimum} o posterior. Ejecuta «npm install -g @openai/codex».`,
    codexSignedOut: () => 'Codex no tiene sesión iniciada. Ejecuta «codex login» en una terminal.',
    codexDidNotStart: (p) => `Codex no arrancó: ${p.detail}`,
    codexConfigBroken: (p) => `Codex no puede leer su configuración (config.toml). Corrígela: ${p.detail}`,
    codexOwnCatalog: (p) =>
      `Codex toma sus modelos de ${p.path}, no de tu cuenta. Con ese archivo, el predeterminado es ${p.model}.`,
    codexChooseProvider: (p) =>
      `Tu Codex está configurado con ${p.name}. Elige entre ${p.name} y OpenAI: hasta entonces no se envía nada.`,
    codexFolderMissing: (p) => `Codex no puede trabajar en ${p.path}: la carpeta no existe.`,
    codexSkillMissing: (p) => `Codex no tiene ninguna skill llamada ${p.name}.`,
    codexMcpFailed: (p) => `Codex no pudo iniciar el servidor MCP ${p.name} y sigue sin él.`,
  },
});
