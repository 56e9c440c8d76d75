import type { ModelInfo } from '../agents.ts';

/** By id, or by the id that goes on the wire, in any letter case. */
export function findModel(models: readonly ModelInfo[], id: string): ModelInfo | undefined {
  const wanted = id.toLowerCase();
  return (
    models.find((model) => model.id === id) ??
    models.find((model) => model.id.toLowerCase() === wanted || model.resolvedId?.toLowerCase() === wanted)
  );
}

export function defaultModel(models: readonly ModelInfo[]): ModelInfo | undefined {
  return models.find((model) => model.isDefault) ?? models[0];
}

/** The nearest available model, a weaker one first. Lists run from the strongest to the weakest. */
export function alternativeTo(models: readonly ModelInfo[], id: string): ModelInfo | undefined {
  const index = models.findIndex((model) => model.id === id);
  const weaker = models.slice(index + 1);
  const stronger = models.slice(0, Math.max(index, 0)).toReversed();
  return [...weaker, ...stronger].find((model) => !model.unavailable);
}
