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

/** A role's or a team's description as it is shown. What the user wrote or edited is never translated. */
export function descriptionOf(item: { id: string; description: string; origin?: Origin }, language: Language): string {
  return (language === 'es' && item.origin === 'built-in' && SPANISH.get(item.id)) || item.description;
}
