import { catalog } from '#shared/messages/catalog.ts';

export const SOURCE = `/** The shares add up to the amount exactly. */
export function splitBill(cents, people) {
  if (people < 1) throw new RangeError('Nobody to pay');
  const shares = Array(people).fill(Math.floor(cents / people));
  return shares.map((share, at) => share + Number(at < cents % people));
}
`;

export const TESTS = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { splitBill } from './split-bill.mjs';

test('S1.1', () => assert.deepEqual(splitBill(3000, 3), [1000, 1000, 1000]));
test('S1.2', () => assert.deepEqual(splitBill(1000, 3), [334, 333, 333]));
test('S1.3', () => assert.throws(() => splitBill(1000, 0), RangeError));
`;

const SIGNATURE = '```js\nsplitBill(1000, 3); // [334, 333, 333]\n```';

/** What the scripted models say in a sprint that adds bill splitting to a café's till. */
export const story = catalog({
  en: {
    project: 'Scripted demo',
    request: 'Let a table split its bill evenly, without losing a cent.',
    offScript:
      'These replies are scripted, and this role has said all its lines. Go on with the flow, or start a new chat.',
    goal: 'Split a bill evenly without losing a cent',
    owner: {
      think: 'The hard part is the remainder: 10.00 between three.',
      intro: 'One story is enough. What matters is where the odd cent goes.',
      document: `# Stories\n\n**Goal:** split a bill evenly without losing a cent.\n\n## S1. Split the bill\n\nAs a waiter, I want to split a bill among the table, so that each guest pays a share.\n\n- **S1.1** 30.00 between 3 is 10.00 each.\n- **S1.2** 10.00 between 3 is 3.34, 3.33 and 3.33.\n- **S1.3** Zero people is an error.\n\n## Out of scope\n\nTips, and splitting by dish.\n`,
      reply:
        'I wrote **one story with three criteria**. I assumed that the first guests pay the odd cents, and left tips out.',
      summary: 'One story, three criteria. The first guests pay the odd cents.',
    },
    lead: {
      intro: 'Amounts stay in whole cents, so there is nothing to round.',
      document: `# Design\n\nOne pure function, in whole cents.\n\n${SIGNATURE}\n\n| File | Change |\n| --- | --- |\n| \`split-bill.mjs\` | The function |\n| \`split-bill.test.mjs\` | A test for each criterion |\n\nRun the tests with \`node --test\`.\n`,
      reply: `One pure function, with no dependencies:\n\n${SIGNATURE}`,
      summary: 'A pure splitBill(cents, people), tested with node --test.',
    },
    developer: {
      intro: 'I will add the function, and then a test for each criterion.',
      document:
        '# Implementation\n\n- `split-bill.mjs`: `splitBill`, as designed.\n- `split-bill.test.mjs`: S1.1 to S1.3.\n\nI have not run the tests.\n',
      reply: '`splitBill` and its three tests are in place.',
      summary: 'splitBill and three tests. They have not been run.',
      closing: 'Over to QA.',
    },
    qa: {
      intro: 'I will run the tests myself.',
      document:
        '# Review\n\n**Accepted.**\n\n| Criterion | Result |\n| --- | --- |\n| S1.1 | Passed |\n| S1.2 | Passed |\n| S1.3 | Passed |\n',
      reply: 'All three criteria pass. **Accepted.**',
      summary: 'Accepted: three of three criteria pass.',
    },
  },
  es: {
    project: 'Demo con guion',
    request: 'Quiero que una mesa pueda dividir la cuenta a partes iguales, sin perder un céntimo.',
    offScript:
      'Estas respuestas siguen un guion, y este rol ya ha dicho todo el suyo. Sigue con el flujo o abre un chat nuevo.',
    goal: 'Dividir la cuenta a partes iguales sin perder un céntimo',
    owner: {
      think: 'Lo difícil es el resto: 10,00 entre tres.',
      intro: 'Basta con una historia. Lo importante es quién paga el céntimo que sobra.',
      document: `# Historias\n\n**Objetivo:** dividir la cuenta a partes iguales sin perder un céntimo.\n\n## S1. Dividir la cuenta\n\nComo camarero, quiero dividir la cuenta de una mesa para que cada persona pague su parte.\n\n- **S1.1** 30,00 entre 3 son 10,00 por persona.\n- **S1.2** 10,00 entre 3 son 3,34, 3,33 y 3,33.\n- **S1.3** Cero personas es un error.\n\n## Fuera de alcance\n\nLas propinas y dividir por platos.\n`,
      reply:
        'He escrito **una historia con tres criterios**. Supongo que los primeros pagan los céntimos que sobran, y dejo fuera las propinas.',
      summary: 'Una historia, tres criterios. Los primeros pagan los céntimos que sobran.',
    },
    lead: {
      intro: 'Los importes van en céntimos enteros, así que no hay nada que redondear.',
      document: `# Diseño\n\nUna función pura, en céntimos enteros.\n\n${SIGNATURE}\n\n| Archivo | Cambio |\n| --- | --- |\n| \`split-bill.mjs\` | La función |\n| \`split-bill.test.mjs\` | Una prueba por criterio |\n\nLas pruebas se ejecutan con \`node --test\`.\n`,
      reply: `Una función pura, sin dependencias:\n\n${SIGNATURE}`,
      summary: 'Una función pura splitBill(cents, people), probada con node --test.',
    },
    developer: {
      intro: 'Añado la función y, después, una prueba por criterio.',
      document:
        '# Implementación\n\n- `split-bill.mjs`: `splitBill`, según el diseño.\n- `split-bill.test.mjs`: de S1.1 a S1.3.\n\nNo he ejecutado las pruebas.\n',
      reply: 'Ya están `splitBill` y sus tres pruebas.',
      summary: 'splitBill y tres pruebas, sin ejecutar.',
      closing: 'Le toca a QA.',
    },
    qa: {
      intro: 'Voy a ejecutar las pruebas por mi cuenta.',
      document:
        '# Revisión\n\n**Aceptado.**\n\n| Criterio | Resultado |\n| --- | --- |\n| S1.1 | Superado |\n| S1.2 | Superado |\n| S1.3 | Superado |\n',
      reply: 'Se cumplen los tres criterios. **Aceptado.**',
      summary: 'Aceptado: se cumplen los tres criterios.',
    },
  },
});
