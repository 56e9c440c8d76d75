import { catalog } from '../messages/catalog.ts';
import type { FailureKind } from '../turns.ts';

type Names = { agent: string; role: string };

/** A refused model has a card of its own. */
type GeneralFailure = Exclude<FailureKind, 'model-refused'>;

const FAILURES = catalog<Record<GeneralFailure, (agent: string) => string>>({
  en: {
    'usage-limit': (agent) => `${agent} has reached its usage limit.`,
    'signed-out': (agent) => `${agent} is no longer signed in. Sign in again outside Relevo, and retry.`,
    outage: (agent) => `${agent} cannot reach its model right now. Retry in a moment.`,
    'context-overflow': (agent) =>
      `The conversation no longer fits in the context of ${agent}. The next message starts a new session from the sprint’s documents.`,
    'session-lost': (agent) => `${agent} could not open a session. Retry.`,
    crashed: (agent) => `${agent} stopped unexpectedly. What it had written is kept, and you can go on.`,
    other: (agent) => `${agent} could not finish this turn.`,
  },
  es: {
    'usage-limit': (agent) => `${agent} ha alcanzado su límite de uso.`,
    'signed-out': (agent) => `${agent} ya no tiene la sesión iniciada. Iníciala de nuevo fuera de Relevo y reintenta.`,
    outage: (agent) => `${agent} no consigue llegar a su modelo ahora mismo. Reintenta en un momento.`,
    'context-overflow': (agent) =>
      `La conversación ya no cabe en el contexto de ${agent}. El próximo mensaje empieza una sesión nueva que parte de los documentos del sprint.`,
    'session-lost': (agent) => `${agent} no pudo abrir una sesión. Reintenta.`,
    crashed: (agent) => `${agent} se cerró de forma inesperada. Lo que había escrito se conserva y puedes seguir.`,
    other: (agent) => `${agent} no pudo terminar este turno.`,
  },
});

export const chatNotices = catalog({
  en: {
    relayNewSession: (p: Names) =>
      `${p.agent} (${p.role}) is working now. It starts a new session from the sprint’s documents; it does not see the earlier conversation.`,
    relayResumed: (p: Names) =>
      `${p.agent} (${p.role}) is back. It resumes its earlier session, which did not see what has happened since…`,
    relaySameSession: (p: Names) => `${p.role} takes over, in the same ${p.agent} conversation.`,
    gateApproved: (p: { role: string }) => `You approved the work of ${p.role}.`,
    gatePassedUnattended: (p: { role: string }) =>
      `The work of ${p.role} passed without your approval: the flow is unattended.`,
    acceptedAsItIs: () => 'You accepted the work as it is.',
    oneMoreRound: () => 'You allowed one more round of rework.',
    flowMovedByComments: (p: { role: string }) => `The flow goes to ${p.role}, to deal with your comments.`,
    flowMoved: (p: { role: string }) => `You moved the flow to ${p.role}.`,
    chatAgentMoved: (p: Names) => `The chat’s agent is now ${p.agent}, for ${p.role} and every role that follows it.`,
    roleAgentMoved: (p: Names) => `${p.role} now runs on ${p.agent} in all of this project’s chats.`,
    noSuchStep: () => 'The team has no such step.',
    stopped: () => 'Stopped.',
    interruptedByExit: () => 'Relevo closed during this turn. What you see was kept; send a message to go on.',
    sessionLost: (p: { agent: string }) =>
      `${p.agent} no longer has this chat’s session. It starts a new one from the sprint’s documents.`,
    turnFailed: (p: { kind: GeneralFailure; agent: string }) => FAILURES.en[p.kind](p.agent),
    databaseDamaged: (p: { file: string; detail: string }) =>
      `Relevo’s database, ${p.file}, is damaged (${p.detail}). Relevo leaves it as it is. Put back a copy of it, or move it elsewhere to start without your chats.`,
    nothingToRetry: () => 'There is no failed turn to retry.',
    chatGone: (p: { id: string }) => `There is no chat ${p.id}. It may have been deleted.`,
    chatBusy: () => 'The chat is working. Wait for it, or stop it.',
    chatElsewhere: () => 'Another Relevo window or command is running this chat. Wait for it to finish.',
    cardGone: () => 'That request is no longer waiting for an answer.',
    alreadySent: () => 'That message has already left the queue.',
    messageEmpty: () => 'The message is empty.',
    messageTooLong: (p: { limit: number }) =>
      `A message can have ${p.limit.toLocaleString('en')} characters at most. Attach the text as a file instead.`,
    tooManyAttachments: (p: { limit: number }) => `A message can have ${p.limit} attachments at most.`,
  },
  es: {
    relayNewSession: (p) =>
      `Ahora trabaja ${p.agent} (${p.role}). Empieza una sesión nueva que parte de los documentos del sprint; no ve la conversación anterior.`,
    relayResumed: (p) =>
      `Vuelve ${p.agent} (${p.role}). Retoma su sesión anterior, que no vio lo ocurrido desde entonces…`,
    relaySameSession: (p) => `Toma el relevo ${p.role}, en la misma conversación de ${p.agent}.`,
    gateApproved: (p) => `Has aprobado el trabajo de ${p.role}.`,
    gatePassedUnattended: (p) => `El trabajo de ${p.role} ha pasado sin tu aprobación: el flujo va desatendido.`,
    acceptedAsItIs: () => 'Has aceptado el trabajo tal como está.',
    oneMoreRound: () => 'Has permitido una ronda más de correcciones.',
    flowMovedByComments: (p) => `El flujo pasa a ${p.role}, para atender tus comentarios.`,
    flowMoved: (p) => `Has movido el flujo a ${p.role}.`,
    chatAgentMoved: (p) => `El agente del chat es ahora ${p.agent}, para ${p.role} y todos los roles que lo siguen.`,
    roleAgentMoved: (p) => `${p.role} usa ahora ${p.agent} en todos los chats de este proyecto.`,
    noSuchStep: () => 'El equipo no tiene ese paso.',
    stopped: () => 'Detenido.',
    interruptedByExit: () =>
      'Relevo se cerró durante este turno. Lo que ves se ha conservado; envía un mensaje para seguir.',
    sessionLost: (p) =>
      `${p.agent} ya no tiene la sesión de este chat. Empieza una nueva que parte de los documentos del sprint.`,
    turnFailed: (p) => FAILURES.es[p.kind](p.agent),
    databaseDamaged: (p) =>
      `La base de datos de Relevo, ${p.file}, está dañada (${p.detail}). Relevo la deja como está. Restaura una copia o muévela a otro sitio para empezar sin tus chats.`,
    nothingToRetry: () => 'No hay ningún turno fallido que reintentar.',
    chatGone: (p) => `No existe el chat ${p.id}. Puede que se haya eliminado.`,
    chatBusy: () => 'El chat está trabajando. Espera o detenlo.',
    chatElsewhere: () => 'Otra ventana u orden de Relevo está ejecutando este chat. Espera a que termine.',
    cardGone: () => 'Esa petición ya no espera respuesta.',
    alreadySent: () => 'Ese mensaje ya ha salido de la cola.',
    messageEmpty: () => 'El mensaje está vacío.',
    messageTooLong: (p) =>
      `Un mensaje puede tener ${p.limit.toLocaleString('es')} caracteres como máximo. Adjunta el texto como archivo.`,
    tooManyAttachments: (p) => `Un mensaje puede llevar ${p.limit} adjuntos como máximo.`,
  },
});
