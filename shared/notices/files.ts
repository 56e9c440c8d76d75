import { catalog, type Language } from '../messages/catalog.ts';

export type FieldProblem =
  | { is: 'missing' | 'unknown' }
  | { is: 'type'; expected: string }
  | { is: 'choice'; values: string[] }
  | { is: 'small' | 'large' | 'long'; limit: number }
  | { is: 'form'; pattern?: string };

const TYPES = catalog<Record<string, string>>({
  en: { string: 'text', number: 'a number', int: 'a whole number', boolean: 'true or false', array: 'a list' },
  es: { string: 'un texto', number: 'un número', int: 'un número entero', boolean: 'true o false', array: 'una lista' },
});

type Wording = { [Is in FieldProblem['is']]: (problem: FieldProblem & { is: Is }) => string };

const PROBLEMS = catalog<Wording>({
  en: {
    missing: () => 'it is missing or empty',
    unknown: () => 'Relevo knows no such field',
    type: (p) => `it must be ${TYPES.en[p.expected] ?? 'a set of fields'}`,
    choice: (p) => `it must be one of: ${p.values.join(', ')}`,
    small: (p) => `it must be at least ${p.limit}`,
    large: (p) => `it must be at most ${p.limit}`,
    long: (p) => `its length must be at most ${p.limit}`,
    form: (p) => (p.pattern ? `it must have the form ${p.pattern}` : 'that value is not allowed'),
  },
  es: {
    missing: () => 'falta o está vacío',
    unknown: () => 'Relevo no conoce ese campo',
    type: (p) => `debe ser ${TYPES.es[p.expected] ?? 'un conjunto de campos'}`,
    choice: (p) => `debe ser uno de estos: ${p.values.join(', ')}`,
    small: (p) => `debe ser como mínimo ${p.limit}`,
    large: (p) => `debe ser como máximo ${p.limit}`,
    long: (p) => `su longitud debe ser como máximo ${p.limit}`,
    form: (p) => (p.pattern ? `debe tener la forma ${p.pattern}` : 'ese valor no se admite'),
  },
});

// The union of all signatures cannot be called, but `is` ties each problem to its own.
const word = (problem: FieldProblem, language: Language): string =>
  (PROBLEMS[language][problem.is] as (problem: FieldProblem) => string)(problem);

