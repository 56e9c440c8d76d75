import type { Origin } from '../teams.ts';
import type { Language } from './catalog.ts';

/** By id. The built-in roles and teams are written in English, for the models and for their files. */
const SPANISH = new Map([
  ['product-owner', 'Convierte una petición en historias verificables.'],
  ['tech-lead', 'Diseña el menor cambio que cumple las historias.'],
  ['developer', 'Construye el cambio, con sus pruebas.'],
  ['qa', 'Comprueba el trabajo contra las historias.'],
  ['explorer', 'Estudia el código afectado, sin cambiarlo.'],
  ['worker', 'Hace un cambio acotado y lo comprueba.'],
  ['verifier', 'Comprueba el resultado con ojos nuevos.'],
  ['sprint', 'Historias, diseño, código y revisión. Tú apruebas las historias y el diseño.'],
  ['quick', 'Código y revisión, para cambios pequeños. No pide documentos.'],
  [
    'explore-work-verify',
    'Un modelo barato estudia el código, uno potente lo cambia y otro independiente lo comprueba.',
  ],
]);

/** A role keeps its English title, which is how the models and the notices name it. */
const SPANISH_NAMES = new Map([
  ['quick', 'Rápido'],
  ['explore-work-verify', 'Explorar, hacer, verificar'],
]);

/** A role or a team as it is shown. What the user wrote or edited is never translated. */
export function translated<Item extends { id: string; name: string; description: string; origin?: Origin }>(
  item: Item,
  language: Language,
): Item {
  if (language !== 'es' || item.origin !== 'built-in') return item;
  const { id, name, description } = item;
  return { ...item, name: SPANISH_NAMES.get(id) ?? name, description: SPANISH.get(id) ?? description };
}
