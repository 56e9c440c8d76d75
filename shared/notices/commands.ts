import type { Capability, ContextWindow, ModelCapabilities } from '../agents.ts';
import { catalog, type Language } from '../messages/catalog.ts';

const WORDS = catalog({
  en: {
    tools: 'Tools',
    vision: 'Vision',
    thinking: 'Thinking',
    efforts: 'Effort levels',
    window: 'Active window',
    maximumWindow: 'Architecture maximum',
    detected: 'detected',
    configured: 'configured',
    unknown: 'unknown',
    yes: 'yes',
    no: 'no',
    none: 'none',
    effective: 'Effective window',
    sources: { announced: 'announced', limit: 'your limit', fallback: 'a fallback, since none is announced' },
    announced: 'Announced',
    limit: 'Your limit',
    reserved: 'Reserved for output, tools and margin',
    used: 'Used by the last request',
  },
  es: {
    tools: 'Herramientas',
    vision: 'Visión',
    thinking: 'Pensamiento',
    efforts: 'Niveles de razonamiento',
    window: 'Ventana activa',
    maximumWindow: 'Máximo de la arquitectura',
    detected: 'detectado',
    configured: 'configurado',
    unknown: 'desconocido',
    yes: 'sí',
    no: 'no',
    none: 'ninguno',
    effective: 'Ventana efectiva',
    sources: { announced: 'anunciada', limit: 'tu límite', fallback: 'valor de reserva, porque no se anuncia ninguna' },
    announced: 'Anunciada',
    limit: 'Tu límite',
    reserved: 'Reserva de salida, herramientas y margen',
    used: 'Ocupación de la última llamada',
  },
});

type CapabilityLine = { name: keyof ModelCapabilities; capability: Capability<boolean | number | string[]> };
type ContextLines = { used?: number; window: ContextWindow };
type ModelLine = { id: string; name: string; current: boolean; unavailable: boolean };
type RouteLine = { role: string; agent: string; model: string; effort: string };

function capabilityLine({ name, capability }: CapabilityLine, language: Language): string {
  const t = WORDS[language];
  if (capability.source === 'unknown') return `${t[name]}: ${t.unknown}`;
  const { value, source } = capability;
  const shown = Array.isArray(value)
    ? value.join(', ') || t.none
    : typeof value === 'number'
      ? value.toLocaleString(language)
      : value
        ? t.yes
        : t.no;
  return `${t[name]}: ${shown} (${t[source]})`;
}

function contextLines({ used, window }: ContextLines, language: Language): string {
  const t = WORDS[language];
  const tokens = (count: number | undefined): string => count?.toLocaleString(language) ?? '—';
  const { reserved } = window;
  return [
    `${t.effective}: ${tokens(window.tokens)} tokens (${t.sources[window.source]})`,
    `${t.announced}: ${tokens(window.announced)}`,
    `${t.limit}: ${tokens(window.limit)}`,
    `${t.reserved}: ${reserved ? [reserved.output, reserved.tools, reserved.margin].map(tokens).join(' + ') : '—'}`,
    `${t.used}: ${tokens(used)}`,
  ].join('\n');
}

const modelLine = (p: ModelLine, notInPlan: string): string =>
  [p.current ? '●' : '○', p.id, p.name.toLowerCase() !== p.id && `(${p.name})`, p.unavailable && notInPlan]
    .filter(Boolean)
    .join(' ');
const routeLine = (p: RouteLine): string => `${p.role}: ${p.agent} · ${p.model} · E:${p.effort}`;

/** The answers to Relevo's slash commands. */
export const commandNotices = catalog({
  en: {
    routeLine,
    modelLine: (p: ModelLine) => modelLine(p, '(not available on your plan)'),
    effortLine: (p: { effort: string; model: string; known: string[] }) =>
      `Effort: ${p.effort}. ${p.model} offers: ${p.known.join(', ')}.`,
    agentsLine: (p: { current: string; known: string[] }) =>
      `Agent: ${p.current}. You can choose: ${p.known.join(', ')}.`,
    capabilityLine: (p: CapabilityLine) => capabilityLine(p, 'en'),
    contextLines: (p: ContextLines) => contextLines(p, 'en'),
    contextUnknown: () => 'The agent reports its context window with its first reply.',
    appliesNextTurn: () => 'The running turn keeps its route. This applies from the next.',
  },
  es: {
    routeLine,
    modelLine: (p) => modelLine(p, '(no disponible en tu plan)'),
    effortLine: (p) => `Razonamiento: ${p.effort}. ${p.model} ofrece: ${p.known.join(', ')}.`,
    agentsLine: (p) => `Agente: ${p.current}. Puedes elegir: ${p.known.join(', ')}.`,
    capabilityLine: (p) => capabilityLine(p, 'es'),
    contextLines: (p) => contextLines(p, 'es'),
    contextUnknown: () => 'El agente informa de su ventana de contexto con su primera respuesta.',
    appliesNextTurn: () => 'El turno en curso mantiene su ruta. Esto se aplica desde el siguiente.',
  },
});
