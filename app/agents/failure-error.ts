import type { Failure } from '#shared/turns.ts';

/** Ends a turn or an inspection with a failure that is already understood. */
export class FailureError extends Error {
  readonly failure: Failure;
  /** The HTTP status, when the server gave one. */
  readonly status: number | undefined;

  constructor(failure: Failure, status?: number) {
    super(failure.detail);
    this.failure = failure;
    this.status = status;
  }
}
