import { catalog } from '../messages/catalog.ts';

export const claudeCodeNotices = catalog({
  en: {
    claudeMissing: () => 'Claude Code is not installed. Install it with: npm install -g @anthropic-ai/claude-code',
    claudeNotAtPath: (p: { path: string }) =>
      `The settings say that Claude Code is at ${p.path}, but there is no program there. Correct the path or clear it.`,
    claudeOutdated: (p: { version: string; minimum: string }) =>
      `Claude Code ${p.version} is too old: Relevo needs ${p.minimum} or later. Update it with: claude update`,
    claudeSignedOut: () => 'Claude Code is not signed in. Sign in from a terminal with: claude auth login',
    claudeDidNotStart: (p: { detail: string }) => `Claude Code did not start: ${p.detail}`,
    claudeKeyReplacesPlan: (p: { source: string }) =>
      `Claude Code bills the API key from ${p.source}, not your subscription. Remove the key to use your plan.`,
    claudeModelBlocked: (p: { model: string }) => `Claude Code's settings do not allow ${p.model}.`,
    claudeSkillMissing: (p: { skill: string }) => `Claude Code has no skill named “${p.skill}” in this project.`,
  },
  es: {
    claudeMissing: () => 'Claude Code no está instalado. Instálalo con: npm install -g @anthropic-ai/claude-code',
    claudeNotAtPath: (p) =>
      `Los ajustes dicen que Claude Code está en ${p.path}, pero ahí no hay ningún programa. Corrige la ruta o bórrala.`,
    claudeOutdated: (p) =>
      `Claude Code ${p.version} es demasiado antiguo: Relevo necesita ${p.minimum} o posterior. Actualízalo con: claude update`,
    claudeSignedOut: () => 'Claude Code no tiene la sesión iniciada. Iníciala en una terminal con: claude auth login',
    claudeDidNotStart: (p) => `Claude Code no arrancó: ${p.detail}`,
    claudeKeyReplacesPlan: (p) =>
      `Claude Code cobra a la clave de API de ${p.source}, no a tu suscripción. Quita la clave para usar tu plan.`,
    claudeModelBlocked: (p) => `Los ajustes de Claude Code no permiten ${p.model}.`,
    claudeSkillMissing: (p) => `Claude Code no tiene ninguna skill llamada «${p.skill}» en este proyecto.`,
  },
});
