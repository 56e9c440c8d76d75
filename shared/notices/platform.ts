import { catalog } from '../messages/catalog.ts';

/** What the connection, the server and the launcher have to say. */
export const platformNotices = catalog({
  en: {
    disconnected: () => 'There is no connection to Relevo, so nothing was sent. Try again once it is back.',
    connectionLost: () =>
      'The connection to Relevo dropped before it answered. Once it is back, check whether this was done.',
    connectionRefused: () => 'This page’s link is no longer valid. Open the one that “relevo serve” printed.',
    portUnavailable: (p: { port: number; detail: string }) =>
      `Port ${p.port} cannot be used (${p.detail}). Choose another with --port, or leave the option out.`,
    noDisplay: () => 'There is no display for a window. Relevo runs in your browser instead, at this address:',
    downloadingElectron: () => 'Downloading Electron, once. To use the browser instead, run “relevo serve”.',
    noElectron: () => 'Electron is not available. Relevo runs in your browser instead, at this address:',
    electronFailed: () => 'Electron could not open a window. Relevo runs in your browser instead, at this address:',
  },
  es: {
    disconnected: () => 'No hay conexión con Relevo, así que no se envió nada. Inténtalo de nuevo cuando vuelva.',
    connectionLost: () =>
      'La conexión con Relevo se cortó antes de que respondiera. Cuando vuelva, comprueba si esto se hizo.',
    connectionRefused: () => 'El enlace de esta página ya no es válido. Abre el que mostró «relevo serve».',
    portUnavailable: (p) =>
      `No se puede usar el puerto ${p.port} (${p.detail}). Elige otro con --port, u omite la opción.`,
    noDisplay: () => 'No hay pantalla para abrir una ventana. Relevo funciona en tu navegador, en esta dirección:',
    downloadingElectron: () => 'Descargando Electron, solo esta vez. Para usar el navegador, ejecuta «relevo serve».',
    noElectron: () => 'Electron no está disponible. Relevo funciona en tu navegador, en esta dirección:',
    electronFailed: () => 'Electron no pudo abrir una ventana. Relevo funciona en tu navegador, en esta dirección:',
  },
});
