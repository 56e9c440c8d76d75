import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';

const ROTATE_AT_BYTES = 1024 * 1024;
const LINE_CHARACTERS = 4000;
const SECRET_VARIABLE = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;
const SECRET_SHAPE = /\bsk-[\w-]{8,}|\bBearer\s+\S+|\beyJ[\w-]+\.[\w-]+\.[\w-]*|(?<=:\/\/)[^\s/@]+(?=@)/g;

export function withoutKeys(text: string, env: NodeJS.ProcessEnv): string {
  const secrets = Object.entries(env).flatMap(([name, value]) =>
    SECRET_VARIABLE.test(name) && value && value.length >= 8 ? [value] : [],
  );
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '[key]'), text).replace(SECRET_SHAPE, '[key]');
}

/** Writes `relevo.log`, and keeps the one before it. Agents print what they like, so keys are taken out here. */
export function openLog(home: string, env: NodeJS.ProcessEnv): (line: string) => void {
  const file = join(home, 'relevo.log');
  return (line) => {
    const clean = withoutKeys(line, env);
    try {
      if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > ROTATE_AT_BYTES) renameSync(file, `${file}.1`);
      appendFileSync(file, `${new Date().toISOString()} ${clean.trimEnd().slice(0, LINE_CHARACTERS)}\n`, {
        mode: 0o600,
      });
    } catch {
      // A full disk must not turn a line of log into a failure of whatever was being logged.
    }
  };
}
