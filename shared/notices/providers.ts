import { catalog } from '../messages/catalog.ts';

interface Server {
  provider: string;
  url: string;
}

/** What the local agent says of an OpenAI-compatible server and its models. */
export const providerNotices = catalog({
  en: {
    baseUrlInvalid: () => 'The base URL must be an http or https address, such as http://127.0.0.1:8080/v1.',
    baseUrlHasCredentials: () =>
      'The base URL must not hold a user, a password or anything after “?”. Give the key separately.',
    serverDown: (p: Server) => `${p.provider} does not answer at ${p.url}. Check that its server is running.`,
    serverSlow: (p: Server) => `${p.provider} took too long to answer at ${p.url}. It may be busy or loading a model.`,
    serverSentHtml: (p: Server) =>
      `${p.url} answered with a web page, not an API. Check the base URL of ${p.provider}.`,
    serverNotCompatible: (p: Server) =>
      `${p.url} does not answer as an OpenAI-compatible API does. Check the base URL of ${p.provider}.`,
    serverHasNoModels: (p: { provider: string }) =>
      `${p.provider} lists no chat models. Add one to its server, or name one in the provider's settings.`,
    serverError: (p: { provider: string; detail: string }) => `${p.provider} answered with an error: ${p.detail}`,
    serverKeyRefused: (p: { provider: string }) =>
      `${p.provider} refused the key. Check it in the provider's settings.`,
    serverKeyNeeded: (p: { provider: string }) => `${p.provider} needs a key. Add one in the provider's settings.`,
    serverKeyVariableUnset: (p: { provider: string }) =>
      `The environment variable that should hold the key of ${p.provider} is not set. Set it and restart Relevo.`,
    serverStreamCut: (p: { provider: string }) => `${p.provider} cut its reply short. Send the message again.`,
    modelOutputLimit: (p: { model: string }) =>
      `${p.model} reached its output limit, so the reply is incomplete. Ask it to go on.`,
    modelHalfToolCall: (p: { model: string }) =>
      `${p.model} left a tool call half written, so it was not run. Send the message again, or ask for smaller steps.`,
    modelSaidNothing: (p: { model: string }) => `${p.model} ended without an answer. Send the message again.`,
    modelRepeatsItself: (p: { model: string }) =>
      `${p.model} kept making the same tool call with the same result, so Relevo ended the turn.`,
    modelHasNoTools: (p: { model: string }) =>
      `${p.model} does not support tools. It can chat, but it cannot read or edit files, run commands or hand off.`,
    modelHasNoVision: (p: { model: string }) => `${p.model} does not accept images, so only the text was sent.`,
    modelVisionUnknown: (p: { provider: string; model: string }) =>
      `${p.provider} does not say whether ${p.model} accepts images, so only the text was sent. If it does, turn on vision in the provider's capabilities.`,
    ollamaWindowSmall: (p: { model: string; tokens: number }) =>
      `Ollama runs ${p.model} with a window of only ${p.tokens} tokens, so the conversation will be summarised often. Raise it with OLLAMA_CONTEXT_LENGTH or the model's num_ctx.`,
    ollamaWindowUnknown: (p: { model: string }) =>
      `Ollama did not say which window ${p.model} has, and it silently drops what does not fit. Set the window in the provider's capabilities.`,
    messageExceedsWindow: (p: { model: string; tokens: number }) =>
      `This does not fit in the window of ${p.model} (${p.tokens} tokens). Send less, or give the model a larger window.`,
    serverWindowExceeded: (p: { provider: string }) =>
      `${p.provider} says that this does not fit in its context window. Send less, or give the model a larger window.`,
    localHistoryTooNew: () =>
      'This conversation was saved by a newer version of Relevo. Update Relevo to go on with it.',
    localSkillMissing: (p: { skill: string }) => `The skill “${p.skill}” is not in .agents/skills, so it was not used.`,
  },
  es: {
    baseUrlInvalid: () => 'La URL base debe ser una dirección http o https, como http://127.0.0.1:8080/v1.',
    baseUrlHasCredentials: () =>
      'La URL base no debe llevar usuario, contraseña ni nada después de «?». Indica la clave aparte.',
    serverDown: (p) => `${p.provider} no responde en ${p.url}. Comprueba que su servidor esté en marcha.`,
    serverSlow: (p) =>
      `${p.provider} tardó demasiado en responder en ${p.url}. Puede estar ocupado o cargando un modelo.`,
    serverSentHtml: (p) =>
      `${p.url} respondió con una página web, no con una API. Revisa la URL base de ${p.provider}.`,
    serverNotCompatible: (p) =>
      `${p.url} no responde como una API compatible con OpenAI. Revisa la URL base de ${p.provider}.`,
    serverHasNoModels: (p) =>
      `${p.provider} no ofrece modelos de chat. Añade uno a su servidor o indícalo en los ajustes del proveedor.`,
    serverError: (p) => `${p.provider} respondió con un error: ${p.detail}`,
    serverKeyRefused: (p) => `${p.provider} rechazó la clave. Revísala en los ajustes del proveedor.`,
    serverKeyNeeded: (p) => `${p.provider} necesita una clave. Añádela en los ajustes del proveedor.`,
    serverKeyVariableUnset: (p) =>
      `La variable de entorno que debe contener la clave de ${p.provider} no está definida. Defínela y reinicia Relevo.`,
    serverStreamCut: (p) => `${p.provider} cortó su respuesta. Envía el mensaje de nuevo.`,
    modelOutputLimit: (p) => `${p.model} llegó a su límite de salida y la respuesta está incompleta. Pídele que siga.`,
    modelHalfToolCall: (p) =>
      `${p.model} dejó a medias una llamada a una herramienta, así que no se ejecutó. Envía el mensaje de nuevo o pide pasos más pequeños.`,
    modelSaidNothing: (p) => `${p.model} terminó sin responder. Envía el mensaje de nuevo.`,
    modelRepeatsItself: (p) =>
      `${p.model} repetía la misma llamada con el mismo resultado, así que Relevo terminó el turno.`,
    modelHasNoTools: (p) =>
      `${p.model} no admite herramientas. Puede conversar, pero no leer ni editar archivos, ejecutar comandos ni pasar el relevo.`,
    modelHasNoVision: (p) => `${p.model} no acepta imágenes, así que solo se envió el texto.`,
    modelVisionUnknown: (p) =>
      `${p.provider} no indica si ${p.model} acepta imágenes, así que solo se envió el texto. Si las acepta, activa la visión en las capacidades del proveedor.`,
    ollamaWindowSmall: (p) =>
      `Ollama ejecuta ${p.model} con una ventana de solo ${p.tokens} tokens, así que la conversación se resumirá a menudo. Amplíala con OLLAMA_CONTEXT_LENGTH o con el num_ctx del modelo.`,
    ollamaWindowUnknown: (p) =>
      `Ollama no indicó qué ventana tiene ${p.model}, y descarta sin avisar lo que no cabe. Indica la ventana en las capacidades del proveedor.`,
    messageExceedsWindow: (p) =>
      `Esto no cabe en la ventana de ${p.model} (${p.tokens} tokens). Envía menos o dale al modelo una ventana mayor.`,
    serverWindowExceeded: (p) =>
      `${p.provider} dice que esto no cabe en su ventana de contexto. Envía menos o dale al modelo una ventana mayor.`,
    localHistoryTooNew: () =>
      'Esta conversación se guardó con una versión más nueva de Relevo. Actualízalo para seguirla.',
    localSkillMissing: (p) => `La skill «${p.skill}» no está en .agents/skills, así que no se usó.`,
  },
});
