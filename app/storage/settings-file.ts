import type { z } from 'zod';
import { noticeOf, type Notice } from '#shared/notices/notice.ts';
import { Signal } from '../signal.ts';
import { jsonText, parseJson, readText, validate, writeText } from './text-files.ts';

/** A JSON file in the data folder that users and other processes may edit. One that cannot be read is never replaced. */
export class SettingsFile<Value extends object> {
  readonly changed = new Signal();
  readonly path: string;
  /** The last content that could be read. */
  value: Value;
  problem: Notice | undefined;
  readonly #schema: z.ZodType<Value>;

  /** @param schema Must accept `{}`, which stands for a file that does not exist. */
  constructor(path: string, schema: z.ZodType<Value>) {
    this.path = path;
    this.#schema = schema;
    this.value = schema.parse({});
    this.reload();
  }

  reload(): void {
    const before = JSON.stringify([this.value, this.problem]);
    try {
      this.value = this.#parse(readText(this.path));
      this.problem = undefined;
    } catch (error) {
      this.problem = noticeOf(error);
    }
    if (JSON.stringify([this.value, this.problem]) !== before) this.changed.emit();
  }

  update(change: (value: Value) => Value, write = (text: string): void => writeText(this.path, text, 0o600)): void {
    const text = jsonText(change(this.#parse(readText(this.path))));
    this.#parse(text);
    write(text);
    this.reload();
  }

  #parse(text: string | undefined): Value {
    return validate(this.path, parseJson(this.path, text ?? '{}'), this.#schema);
  }
}
