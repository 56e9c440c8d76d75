import { AUTO, type Capability, type ModelInfo } from '#shared/agents.ts';
import type { Provider } from '#shared/providers.ts';
import { sameModel, type Announced, type Server } from './servers/server.ts';

function capability<Value>(configured: Value | undefined, detected: Value | undefined): Capability<Value> {
  if (configured !== undefined) return { source: 'configured', value: configured };
  return detected === undefined ? { source: 'unknown' } : { source: 'detected', value: detected };
}

export function valueOf<Value>(known: Capability<Value>): Value | undefined {
  return known.source === 'unknown' ? undefined : known.value;
}

/** What the user configured wins over what was detected, except that nothing enlarges the server's window. */
export function modelInfo(announced: Announced, provider: Provider, server?: Server): ModelInfo {
  const configured = provider.capabilities ?? {};
  const efforts = capability(configured.efforts, announced.efforts);
  const levels = valueOf(efforts)?.filter((level) => level !== AUTO) ?? [];
  const switched = server?.hasThinkingSwitch ? provider.thinking : undefined;
  const windowFits = (configured.window ?? Infinity) < (announced.window ?? Infinity);
  return {
    id: announced.id,
    name: announced.id,
    efforts: levels,
    defaultEffort: levels.find((level) => level === announced.defaultEffort),
    capabilities: {
      tools: capability(configured.tools, announced.tools),
      vision: capability(configured.vision, announced.vision),
      thinking: capability(switched === false ? false : configured.thinking, announced.thinking),
      efforts,
      window: capability(windowFits ? configured.window : undefined, announced.window),
      maximumWindow: capability(undefined, announced.maximumWindow),
    },
  };
}

/** The provider's models, the default first. A configured model is the default, whether or not the server lists it. */
export function listModels(announced: Announced[], provider: Provider, server?: Server): ModelInfo[] {
  const { model: id } = provider;
  const listed = announced.find((model) => id && sameModel(model.id, id));
  const models = id ? [{ ...listed, id }, ...announced.filter((model) => model !== listed)] : announced;
  return models.map((model, index) => ({ ...modelInfo(model, provider, server), isDefault: index === 0 }));
}
