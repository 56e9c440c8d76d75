import { catalog } from '../messages/catalog.ts';

export const profileNotices = catalog({
  en: {
    routeWithoutProvider: (p: { entry: string; route: string }) =>
      `${p.entry}: “${p.route}” does not say which provider serves it. Write provider/model, such as anthropic/sonnet.`,
    routeBareOpenAi: (p: { entry: string; model: string }) =>
      `${p.entry}: “openai” is not a route. For Codex, write openai-codex/${p.model}.`,
    routePlaceholder: (p: { entry: string; route: string }) =>
      `${p.entry}: “${p.route}” still has a placeholder. Replace it with one of your models; /models lists them.`,
    routeProviderUnknown: (p: { entry: string; provider: string }) =>
      `${p.entry}: there is no provider called “${p.provider}”. Add it in the settings, or use anthropic/… or openai-codex/….`,
    routeAgentAbsent: (p: { entry: string; route: string; agent: string }) =>
      `${p.entry}: ${p.route} needs ${p.agent}, which lists no models here. Install or start it, or choose another route.`,
    routeModelAbsent: (p: { entry: string; route: string; agent: string; known: string[] }) =>
      `${p.entry}: this installation does not have ${p.route}. ${p.agent} offers: ${p.known.join(', ')}.`,
    routeEffortAbsent: (p: { entry: string; effort: string; model: string; known: string[] }) =>
      `${p.entry}: ${p.model} does not offer the effort “${p.effort}”. It offers: ${p.known.join(', ')}.`,
    routeUnreadable: (p: { entry: string }) => `${p.entry}: it has no model and no effort, so it was left out.`,
    routeRoleUnknown: (p: { entry: string; role: string }) =>
      `${p.entry}: kept, but it only applies in a project that has a role “${p.role}”.`,
    routeRepeated: (p: { entry: string; role: string }) =>
      `${p.entry}: left out, since an earlier entry already routes “${p.role}”.`,
    profileEmpty: (p: { name: string }) => `“${p.name}” has no route that can be used, so it was not imported.`,
    notAProfile: (p: { file: string }) => `${p.file} is not a profile of Relevo or of Gentle Shell.`,
    pinSkipped: () => 'The profile that this repository pins cannot be read, so it is skipped.',
  },
  es: {
    routeWithoutProvider: (p) =>
      `${p.entry}: «${p.route}» no dice qué proveedor lo sirve. Escribe proveedor/modelo, como anthropic/sonnet.`,
    routeBareOpenAi: (p) => `${p.entry}: «openai» no es una ruta. Para Codex, escribe openai-codex/${p.model}.`,
    routePlaceholder: (p) =>
      `${p.entry}: «${p.route}» aún tiene un marcador de posición. Cámbialo por uno de tus modelos; /models los muestra.`,
    routeProviderUnknown: (p) =>
      `${p.entry}: no hay ningún proveedor llamado «${p.provider}». Añádelo en los ajustes, o usa anthropic/… u openai-codex/….`,
    routeAgentAbsent: (p) =>
      `${p.entry}: ${p.route} necesita ${p.agent}, que aquí no ofrece modelos. Instálalo o inícialo, o elige otra ruta.`,
    routeModelAbsent: (p) =>
      `${p.entry}: esta instalación no tiene ${p.route}. ${p.agent} ofrece: ${p.known.join(', ')}.`,
    routeEffortAbsent: (p) =>
      `${p.entry}: ${p.model} no ofrece el razonamiento «${p.effort}». Ofrece: ${p.known.join(', ')}.`,
    routeUnreadable: (p) => `${p.entry}: no tiene modelo ni razonamiento, así que se ha omitido.`,
    routeRoleUnknown: (p) =>
      `${p.entry}: se conserva, pero solo se aplica en un proyecto que tenga el rol «${p.role}».`,
    routeRepeated: (p) => `${p.entry}: se ha omitido, porque una entrada anterior ya enruta «${p.role}».`,
    profileEmpty: (p) => `«${p.name}» no tiene ninguna ruta que se pueda usar, así que no se ha importado.`,
    notAProfile: (p) => `${p.file} no es un perfil de Relevo ni de Gentle Shell.`,
    pinSkipped: () => 'El perfil que fija este repositorio no se puede leer, así que se omite.',
  },
});