export const fileNotices = catalog({
  en: {
    fileMissing: (p: { file: string }) => `${p.file} does not exist.`,
    notAFile: (p: { file: string }) => `${p.file} is not a file.`,
    fileUnreadable: (p: { file: string; detail: string }) => `${p.file} cannot be read: ${p.detail}`,
    fileUnwritable: (p: { file: string; detail: string }) => `${p.file} cannot be written: ${p.detail}`,
    fileMalformed: (p: { file: string; detail: string }) =>
      `${p.file} is not valid (${p.detail}). Correct it or delete it; Relevo leaves it as it is.`,
    contentInvalid: (p: { file: string; problem: FieldProblem }) =>
      `${p.file} is not valid (${word(p.problem, 'en')}). Correct it or delete it; Relevo leaves it as it is.`,
    fieldInvalid: (p: { file: string; field: string; problem: FieldProblem }) =>
      `In ${p.file}, the field “${p.field}” is not valid (${word(p.problem, 'en')}). Relevo leaves the file as it is.`,
    fieldsExpected: (p: { file: string }) => `${p.file} should list fields, one a line, such as “name: Designer”.`,
    frontMatterMissing: (p: { file: string }) =>
      `${p.file} must start with its fields between two “---” lines, with at least “name”.`,
    fileTooLarge: (p: { file: string; megabytes: number }) =>
      `${p.file} is larger than the limit of ${p.megabytes} MB.`,
    newerFormat: (p: { file: string }) => `${p.file} is from a newer version of Relevo. Update Relevo to open it.`,
    storageFailed: (p: { file: string; detail: string }) =>
      `Relevo cannot use its database, ${p.file} (${p.detail}). Check that the disk has room and that no other program is holding the file. Nothing in it has been replaced.`,
    outsideProject: (p: { file: string }) => `${p.file} leads outside the project, so Relevo does not follow it.`,
    inputInvalid: (p: { field: string; problem: FieldProblem }) =>
      `“${p.field}” is not valid (${word(p.problem, 'en')}).`,
    nameTaken: (p: { name: string }) => `The name “${p.name}” is already in use. Choose another.`,
    unknownName: (p: { name: string; known: string[] }) =>
      `There is nothing called “${p.name}”. ${p.known.length > 0 ? `Choose one of: ${p.known.join(', ')}.` : 'The list is empty.'}`,
    builtInKept: (p: { name: string }) => `“${p.name}” comes with Relevo. Duplicate it to have your own.`,
    providerNameInvalid: (p: { name: string }) =>
      `“${p.name}” cannot name a provider. Use up to 40 letters, digits, spaces, dots and hyphens, and not the name of an agent.`,
    noKeychain: () =>
      'There is no keychain to store a key in here. Name an environment variable that holds it instead.',
    contextLimitInvalid: (p: { value: string }) =>
      `RELEVO_CONTEXT_WINDOW must be a number of tokens, not “${p.value}”.`,
  },
  es: {
    fileMissing: (p) => `${p.file} no existe.`,
    notAFile: (p) => `${p.file} no es un archivo.`,
    fileUnreadable: (p) => `No se puede leer ${p.file}: ${p.detail}`,
    fileUnwritable: (p) => `No se puede escribir ${p.file}: ${p.detail}`,
    fileMalformed: (p) => `${p.file} no es válido (${p.detail}). Corrígelo o bórralo; Relevo lo deja como está.`,
    contentInvalid: (p) =>
      `${p.file} no es válido (${word(p.problem, 'es')}). Corrígelo o bórralo; Relevo lo deja como está.`,
    fieldInvalid: (p) =>
      `En ${p.file}, el campo «${p.field}» no es válido (${word(p.problem, 'es')}). Relevo deja el archivo como está.`,
    fieldsExpected: (p) => `${p.file} debe tener un campo por línea, como «name: Diseñadora».`,
    frontMatterMissing: (p) => `${p.file} debe empezar con sus campos entre dos líneas «---», al menos «name».`,
    fileTooLarge: (p) => `${p.file} supera el límite de ${p.megabytes} MB.`,
    newerFormat: (p) => `${p.file} es de una versión más reciente de Relevo. Actualiza Relevo para abrirlo.`,
    storageFailed: (p) =>
      `Relevo no puede usar su base de datos, ${p.file} (${p.detail}). Comprueba que hay espacio en el disco y que ningún otro programa tiene el archivo bloqueado. No se ha reemplazado nada.`,
    outsideProject: (p) => `${p.file} lleva fuera del proyecto, así que Relevo no lo sigue.`,
    inputInvalid: (p) => `«${p.field}» no es válido (${word(p.problem, 'es')}).`,
    nameTaken: (p) => `El nombre «${p.name}» ya está en uso. Elige otro.`,
    unknownName: (p) =>
      `No existe «${p.name}». ${p.known.length > 0 ? `Elige uno de estos: ${p.known.join(', ')}.` : 'La lista está vacía.'}`,
    builtInKept: (p) => `«${p.name}» viene con Relevo. Duplícalo para tener el tuyo.`,
    providerNameInvalid: (p) =>
      `«${p.name}» no sirve como nombre de proveedor. Usa hasta 40 letras, cifras, espacios, puntos y guiones, y no el nombre de un agente.`,
    noKeychain: () => 'Aquí no hay un llavero donde guardar la clave. Indica una variable de entorno que la contenga.',
    contextLimitInvalid: (p) => `RELEVO_CONTEXT_WINDOW debe ser un número de tokens, no «${p.value}».`,
  },
});
